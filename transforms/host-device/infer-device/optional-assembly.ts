// The compilers check few configurations, and none that a flag such as `-mavx2` picks.
import type { Callable, Project, Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import type { Obstacle } from "./obstacles.ts";

/** An `asm` with an empty template is a barrier for the compiler, and suits any processor. */
function hasInstruction({ text }: Token, index: number, tokens: readonly Token[]): boolean {
  if (!/^(?:asm|__asm|__asm__)$/.test(text)) return false;
  const rest = tokens.slice(index + 1, index + 5).map((each) => each.text);
  return !/^(?:\w+ )?\( "" [:)]/.test(rest.join(" "));
}

/** Assembly code that some configuration shows to both passes. It is the host's, and nvcc refuses it for the device. */
export function optionalAssemblyObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body) return undefined;
  const { file, body, start } = definition;
  const sees = (side: "host" | "device", token: Token): boolean | undefined =>
    project.view({ compiler: "nvcc", side }, token).assuming(file.branchAt(start)).sees(token);
  const mayBeInBoth = (token: Token): boolean => sees("host", token) !== false && sees("device", token) !== false;
  const isOptional = (token: Token): boolean => sees("device", token) === undefined;
  const assemblyOf = (tokens: readonly Token[]): Token[] => withMacroBodies(tokens, project).filter(hasInstruction);
  const own = file.tokensIn(body);
  if (assemblyOf(own).length === 0) return undefined;
  const shared = own.filter(mayBeInBoth);
  const at =
    assemblyOf(shared.filter(isOptional)).find(mayBeInBoth) ?? assemblyOf(shared).filter(isOptional).find(mayBeInBoth);
  return at && { at, because: "has assembly code for the host in some configurations", reason: "host-only" };
}
