import type { Diagnostic, DiagnosticMessage, DiagnosticRange, FixIt } from "./diagnostic.ts";
import { asKind, isKind } from "./diagnostic-kinds.ts";
import type { Overlay } from "./overlay.ts";

/** An error of one compiler run. */
export type CompilerError = Omit<Diagnostic, "sides" | "units">;

/** Fix-its are printed only along with source lines; the range option makes each of those start with a space. */
export const DIAGNOSTIC_FLAGS: readonly string[] = [
  "-fno-color-diagnostics",
  "-fno-crash-diagnostics",
  "-fcaret-diagnostics",
  "-fdiagnostics-print-source-range-info",
  "-fdiagnostics-parseable-fixits",
  "-fdiagnostics-show-option",
  "-fmessage-length=0",
  "-ferror-limit=0",
  "-Wno-fatal-errors",
  "-fmacro-backtrace-limit=0",
  "-ftemplate-backtrace-limit=0",
  ...["-Xclang", "-fno-diagnostics-use-presumed-location"],
];

const LEVEL = "(fatal error|error|warning|note|remark)";
const LOCATED = new RegExp(`^(\\S.*?):(\\d+):(\\d+):((?:\\{\\d+:\\d+-\\d+:\\d+\\})*):? ${LEVEL}: (.*)$`);
const UNLOCATED = new RegExp(`^(?:\\S+: )?${LEVEL}: (.*)$`);
const FIX_IT = /^fix-it:"(.*)":\{(\d+):(\d+)-(\d+):(\d+)\}:"(.*)"$/;
const RANGE = /\{(\d+):(\d+)-(\d+):(\d+)\}/g;

interface Message extends DiagnosticMessage {
  readonly level: string;
  readonly fixIts: FixIt[];
}

/** `resolve` turns a path as clang spells it into an absolute one without links. */
export function parseDiagnostics(output: string, overlay: Overlay, resolve: (path: string) => string): CompilerError[] {
  const rangeIn = (path: string, numbers: readonly string[]): DiagnosticRange[] => {
    const [line = 0, column = 0, endLine = 0, endColumn = 0] = numbers.map(Number);
    const [start, end] = [overlay.offset(path, line, column), overlay.offset(path, endLine, endColumn)];
    return start === undefined || end === undefined ? [] : [{ path, start, end }];
  };

  const groups: Message[][] = [];
  for (const line of output.split(/\r?\n/)) {
    const fixIt = FIX_IT.exec(line);
    if (fixIt) {
      // Under #line, a fix-it has the file's real line numbers but the directive's name.
      const own = groups.at(-1)?.at(-1)?.at?.path;
      const isRenamed = own !== undefined && /^[ \t]*#[ \t]*(line[ \t]+)?\d/m.test(overlay.text(own) ?? "");
      const path = isRenamed ? own : resolve(unescapedPath(fixIt[1] as string));
      const fixIts = rangeIn(path, fixIt.slice(2, 6)).map((range) => ({
        ...range,
        text: unescaped(fixIt[6] as string),
      }));
      groups
        .at(-1)
        ?.at(-1)
        ?.fixIts.push(...fixIts);
      continue;
    }
    let message: Message;
    const located = LOCATED.exec(line);
    if (located) {
      const [, spelled = "", row, column, ranges = "", level = "", text = ""] = located;
      const path = resolve(spelled);
      const at = tokenAt(overlay, path, Number(row), Number(column));
      const underlined = [...ranges.matchAll(RANGE)].flatMap((range) => rangeIn(path, range.slice(1)));
      message = { level, message: text, ...(at && { at }), ranges: underlined, fixIts: [] };
    } else {
      const [, level, text = ""] = UNLOCATED.exec(line) ?? [];
      if (level === undefined) continue;
      message = { level, message: text, ranges: [], fixIts: [] };
    }
    if (message.level === "note") groups.at(-1)?.push(message);
    else groups.push([message]);
  }
  const errors = groups.filter(([first]) => first?.level.endsWith("error")).map((group) => toError(group, overlay));
  // The driver's last word adds nothing to what its tool has said.
  return errors.filter(({ message }, index) => index === 0 || !message.includes("command failed with exit code"));
}

export function tokenAt(overlay: Overlay, path: string, line: number, column: number): DiagnosticRange | undefined {
  const start = overlay.offset(path, line, column);
  if (start === undefined) return undefined;
  const word = /\w+|[^\r\n]?/y;
  word.lastIndex = start;
  return { path, start, end: start + (word.exec(overlay.text(path) ?? "")?.[0].length ?? 0) };
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t" };

/** Gives one character per byte. */
function unescaped(text: string): string {
  return text.replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
}

export function unescapedPath(text: string): string {
  return Buffer.from(unescaped(text), "latin1").toString();
}

function toError(group: readonly Message[], overlay: Overlay): CompilerError {
  const [first, ...notes] = group.map(({ level: _, ...message }, index): DiagnosticMessage => {
    const spelledAt = spelling(group, index, overlay);
    return { ...message, ...(spelledAt && { spelledAt }) };
  }) as [DiagnosticMessage, ...DiagnosticMessage[]];
  const [, message = first.message, promoted, option] = /^(.*) \[(-Werror,)?(-W[^\s\]]+)\]$/.exec(first.message) ?? [];
  return { ...first, message, ...(option && { option }), ...(promoted && { isPromoted: true }), notes };
}

/** A caret on the name of a macro stands for a token in its body, which the macro's note shows. */
function spelling(group: readonly Message[], index: number, overlay: Overlay): DiagnosticRange | undefined {
  if (isKind(group[index] as Message, "macro-expansion")) return undefined;
  let at: DiagnosticRange | undefined;
  for (let next = index + 1; next < group.length; next++) {
    const expansion = asKind(group[next] as Message, "macro-expansion");
    if (!expansion) break;
    at ??= group[index]?.at;
    if (at && overlay.text(at.path)?.slice(at.start, at.end) === expansion.name) at = group[next]?.at ?? at;
  }
  return at;
}
