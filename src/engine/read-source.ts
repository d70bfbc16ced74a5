import { readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { packageFile } from "../package.ts";
import { LIMITS, LimitError } from "../syntax/limits.ts";
import { displayPath, isInside } from "../text/paths.ts";
import { type Finding, SKIPPED_FILE, type SkipReason } from "./change-set.ts";

/** Why a file is passed over. The message completes "Skipped: …". */
export class SkipError extends Error {
  constructor(
    readonly reason: SkipReason,
    message: string,
  ) {
    super(message);
  }
}

/** One character per byte, so that every ASCII-compatible encoding survives. */
export function readSource(path: string): string {
  const stats = statSync(path);
  // Reading a pipe or a device may never end.
  if (!stats.isFile()) throw new SkipError("special-file", "it is a pipe, socket or device");
  if (stats.size > LIMITS.fileBytes) throw new LimitError(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`);
  const text = readFileSync(path, "latin1");
  if (/^(?:\xff\xfe|\xfe\xff)/.test(text))
    throw new SkipError("not-text", "it is saved as UTF-16 or UTF-32, which clang does not read");
  if (text.includes("\0")) throw new SkipError("not-text", "it has NUL bytes, so it is binary or UTF-16");
  if (!text.includes("\n") && text.trimEnd().includes("\r"))
    throw new SkipError("not-text", "its lines end in a bare carriage return");
  return text;
}

const WAYS_OUT: Record<SkipReason, string> = {
  unreadable: "Make it readable, or exclude it.",
  "not-text": "If it is source code, save it as UTF-8 with LF or CRLF line ends.",
  "special-file": "Save its contents in a regular file, or exclude it.",
  "broken-link": "Repair the link, or exclude it.",
  "link-to-parent": "To migrate that folder, name it among the paths.",
  "past-limit": "Split the file, or migrate it by hand.",
  "transform-failed": "This is a bug in the rule. The other rules ran on the file.",
};

const OWN_FOLDERS = ["bin", "dist", "src", "transforms"];

/** The innermost place in a user's own code that the error passed through. */
function origin(error: unknown): string {
  const frames =
    error instanceof Error ? (error.stack ?? "").matchAll(/^ +at (?:.*? \()?((?:file:|\/|\w:).*):(\d+):\d+\)?$/gm) : [];
  for (const [, location = "", line] of frames) {
    const path = location.startsWith("file:") ? fileURLToPath(location) : location;
    if (!OWN_FOLDERS.some((folder) => isInside(path, packageFile(folder))) && !path.includes("node_modules"))
      return ` It was at ${displayPath(path)}:${line}.`;
  }
  return "";
}

export function skippedFile(path: string, error: unknown, failedRule?: string): Finding {
  let reason: SkipReason = failedRule ? "transform-failed" : "unreadable";
  if (error instanceof LimitError) reason = "past-limit";
  if (error instanceof SkipError) reason = error.reason;
  // Node cannot spell such a name, and so cannot find the file again.
  const isMisnamed = path.includes("\ufffd") && (error as NodeJS.ErrnoException | undefined)?.code === "ENOENT";
  const cause = isMisnamed ? "its name is not UTF-8" : error instanceof Error ? error.message : String(error);
  const message = reason === "transform-failed" ? `${failedRule} failed here: ${cause}` : `Skipped: ${cause}`;
  const location = { file: displayPath(path) || ".", line: 1, column: 1 };
  return {
    rule: SKIPPED_FILE,
    ...location,
    severity: reason === "link-to-parent" ? "note" : "warning",
    message,
    fixed: false,
    reason,
    help: isMisnamed
      ? "Rename it, or exclude it."
      : WAYS_OUT[reason] + (reason === "transform-failed" ? origin(error) : ""),
  };
}
