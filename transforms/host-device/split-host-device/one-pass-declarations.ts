// Code may depend on a declaration of one pass without naming it: through a type, an operator or a using-directive.
import {
  classesAround,
  contains,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  memo,
  namesOfClass,
  overlaps,
  type Place,
  type Project,
  type Span,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { passConditionals } from "./candidates.ts";
import { operatorsAmong } from "./implicit-calls.ts";
import { findPassIncludes } from "./name-facts.ts";

/** Keys that no name can be: for using-directives, and for uses of macros, which may declare anything. */
export const USING_DIRECTIVE = "using namespace";
export const MACRO_USE = "#";

/** The names by which code that calls the function unseen can be told. */
function operandsOf(declaration: FunctionDeclaration): string[] {
  const { name, isConstructor, isInClass, isFriend, owners, parameters, templateParameters } = declaration;
  if (!isConstructor && !/^operator\b/.test(name)) return [];
  if (isInClass && !isFriend) return [owners.at(-1)?.name ?? ""];
  const types = parameters.flatMap(({ type }) =>
    type.filter(({ kind, text }, at) => kind === "word" && !isKeyword(text) && type[at + 1]?.text !== "::"),
  );
  const names = types.map(({ text }) => text).filter((text) => !templateParameters.includes(text));
  return names.length > 0 ? names : [name];
}

/** What the span declares, or cuts the declaration of. */
function declaredIn(span: Place): [name: string, Place][] {
  const { file } = span;
  const named = (names: readonly string[], at: Place): [string, Place][] => names.map((name) => [name, at]);
  const placeFor = ({ start, end }: Span): Place => file.place({ start: Math.max(start, span.start), end });
  const owner = file.functionAt(span.start);
  if (owner && contains(owner, span)) return span.start < owner.outline.signatureEnd ? [[owner.name, span]] : [];
  const others = file.outline.others.filter((each) => overlaps(each, span));
  const classes = file.outline.classes.filter(({ start, body }) => overlaps({ start, end: body.start }, span));
  const functions = itemsIn(file.functions.items, span);
  // The outline takes a macro with no semicolon for a part of the next declaration, or skips it.
  const macro = file.tokensIn(span).find(({ kind, text, start }) => {
    const shape = kind === "word" ? file.shapes(text) : undefined;
    const body = shape && file.functionAt(start)?.body;
    return shape && shape.role !== "specifier" && !(body && body.start < start);
  });
  const around = macro ? classesAround(macro).flatMap(namesOfClass) : [];
  return [
    ...others.flatMap((each) =>
      named(each.kind === "using-namespace" ? [USING_DIRECTIVE] : each.names, placeFor(each)),
    ),
    ...classes.flatMap((each) => named(namesOfClass(each), placeFor(each))),
    ...functions.flatMap((each) => named(operandsOf(each), each)),
    ...(macro ? named([MACRO_USE, ...around], macro) : []),
  ];
}

/** By branch, or by file for one that only one pass includes. */
const known = new WeakMap<object, readonly [string, Place][]>();

function onePassDeclarations(project: Project): Map<string, Place[]> {
  const { included } = project.derive(findPassIncludes);
  const found = new Map<string, Place[]>();
  for (const file of project.files) {
    const entries = included.has(file)
      ? memo(known, file, () => declaredIn(file.place({ start: 0, end: file.text.length })))
      : passConditionals(file, project)
          .flatMap(({ branches }) => branches)
          .flatMap((each) => memo(known, each, () => declaredIn(each)));
    for (const [name, at] of entries) if (name) memo(found, name, () => []).push(at);
  }
  return found;
}

/** What one pass declares otherwise than the other, as far as one function can see it. */
export class OnePassDeclarations {
  constructor(
    private readonly definition: FunctionDeclaration,
    private readonly project: Project,
    /** Declarations that both passes see whenever they see the function. */
    private readonly except: (declaration: Place) => boolean,
  ) {}

  has(name: string): boolean {
    const { project, definition, except } = this;
    return (project.derive(onePassDeclarations).get(name) ?? []).some(
      (each) => project.includes.shareAUnit(each.file, definition.file) && !except(each),
    );
  }

  /** Whether a type or an operator that the code can get at differs by pass. */
  shapesTypesOf(code: readonly Token[]): boolean {
    const { project, definition } = this;
    const { file, returnType, owners, parameters } = definition;
    const closure = new TypeClosure(project, definition, true).add([...returnType, ...code]);
    const own = project.includes.inSight(project.declarations.classesNamed(owners.at(-1)?.name ?? ""), file);
    for (const each of own) closure.addClass(each);
    if (closure.complete().isCutShort) return true;
    const parameterNames = new Set(parameters.map(({ name }) => name?.text));
    const names = [
      ...[...closure.names].filter((name) => !parameterNames.has(name)),
      ...own.flatMap(namesOfClass),
      ...operatorsAmong(withMacroBodies(code, project)),
    ];
    const isPassMacro = (name: string): boolean =>
      project.macros.passDependent.has(name) && file.shapes(name)?.role !== "specifier";
    return names.some((name) => isPassMacro(name) || this.has(name));
  }
}
