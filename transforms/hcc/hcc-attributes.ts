import {
  closingAngle,
  closingBracket,
  codeOf,
  defineTransform,
  type EditBuilder,
  itemsIn,
  looksLikeMacro,
  openingBracket,
  type Place,
  type Project,
  type ProjectContext,
  SPACE_ATTRIBUTES,
  skipGroup,
  type Token,
} from "../../src/unstable.ts";
import { AttributeSpelling } from "../helpers/attribute-spelling.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { enclosingBracket } from "../helpers/places.ts";
import { attributePlace } from "../helpers/specifiers.ts";
import { tokenRuns } from "../helpers/token-runs.ts";
import { isKeptForHcc } from "./helpers/already-ported.ts";
import { hostOnlyUseIn, idleHostCallIn } from "./helpers/host-bodies.ts";
import { isNeededByHost } from "./helpers/host-calls.ts";
import { isReadByHostUnit } from "./helpers/host-readers.ts";
import { endsSignature, MAY_HOLD_MARKER, type Marker, markerAt, type Owner, ownerOf } from "./helpers/markers.ts";
import { collidingOverload } from "./helpers/overload-pairs.ts";
import { unlikeOverrider } from "./helpers/overriders.ts";
import { staysForHcc } from "./helpers/test-plans.ts";

const MESSAGE = "clang does not know HCC's way to say where a function runs";
const TRAILING = /^(?:const|volatile|mutable|noexcept|throw|override|final)$/;

function holdsOnlySpecifiers(body: readonly Token[]): boolean {
  let index = 0;
  while (markerAt(body, index) || /^(?:_\w+|[A-Z]\w*|inline|static)$/.test(body[index]?.text ?? ""))
    index =
      markerAt(body, index)?.next ?? (body[index]?.text === "__attribute__" ? skipGroup(body, index + 1) : index + 1);
  return index >= body.length;
}

/** The project's macros that hold a marker and no code, and the macros made of those. */
function markerMacros(project: Project): ReadonlySet<string> {
  const { macros } = project;
  const holders = [...macros.names].filter((name) =>
    macros.definitionsOf(name).some((definition) => {
      if (!MAY_HOLD_MARKER.test(definition.directive.text) || isKeptForHcc(project, definition)) return false;
      const { body, parameters } = definition.read();
      return !parameters && body.some((_, index) => markerAt(body, index)) && holdsOnlySpecifiers(body);
    }),
  );
  const found = new Set(holders);
  for (const name of holders.length > 0 ? macros.expandingTo(holders) : [])
    if (macros.definitionsOf(name).every(({ body }) => body.every(({ kind }) => kind === "word"))) found.add(name);
  // Such a macro stays behind the parameters, where clang takes the attributes too.
  const mustTrail = (name: string): boolean =>
    macros
      .definitionsOf(name)
      .some(({ body }) => withMacroBodies(body, project).some(({ text }) => TRAILING.test(text)));
  return new Set([...found].filter((name) => !mustTrail(name)));
}

/** Where the specifiers of a function start. The outline knows none in a macro or in a class inside a function. */
function specifiersOf(tokens: readonly Token[], parameters: number, project: Project): number {
  const open = tokens[parameters] as Token;
  const declaration = open.file.functionAt(open.start);
  let first = parameters;
  if (declaration?.outline.parameterList.start === open.start) {
    const { start } = attributePlace(declaration, project);
    while ((tokens[first] as Token).start > start) first--;
    return first;
  }
  const endsStatement = (token: Token | undefined): boolean =>
    !token || token.kind === "directive" || /^[;{}:]$/.test(token.text);
  // A macro that writes a whole declaration needs no semicolon.
  const endsMacroLine = (close: number): boolean =>
    tokens[close]?.text === ")" &&
    looksLikeMacro(tokens[openingBracket(tokens, close) - 1]?.text ?? "") &&
    open.file.text.slice(tokens[close].end, tokens[close + 1]?.start).includes("\n");
  while (!endsStatement(tokens[first - 1]) && !endsMacroLine(first - 1))
    first = tokens[first - 1]?.text === ")" ? Math.max(openingBracket(tokens, first - 1), 0) : first - 1;
  while (tokens[first]?.text === "template") first = closingAngle(tokens, first + 1) + 1 || parameters;
  while (tokens[first]?.text === "[") first = closingBracket(tokens, first) + 1 || parameters;
  return tokens[first + 1]?.kind === "string" ? first + 2 : first;
}

/** In `int f(int) [[hc]], g(int);` an attribute at the front would be for both functions. */
function hasSibling(tokens: readonly Token[], parameters: number, next: number): boolean {
  const isListed =
    tokens[next]?.text === "," || (tokens[parameters - 2]?.text === "," && tokens[parameters - 1]?.kind === "word");
  return isListed && tokens[enclosingBracket(tokens, parameters)]?.text !== "(";
}

