// The host's stand-in for an intrinsic hides the real one if it is in a namespace.

import {
  asKind,
  type Diagnostic,
  type FunctionDeclaration,
  indentationAt,
  type Place,
  type Project,
  type ProjectContext,
  placeOf,
  sideOfBuiltin,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { CLANG_ONLY } from "../../helpers/pass-conditions.ts";
import { isFreeFunction } from "../../helpers/specifiers.ts";

/** An address would now be that of an overloaded name. */
const isNoCall = ({ file, end }: Place): boolean => !/^\s*\(/.test(file.code.slice(end, end + 80));

function hidesIntrinsic(standIn: FunctionDeclaration, project: Project): boolean {
  const { name, file, isDefinition } = standIn;
  const isForHost = (each: FunctionDeclaration): boolean =>
    each.owners.length > 0 &&
    isFreeFunction(each) &&
    /^(?:host|unmarked)$/.test(project.spaces.of(each).space) &&
    project.view({ compiler: "cuda", side: "device" }, each).sees(each) === false;
  // The host has some of the other names too, such as `rsqrt`, and its calls could move to those.
  const isIntrinsic = /^(?:__|atomic)/.test(name) && sideOfBuiltin(name) === "device";
  return (
    isIntrinsic &&
    isDefinition &&
    project.includes.inSight(project.declarations.functionsNamed(name), file).every(isForHost) &&
    project.macros.definitionsOf(name).length === 0 &&
    !findMention(project, name, file, isNoCall)
  );
}

/** Puts the intrinsic beside the stand-in that clang names as the only candidate for a call of the device's. */
export function uncoverIntrinsic({ notes }: Diagnostic, context: ProjectContext): void {
  const { project } = context;
  const place = placeOf(project, notes.find((note) => asKind(note, "wrong-side-candidate")?.side === "host")?.at);
  const standIn = place?.file.functionAt(place.start);
  if (!standIn || !hidesIntrinsic(standIn, project)) return;
  const { name, namePlace, file, start } = standIn;
  context.fix(namePlace, `In clang's host pass, this function hides the intrinsic ${name} from device code`, (edit) =>
    edit.insertLinesAfter(
      standIn,
      `#if ${CLANG_ONLY.cuda}\n${indentationAt(file.text, start)}using ::${name};\n#endif`,
    ),
  );
}
