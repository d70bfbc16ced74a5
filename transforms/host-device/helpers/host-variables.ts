// Which side may read a variable that lives outside functions.
import type { OtherDeclaration, Project } from "../../../src/unstable.ts";

export type Storage = "managed" | "device" | "constant" | "constant-array" | "host";

export const DEVICE_STORAGE = ["__device__", "__constant__", "__shared__"];

export function storageOf(variable: OtherDeclaration, name: string, { macros }: Project): Storage {
  const words = variable.file.tokensIn(variable).map(({ text }) => text);
  const head = words.slice(0, words.indexOf(name) + 2);
  const has = (wanted: string[]): boolean => head.some((word) => macros.expandingTo(wanted).has(word));
  if (has(["__managed__"])) return "managed";
  if (has(DEVICE_STORAGE) || head.includes("texture")) return "device";
  const isInitialized = words.includes("=") || words.includes("{") || words.includes("(");
  if (!has(["constexpr"]) && !(has(["const"]) && isInitialized && !head.includes("*"))) return "host";
  return head.includes("[") ? "constant-array" : "constant";
}

export function isStaticMember(other: OtherDeclaration, { macros }: Project): boolean {
  if (other.kind !== "variable" || other.scope.at(-1)?.kind !== "class") return false;
  const spellings = macros.expandingTo(["static"]);
  return other.file.tokensIn(other).some(({ text }) => spellings.has(text));
}