interface Group {
  readonly owner: Owner | undefined;
  readonly markers: Marker[];
  /** Uses of the project's marker macros, which move as they are. */
  readonly macros: Token[];
}

function attributesOf({ markers, macros }: Group, project: Project, present = ""): string[] {
  const wanted = markers.flatMap(({ attributes }) => attributes);
  if (isNeededByHost(markers[0] ?? (macros[0] as Token), project)) wanted.push("__host__");
  return ["__host__", "__device__"].filter((word) => !present.includes(word) && wanted.includes(word));
}

function takeOut(edit: EditBuilder, markers: readonly Marker[], macros: readonly Token[]): void {
  const all: (Place & { rest?: string })[] = [...markers, ...macros].sort((a, b) => a.start - b.start);
  for (const each of all)
    if (each.rest) edit.replace(each, each.rest);
    else edit.remove(each);
}

function convert(context: ProjectContext, tokens: readonly Token[], group: Group): void {
  const { owner, markers, macros } = group;
  const at = markers[0] ?? (macros[0] as Token);
  const member = at.file.functionAt(at.start);
  const overrider = at.start < (member?.body?.start ?? Infinity) && unlikeOverrider(member, context.project);
  if (overrider) {
    context.report(at, `${MESSAGE}. Not changed, because overriders must have the same attributes`, {
      reason: "overrider",
      help: "Mark the virtual function alike in every class that declares it, and migrate again.",
      related: [{ at: overrider.namePlace, message: "marked otherwise here" }],
    });
    return;
  }
  const twin = member && at.start < (member.body?.start ?? 0) && collidingOverload(member, context.project);
  if (twin) {
    context.report(at, `${MESSAGE}. Not changed, because both overloads would give one symbol to a lambda or a type`, {
      reason: "local-type",
      help: "Move one overload's body to a function with a name of its own, and migrate again.",
      related: [{ at: twin.namePlace, message: "the overload for the other side" }],
    });
    return;
  }
  const attributes = attributesOf(group, context.project);
  const isIgnoredByClang =
    attributes[0] === "__device__" && markers.every((each) => !codeOf(each).startsWith("restrict"));
  const use =
    member &&
    at.start < (member.body?.start ?? Infinity) &&
    (attributes.length === 2
      ? hostOnlyUseIn(member, context.project, staysForHcc)
      : isIgnoredByClang && idleHostCallIn(member, context.project));
  if (use) {
    context.report(at, `${MESSAGE}. Not changed, because the device has no ${use.name}`, {
      reason: "host-only",
      help: "Put that code under #ifndef __HIP_DEVICE_COMPILE__, mark what it calls for both sides, or mark the function for the host alone, and migrate again.",
      related: [{ at: use.at, message: "used here" }],
    });
    return;
  }
  context.fix(at, MESSAGE, (edit) => {
    const spelled = (words: string[]): string[] => {
      if (words.length === 0 || !isReadByHostUnit(context.project, at)) return words;
      return [new AttributeSpelling(at, context.project).write(context.project.spaces.ofWords(words, at).space, edit)];
    };
    if (!owner) {
      const [{ rest }] = markers as [Marker];
      edit.replace(at, [rest, ...spelled(attributesOf(group, context.project))].filter(Boolean).join(" "));
      takeOut(edit, markers.slice(1), []);
      return;
    }
    takeOut(edit, markers, macros);
    if (owner.kind === "type") return;
    const first =
      owner.kind === "lambda" ? owner.introducerEnd + 1 : specifiersOf(tokens, owner.parameters, context.project);
    const head = itemsIn(tokens, { start: (tokens[first] as Token).start, end: at.start });
    const { space } = context.project.spaces.ofWords(
      head.map(({ text }) => text),
      at,
    );
    const words = [
      ...(space === "kernel" ? [] : spelled(attributesOf(group, context.project, SPACE_ATTRIBUTES[space]))),
      ...macros.map(({ text }) => text),
    ].join(" ");
    if (!words) return;
    if (owner.kind === "function") edit.insertBefore(tokens[first] as Token, `${words} `);
    else {
      const introducer = tokens[owner.introducerEnd] as Token;
      edit.insertAfter(
        introducer,
        ` ${words}${tokens[first]?.start === introducer.end && tokens[first]?.start !== at.start ? " " : ""}`,
      );
    }
  });
}

