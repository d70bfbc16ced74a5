import type { Overlay } from "./overlay.ts";
import { type CompilerError, tokenAt, unescapedPath } from "./parse-diagnostics.ts";

const PTXAS_ERROR = /^ptxas(?: .*, line (\d+);)? (?:error|fatal) *: (.*)$/gm;

export function hasPtxasErrors(output: string): boolean {
  return output.search(PTXAS_ERROR) >= 0;
}

/** ptxas names a line of the PTX or a symbol. The PTX's line directives lead from either to the source. */
export function parsePtxasErrors(
  output: string,
  ptx: string,
  overlay: Overlay,
  resolve: (path: string) => string,
): CompilerError[] {
  const lines = ptx.split("\n");
  const files = new Map([...ptx.matchAll(/^\s*\.file\s+(\d+) "(.*?)"/gm)].map(([, id, name]) => [id, name ?? ""]));

  const sourceOf = (index: number): CompilerError["at"] => {
    for (let above = index; above >= 0 && lines[above] !== "{"; above--) {
      const [, id, line, column] = /^\s*\.loc\s+(\d+) ([1-9]\d*) (\d+)/.exec(lines[above] ?? "") ?? [];
      const file = files.get(id);
      if (file) return tokenAt(overlay, resolve(unescapedPath(file)), Number(line), Number(column));
    }
    return undefined;
  };
  const useOf = (symbol: string): number => {
    const entry = lines.findIndex((line) => line.includes(`.entry ${symbol}(`));
    if (entry >= 0) return lines.findIndex((line, index) => index > entry && /^\s*\.loc\s/.test(line));
    return lines.findIndex((line) => /^\t[^.]/.test(line) && line.split(/[^\w$]+/).includes(symbol));
  };

  return [...output.matchAll(PTXAS_ERROR)]
    .filter(([, , message = ""]) => !message.startsWith("Ptx assembly aborted"))
    .map(([, line, message = ""]) => {
      const at = sourceOf(line ? Number(line) - 1 : useOf(/'(.*?)'/.exec(message)?.[1] ?? "?"));
      return { message: `ptxas: ${message.trim()}`, ...(at && { at }), ranges: [], fixIts: [], notes: [] };
    });
}
