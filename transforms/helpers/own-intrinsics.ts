import { type FunctionDeclaration, itemsIn, type Place, sideOfBuiltin } from "../../src/unstable.ts";

/** A global function with an intrinsic's name, such as `atomicMin` for `float`. HIP may have that very overload. */
export const ownIntrinsicIn = (code: Place): FunctionDeclaration | undefined =>
  itemsIn(code.file.functions.items, code).find(
    ({ name, owners, isDefinition }) => isDefinition && owners.length === 0 && sideOfBuiltin(name) === "device",
  );
