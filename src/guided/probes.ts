// Asks clang whether changes that the text suggested are needed, by writing in their place what it must then refuse.
import type { AppliedChange } from "../engine/applied-change.ts";
import type { Refusal } from "../engine/refusals.ts";
import type { Compilation } from "../toolchain/compilation.ts";
import { Overlay } from "../toolchain/overlay.ts";
import type { Checks } from "./checks.ts";
import type { History } from "./history.ts";
import type { Verdict } from "./verdicts.ts";

const UNCONFIRMED: Refusal = {
  reason: "unconfirmed",
  because: "clang sees no need for it in any unit of the build",
  help: "If another configuration needs it, add that one to the build, or make the change by hand.",
  severity: "note",
};

/** A change in a file that no unit reads is not judged. */
export async function unconfirmedAmong(
  history: History,
  current: Overlay,
  passes: readonly Compilation[],
  checks: Checks,
): Promise<Verdict[]> {
  const paths = new Set(history.changes.flatMap(({ probe, paths }) => (probe === undefined ? [] : paths)));
  const texts = new Map(current.texts);
  const lines = new Map<AppliedChange, string>();
  for (const path of paths) {
    const spans = history.written(path).filter(({ change }) => change.probe !== undefined);
    for (const { change, start, end } of spans.sort((a, b) => b.start - a.start)) {
      const text = texts.get(path) as string;
      // What else the change wrote, such as the definition of a macro, has lines of its own.
      if (text.slice(start, end).includes("\n")) continue;
      texts.set(path, text.slice(0, start) + change.probe + text.slice(end));
      lines.set(change, `${path}:${current.line(path, start)}`);
    }
  }
  const probed = new Overlay(texts);
  const readers = passes.filter(
    (pass) => pass.side === "device" && [...paths].some((path) => checks.latest(pass)?.files.has(path)),
  );
  const results = await Promise.all(readers.map((pass) => checks.aside(pass, probed)));
  const refused = new Set(
    results
      .flatMap(({ errors }) => errors.flatMap((error) => [error, ...error.notes]))
      .flatMap(({ at, spelledAt }) => [at, spelledAt])
      .flatMap((at) => (at ? `${at.path}:${probed.line(at.path, at.start)}` : [])),
  );
  return [...lines]
    .filter(([{ paths }, line]) => paths.some((path) => checks.read.has(path)) && !refused.has(line))
    .map(([change]) => [change, UNCONFIRMED]);
}
