import type { Finding, Location } from "../engine/change-set.ts";
import { findingKey } from "../engine/recorder.ts";
import type { Workspace } from "../engine/workspace.ts";
import { Original } from "../text/original.ts";
import { displayPath } from "../text/paths.ts";
import type { Diagnostic, DiagnosticRange } from "../toolchain/diagnostic.ts";
import { isKind, type KindName } from "../toolchain/diagnostic-kinds.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import { placeKey } from "./errors.ts";
import { explanationOf } from "./explanations.ts";

/** Errors with one cause wherever they show, each with the way out. */
const SHARED_CAUSES: readonly [KindName, string, string][] = [
  [
    "missing-file",
    "missing-header",
    "Build the project once if it generates this header, and have the build keep it. Or name its folder with --extra-arg=-IDIR. omp.h comes with clang's OpenMP runtime (libomp-dev).",
  ],
  [
    "undeclared",
    "undeclared",
    "Include the header that declares it. nvcc includes more by itself, and clang checks templates that are never used.",
  ],
  [
    "unresolved-function",
    "unresolved",
    "Define the function in this unit, or compile with relocatable device code (-fgpu-rdc).",
  ],
];
const MOST_RELATED = 12;

interface Cause {
  readonly finding: Finding;
  readonly units: Set<string>;
  readonly elsewhere: Map<string, Location>;
}

/** The function or variable whose attributes are the cause, wherever it is used. */
function wrongSideDeclaration(diagnostic: Diagnostic): DiagnosticRange | undefined {
  const isReference = isKind(diagnostic, "wrong-side-reference", "host-variable");
  return diagnostic.notes.find((note) => isKind(note, isReference ? "declared-here" : "wrong-side-candidate"))?.at;
}

/** One finding for each cause of the errors that stay, in the words of the rule that took it up or else in clang's. */
export function remainingFindings(
  diagnostics: readonly Diagnostic[],
  byRules: ReadonlyMap<Diagnostic, readonly Finding[]>,
  workspace: Workspace,
  version: Overlay,
): Finding[] {
  const outside = new Map<string, Original>();
  const locate = ({ path, start }: DiagnosticRange): Location => {
    const document = workspace.documents.get(path);
    if (document) return document.locate(start);
    if (!outside.has(path)) outside.set(path, new Original(path, version.text(path) ?? "", "context"));
    return (outside.get(path) as Original).locate(start);
  };
  const isOwn = (path: string): boolean => workspace.owns(path);

  const causes = new Map<string, Cause>();
  const add = (key: string, finding: Finding, { units }: Diagnostic): void => {
    const cause = causes.get(key) ?? { finding, units: new Set(), elsewhere: new Map() };
    for (const unit of units) cause.units.add(unit);
    const { file, line, column } = finding;
    if (file !== cause.finding.file || line !== cause.finding.line)
      cause.elsewhere.set(`${file}:${line}`, { file, line, column });
    causes.set(key, cause);
  };
  for (const diagnostic of diagnostics) {
    const { at, spelledAt, notes, units, message } = diagnostic;
    const own = [spelledAt, at, ...notes.map((note) => note.at)].find((place) => place && isOwn(place.path));
    const open = byRules.get(diagnostic) ?? [];
    for (const finding of open) add(findingKey(finding), finding, diagnostic);
    if (open.length > 0) continue;

    const place = own ?? at;
    const [, reason, help] = SHARED_CAUSES.find(([kind]) => isKind(diagnostic, kind)) ?? [];
    // A macro from elsewhere, such as `__device__`, is no fault of its header's if the kind of error is known.
    const isAtUse = at && isOwn(at.path) && explanationOf(diagnostic) !== undefined;
    const foreign = at && !isAtUse && !isOwn((spelledAt ?? at).path) ? (spelledAt ?? at) : undefined;
    const steps = [
      ...(at && at !== place ? [{ at, message: foreign ? "clang's error is here" : "used here" }] : []),
      ...notes.filter((note) => placeKey(note.at) !== placeKey(place) || !isKind(note, "macro-expansion")),
    ];
    add(
      reason || !at ? message : placeKey(wrongSideDeclaration(diagnostic) ?? (isAtUse ? own : (spelledAt ?? at))),
      {
        rule: "clang",
        ...(place ? locate(place) : { file: displayPath(units[0] ?? ""), line: 1, column: 1 }),
        severity: "error",
        message: message + (diagnostic.option ? ` [${diagnostic.option}]` : ""),
        fixed: false,
        reason: reason ?? (foreign ? "foreign-header" : "no-repair"),
        help: help ?? helpFor(diagnostic, foreign),
        related: steps
          .flatMap((step) => (step.at ? [{ ...locate(step.at), message: step.message }] : []))
          .slice(0, MOST_RELATED),
      },
      diagnostic,
    );
  }
  return [...causes.values()].map(({ finding, units, elsewhere }) => ({
    ...finding,
    severity: "error",
    message: `${finding.message.replace(/\.$/, "")} (blocks ${units.size} ${units.size === 1 ? "unit" : "units"})`,
    blocks: [...units].map(displayPath).sort(),
    related: [
      ...(finding.related ?? []),
      ...[...elsewhere.values()].map((place) => ({ ...place, message: "the same error" })),
    ],
  }));
}

function helpFor(diagnostic: Diagnostic, foreign: DiagnosticRange | undefined): string {
  const { option } = diagnostic;
  const explanation = explanationOf(diagnostic);
  const flag = option ? ` Or build with ${option.replace("-W", "-Wno-")}.` : "";
  if (!foreign)
    return (explanation ?? "No rule can tell what was meant: change the code so that clang accepts it.") + flag;
  return `${displayPath(foreign.path)} is a system header or lies outside the given paths, so it is not edited: update or migrate it, or avoid this use.${flag}`;
}
