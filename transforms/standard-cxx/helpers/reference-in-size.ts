// nvcc reads a class's constant through a reference, as in `float sums[bins.count]`. clang takes that size to vary.
import {
  between,
  closingBracket,
  isKeyword,
  itemsIn,
  type Project,
  type ProjectContext,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { macroAround } from "../../helpers/expansion.ts";
import { isStaticMember } from "../../helpers/host-variables.ts";
import { localsFor } from "../../helpers/locals.ts";
import { mayBeRedeclared } from "./redeclared-words.ts";

/** Whether each class of that name declares the member itself, as an enumerator or a static variable. */
function isClassConstant(className: Token, member: string, project: Project): boolean {
  const classes = project.includes.inSight(project.declarations.classesNamed(className.text), className.file);
  return (
    classes.length > 0 &&
    classes.every(({ file, body, scope }) => {
      const own = itemsIn(file.outline.others, body).filter(
        (each) => each.scope.length === scope.length && each.names.includes(member),
      );
      return own.length > 0 && own.every((each) => each.kind === "enum" || isStaticMember({ ...each, file }, project));
    })
  );
}

/** The class of a reference parameter as its declaration spells it, if the body gives none of those words a new meaning. */
function classOfReference(object: Token, member: string, project: Project): string | undefined {
  const { file, start } = object;
  const owner = file.functionAt(start);
  const [local, another] = localsFor(object);
  const parameter = owner?.parameters.find(({ name }) => name?.start === local?.name.start);
  if (!owner || !parameter || another || parameter.type.at(-1)?.text !== "&") return undefined;
  if (mayBeRedeclared(object, owner, project)) return undefined;
  const qualifiers = outermost(parameter.type).filter(({ text }) => text === "const");
  const type = parameter.type.slice(0, -1).filter((word) => !qualifiers.includes(word));
  const outer = outermost(type);
  const className = outer.findLast(({ kind }) => kind === "word");
  const isPlain = outer.every(({ kind, text }) => (kind === "word" ? !isKeyword(text) : /^(?:::|[<>]+)$/.test(text)));
  const isFixed = type
    .filter(({ kind }) => kind === "word")
    .map(({ text }) => ({ ...object, text }))
    .every((word) => !file.shapes(word.text) && localsFor(word).length === 0 && !mayBeRedeclared(word, owner, project));
  const isClass =
    className &&
    !owner.templateParameters.includes(className.text) &&
    project.declarations.othersNamed(className.text).length === 0;
  return isPlain && isFixed && isClass && isClassConstant(className, member, project) ? spell(type) : undefined;
}

/** Names the class in place of each such reference. `open` is the index of the size's `[`. */
export function fixReferencesInSize(tokens: readonly Token[], open: number, context: ProjectContext): void {
  const size = tokens.slice(open, closingBracket(tokens, open));
  size.forEach((object, at) => {
    const [before, dot, member] = [size[at - 1], size[at + 1], size[at + 2]];
    if (object.kind !== "word" || dot?.text !== "." || !member || /^(?:\.|->|::)$/.test(before?.text ?? "")) return;
    // A comma in the class's name would split a macro's argument.
    const isPlain =
      !object.file.shapes(object.text) && !object.file.directiveAt(object.start) && !macroAround(tokens, open + at);
    const type = isPlain && classOfReference(object, member.text, context.project);
    // `:` and a leading `::` would be read the other way round.
    const gap = before?.text === ":" && before.end === object.start ? " " : "";
    if (type)
      context.fix(object, `clang takes no constant through the reference ${object.text}`, (edit) =>
        edit.replace(between(object, dot), `${gap}${type}::`),
      );
  });
}