/** Multigrid solvers have a function `restrict`, and a call of it may follow a cast or a macro's arguments. */
function mayBeCall(token: Token, { declarations, includes }: Project): boolean {
  const { file, start, text } = token;
  const body = text === "restrict" ? file.functionAt(start)?.body : undefined;
  return (
    body !== undefined && start > body.start && includes.inSight(declarations.functionsNamed(text), file).length > 0
  );
}

function groupsIn(project: Project, tokens: readonly Token[]): Group[] {
  const macroNames = project.derive(markerMacros);
  const isAttribute = (word: string): boolean =>
    macroNames.has(word) ||
    /^__(?:HC|CPU|host|device)__$/.test(word) ||
    project.macros.shapes(word)?.role === "specifier";
  const groups = new Map<string, Group>();
  let leading = { key: "", next: -1 };
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index] as Token;
    const found = markerAt(tokens, index);
    const isCall =
      found && !/^(?:\{|->|mutable|const)$/.test(tokens[found.next]?.text ?? "") && mayBeCall(token, project);
    const marker = isCall ? undefined : found;
    const next = marker?.next ?? index + 1;
    if ((marker || macroNames.has(token.text)) && !isKeptForHcc(project, token)) {
      const trailed = endsSignature(tokens, next, isAttribute) ? ownerOf(tokens, index, isAttribute) : undefined;
      const owner = trailed?.kind === "function" && hasSibling(tokens, trailed.parameters, next) ? undefined : trailed;
      const isInPlace =
        owner?.kind === "lambda" &&
        !marker &&
        tokens.slice(owner.introducerEnd + 1, index).every(({ text }) => isAttribute(text));
      if (!owner) leading = { key: leading.next === index ? leading.key : `${index}`, next };
      if (marker || (owner && !isInPlace)) {
        const key = owner ? JSON.stringify(owner) + (owner.kind === "type" ? index : "") : leading.key;
        const group = groups.get(key) ?? { owner, markers: [], macros: [] };
        groups.set(key, group);
        if (marker) group.markers.push(marker);
        else group.macros.push(token);
      }
    }
    index = next;
  }
  return [...groups.values()];
}

export default defineTransform({
  name: "hcc-attributes",
  summary: "Turn [[hc]], [[cpu]] and restrict(amp) into __device__ and __host__",
  safety: "safe",
  explanation: `HCC marks a function after its parameters, with \`[[hc]]\`, \`[[cpu]]\`, \`__attribute__((hc))\`, \`restrict(amp, cpu)\` or \`__HC__\`. clang ignores or refuses them all. They become \`__device__\` and \`__host__\`, before a function's return type or after a lambda's captures. A function for the device alone gains \`__host__\` too if host code, a default argument or an initialiser names it, also through a macro, no namesake serves the host, and its body needs no GPU. An unmarked overload with other parameters does not serve in its place. For a constructor, a destructor, an operator, \`begin\` or \`end\`, a use of its class or of a derived one counts, also by an alias or as the result of a call, and for an iterator's operators a use of its range. So does a lambda that its own host function calls, or hands to a standard algorithm or to a host function that calls it.

A macro for a marker keeps its name: its definition changes, and its uses move to the front. On a function pointer the marker is dropped. A virtual function is reported if its overriders are not marked alike, and so is a function for both sides that is not inline and uses a host variable, exceptions, \`thread_local\`, run-time type information, another processor's registers, a member of an object of unknown type, or a library's function or object that the device is not known to have, itself or through an unmarked function, or calls an unmarked function that no kernel reaches, unless a test that clang will understand keeps that from the device. So is a function for the device alone that no kernel reaches and that needs the host's standard library, in a unit without HC's headers, which clang may compile as it is. Of the standard library, the device has math and what is \`constexpr\` in C++17. A pair of overloads for the two sides is reported if both define a lambda or a type, since clang would give those one symbol. A file that g++ may read without HIP's headers, or before them, gets a macro that is empty for g++. Code that is kept for HCC beside a branch for HIP-clang is left.`,
  example: {
    before: "int twice(int x) [[cpu, hc]] { return 2 * x; }\n",
    after: "__host__ __device__ int twice(int x) { return 2 * x; }\n",
    options: ["--target", "hip"],
  },
  targets: ["hip"],
  triggers: ["hc]", "hc ]", "hc,", "hc)", "cpu]", "cpu)", "amp)", "amp )", "amp,", "__hc__", "__HC__", "__CPU__"],
  lexical: true,
  runProject(context) {
    const { project } = context;
    const names = [...project.derive(markerMacros)].map((name) => `|\\b${name}\\b`);
    const pattern = new RegExp(MAY_HOLD_MARKER.source + names.join(""));
    for (const file of context.files)
      for (const tokens of tokenRuns(file, pattern))
        for (const group of groupsIn(project, tokens)) convert(context, tokens, group);
  },
});
