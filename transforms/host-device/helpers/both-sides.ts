// What code may do if a function that was written for one side is to gain the other.
import { codeOf, type Place, sideOfBuiltin, type Use } from "../../../src/unstable.ts";

/** A scalar that is fixed at compile time and belongs to neither side. */
const isConstant = (variable: Place): boolean =>
  /\bconstexpr\b[^[=]*[={]/.test(codeOf(variable)) && !/__\w+__|\b[A-Z_]{2,}\s+\w/.test(codeOf(variable));

export function worksOnBothSides({ kind, name, callees, doubt, variable, dispatch }: Use): boolean {
  if (doubt || dispatch) return false;
  if (variable) return isConstant(variable);
  return (
    kind === "call" &&
    (callees.length > 0
      ? callees.every(({ marking }) => marking.space === "host-device" && marking.isCertain)
      : sideOfBuiltin(name) === "host-device" && !/^(?:min|max|is\w+|signbit|printf)$/.test(name))
  );
}
