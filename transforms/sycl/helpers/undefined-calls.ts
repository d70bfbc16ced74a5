// Uses of a library that is not known to serve the device. A marked function that has one may break its own unit.
import {
  type Callable,
  codeOf,
  type DeviceCode,
  type FunctionDeclaration,
  looksLikeMacro,
  type Place,
  type Project,
  type SourceFile,
  spell,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { isDeviceMember, isOnDevice } from "../../helpers/device-library.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { libraryObjectIn } from "../../helpers/library-objects.ts";
import { localsFor } from "../../helpers/locals.ts";
import { hostConstructsIn } from "./host-constructs.ts";
import { otherMeaningIn } from "./macro-definitions.ts";
import type { Restriction } from "./restrictions.ts";
import { isStdName } from "./std-names.ts";
import { mayLackHeader, NEEDS_HEADER } from "./sycl-header.ts";
import { unknownFormsIn } from "./unknown-forms.ts";
import { unprovenVariablesOf } from "./unproven-variables.ts";
import { unprovenInLocalClass } from "./unread-code.ts";

const LIBRARY_VARIABLE = /^(?:std::)?(?:errno|signgam|environ|std(?:in|out|err)|w?c(?:in|out|err|log))$/;
const CALLED_OR_INDEXED = /^[^<]*\b(function|(?:unordered_)?map) ?</;
const STREAM = /^[^<]*\b((?:[io]{0,2}(?:f|string)|[io]{1,2})stream)\b/;

/** The names that the project gives to SYCL's namespaces. */
const syclAliases = ({ files }: Project): ReadonlySet<string | undefined> =>
  new Set(
    files
      .filter(({ text }) => text.includes("sycl"))
      .flatMap(({ code }) => [...code.matchAll(/\bnamespace\s+(\w+)\s*=\s*(?:::)?(?:cl::)?sycl\b/g)])
      .map(([, alias]) => alias),
  );

const openingSycl = ({ files }: Project): { file: SourceFile }[] =>
  files
    .filter((file) => file.text.includes("sycl") && /\busing\s+(?:namespace\s+)?(?:::)?(?:cl::)?sycl\b/.test(file.code))
    .map((file) => ({ file }));

const namingVariant = ({ files }: Project): { file: SourceFile }[] =>
  files.filter((file) => file.text.includes("variant") && /\bvariant\s*</.test(file.code)).map((file) => ({ file }));

const opensStd = (file: SourceFile, { includes, declarations }: Project): boolean =>
  includes.inSight(declarations.othersNamed("std"), file).some(({ kind }) => kind === "using-namespace");

/** For a use of something that the project does not define. */
function mayLack({ kind, name: written, at, dispatch, doubt }: Use, project: Project): boolean {
  const { declarations, includes } = project;
  const name = written.replace(/^::/, "");
  const [first = "", ...rest] = name.split("::");
  const isOwn =
    includes.inSight<Place>([...declarations.othersNamed(name), ...declarations.classesNamed(name)], at.file).length >
    0;
  if (kind === "variable") return LIBRARY_VARIABLE.test(name) && !isOwn;
  if (kind !== "call" && kind !== "object") return false;
  // It throws if it gets a variant, and the text seldom gives the argument's type.
  if (/^(?:std::)?get$/.test(name) && !dispatch && !doubt)
    return includes.inSight(project.derive(namingVariant), at.file).length > 0;
  // The member of an object whose type the text does not give.
  if (doubt === "receiver") return !isDeviceMember(name) && declarations.functionsNamed(name).length === 0;
  if (dispatch || doubt || project.derive(syclAliases).has(first)) return false;
  const isBare = rest.length === 0;
  // A type from the build or from C has no constructor.
  if (isBare && kind === "object" && !isStdName(name) && !opensStd(at.file, project)) return false;
  if (isBare && (isOwn || looksLikeMacro(name)) && !isStdName(name)) return false;
  return !isOnDevice(name, includes.inSight(project.derive(openingSycl), at.file).length > 0);
}

/** Whether the word is a map that is indexed, a `std::function` that is called, or a stream. The call graph has none of their operators. */
function hasHostOperator(word: Token, next: Token | undefined, { declarations, includes }: Project): boolean {
  if (word.kind !== "word" || !/^(?:[[()]|<<|>>?)$/.test(next?.text ?? "")) return false;
  const variables = includes.inSight(declarations.othersNamed(word.text), word.file);
  const types = [...localsFor(word).map(({ type }) => type), ...variables.map((each) => each.file.tokensIn(each))];
  return types.some((type) => {
    const name = (/^[[(]$/.test(next?.text ?? "") ? CALLED_OR_INDEXED : STREAM).exec(spell(type))?.[1];
    return name !== undefined && includes.inSight(declarations.classesNamed(name), word.file).length === 0;
  });
}

/** A function that is not called where it is named, or the call of an expression whose type the text does not give. */
const mayBeIndirect = ({ kind, name, callees }: Use): boolean =>
  kind === "address" || (kind === "call" && name === "operator()" && callees.length === 0);

export function undefinedCallsOf(
  code: DeviceCode,
  project: Project,
  isMarked: (declaration: FunctionDeclaration) => boolean,
): Restriction[] {
  const { callable, uses } = code;
  const { definition } = callable;
  const isOnlyDeclared = ({ declarations }: Callable): boolean =>
    declarations.length > 0 && !declarations.some((each) => each.isDefinition || each.isInClass || isMarked(each));
  const isUndefined = (use: Use): boolean =>
    use.callees.length > 0
      ? use.kind === "call" &&
        !use.doubt &&
        !use.dispatch &&
        !isOnDevice(use.name.replace(/^::/, ""), false) &&
        use.callees.every(isOnlyDeclared)
      : !use.variable && mayLack(use, project);
  const device = definition && project.view({ compiler: "sycl", side: "device" }, definition);
  const written = definition?.file.tokensIn(definition).filter((token) => device?.sees(token) !== false) ?? [];
  const operators = written
    .filter((token, index) => hasHostOperator(token, written[index + 1], project))
    .map((at) => ({ at, name: `the operator of ${at.text}` }));
  const object = definition && libraryObjectIn(definition, (token) => device?.sees(token) !== false, project);
  if (object) operators.push({ at: object, name: `the copy or operator of ${object.text}` });
  const other = definition && otherMeaningIn(written, definition, project);
  if (other) operators.push({ at: other, name: `a macro's ${other.text}` });
  const local = definition && unprovenInLocalClass(definition, project);
  if (local) operators.push({ at: local, name: `a local class's ${local.text}` });
  const release = written.find(
    ({ text }, at) => text === "delete" && !/^(?:=|operator)$/.test(written[at - 1]?.text ?? ""),
  );
  if (release && project.declarations.functionsNamed("operator delete").length === 0)
    operators.push({ at: release, name: "delete" });
  const calls = [...uses.filter(isUndefined), ...operators].map(({ at, name }) => ({
    at,
    reason: "host-library",
    message: `the device may lack ${name}, which the given paths do not define`,
    help: `Use ${name} on the host, add the file that defines it to the paths, or run with -p, so that the compiler settles it.`,
  }));
  const undeclared = uses
    .filter(
      ({ name, at, callees }) => NEEDS_HEADER.test(name) && callees.length === 0 && mayLackHeader(at.file, project),
    )
    .map(({ at, name }) => ({
      at,
      reason: "host-library",
      message: `the device has ${name} only in a unit with SYCL's header`,
      help: "Include <sycl/sycl.hpp> under #ifdef SYCL_LANGUAGE_VERSION, or run with -p, which does so.",
    }));
  const indirect = uses.filter(mayBeIndirect).map(({ at, kind, name }) => ({
    at,
    reason: "function-pointer",
    message: `${kind === "address" ? `${name} is used as a pointer` : "a call may go through a pointer"}, and the device cannot call through one`,
    help: "Pass a lambda or a function object instead, or run with -p, so that the compiler settles it.",
  }));
  const expanded = withMacroBodies(written, project).filter((token) => device?.sees(token) !== false);
  const forms = definition ? unknownFormsIn(definition, expanded, project) : [];
  // A template's mark goes to all its instantiations.
  const instances = (definition ? project.declarations.overloadsOf(definition) : [])
    .filter((each) => each.outline.form === "instantiation" && /\blong\s+double\b/.test(codeOf(each)))
    .map(({ namePlace: at }) => ({
      at,
      reason: "keyword",
      message: "it has an instantiation for long double, which the device may lack",
      help: "Put that instantiation under #ifndef __SYCL_DEVICE_ONLY__, and add the macro by hand.",
    }));
  const constructs = (definition?.templateParameters.length ? hostConstructsIn(callable, project, true) : []).map(
    ({ at, what, instead }) => ({
      at,
      reason: "keyword",
      message: `the template ${callable.name} uses ${what}, which the device lacks`,
      help: `${instead}, or run with -p, so that the compiler settles it.`,
    }),
  );
  const variables = definition ? unprovenVariablesOf(definition, uses, expanded, project) : [];
  return [calls, undeclared, indirect, forms, instances, constructs, variables].flat();
}
