import {
  between,
  defineTransform,
  indentationAt,
  isKeyword,
  isKind,
  type OtherDeclaration,
  openingBracket,
  type Place,
  type Project,
  type Reporter,
  type SourceFile,
  skipGroup,
  spell,
  splitAtCommas,
  type Token,
  withoutAttributes,
} from "../../src/unstable.ts";
import { hasConstructor, outermost } from "../helpers/constructors.ts";
import { mayName, withMacroBodies } from "../helpers/expansion.ts";
import { includeIn } from "../helpers/included-code.ts";
import { declaresAt, startOfStatement } from "../helpers/locals.ts";
import { mayBeCxx98 } from "../helpers/old-standard.ts";
import { pastingOf } from "../helpers/pasting.ts";
import { enclosingBracket } from "../helpers/places.ts";
import { hasWord } from "../helpers/specifiers.ts";
import { statementAt } from "../helpers/statements.ts";
import { isDisabled } from "../helpers/token-runs.ts";
import { clangMaySee } from "../helpers/visibility.ts";
import { doubtAboutWords, whenShared } from "./helpers/shared-words.ts";

const GUARD = "#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))";
const MESSAGE = "clang refuses a __shared__ object with a constructor, which nvcc never runs";
const BY_HAND =
  "Give the type an empty default constructor, or declare aligned __shared__ bytes and cast them to the type where they are used.";
const OF_BUILTIN_TYPE = /\b__shared__(?!\s+(?:volatile\s+)?(?:float|double|int|unsigned|char|bool|long|short)\b)/;

/** Any other member of a library's class may be a constant. */
const LIBRARY_DATA = /^(?:[xyzw]|first|second|real|imag|arrive\w*|load)$/;

interface Declarator {
  readonly name: Token;
  readonly pointer: string;
  readonly bounds: string;
}

interface SharedDeclaration extends Place {
  readonly type: readonly Token[];
  readonly alignments: readonly string[];
  readonly declarators: readonly Declarator[];
}

function readDeclarator(tokens: readonly Token[]): Declarator | undefined {
  const name = outermost(tokens).findLast(({ text }) => text !== "[");
  if (name?.kind !== "word" || isKeyword(name.text)) return undefined;
  const index = tokens.indexOf(name);
  const firstStar = outermost(tokens.slice(0, index)).find(({ text }) => text === "*");
  const pointer = firstStar ? spell(tokens.slice(tokens.indexOf(firstStar), index)) : "";
  return { name, pointer, bounds: spell(tokens.slice(index + 1)) };
}

/** The statement around the token at `index`, if it declares shared variables in a plain way. */
function readDeclaration(tokens: readonly Token[], index: number, project: Project): SharedDeclaration | undefined {
  let first = index;
  while (first > 0 && !/^[;{}:#]/.test(tokens[first - 1]?.text.replace("::", "") ?? ""))
    // The colon of a `?:` in brackets is no label's.
    first = /^[)\]]$/.test(tokens[first - 1]?.text ?? "") ? Math.max(openingBracket(tokens, first - 1), 0) : first - 1;
  let end = first;
  while (end < tokens.length && tokens[end]?.text !== ";") end = skipGroup(tokens, end);
  const written = tokens.slice(first, end);
  const expandsTo = (token: Token, pattern: RegExp): boolean =>
    withMacroBodies([token], project).some(({ text }) => pattern.test(text));
  if (!tokens[end] || written.some((token) => token.kind === "directive" || expandsTo(token, /^extern$/)))
    return undefined;
  const plain = withoutAttributes(written).filter(({ text }) => text !== "static");
  if (outermost(plain).some(({ text }) => /^[={(>]$/.test(text))) return undefined;
  const declarators = splitAtCommas(plain).map(readDeclarator);
  if (!declarators[0] || !declarators.every((each) => each !== undefined)) return undefined;
  const head = plain.slice(0, plain.indexOf(declarators[0].name));
  const star = outermost(head).find(({ text }) => text === "*");
  const alignments = written.flatMap((token, at) => {
    if (token.kind !== "word" || plain.includes(token) || !expandsTo(token, /align|^__attribute/i)) return [];
    if (written[at - 3]?.text.startsWith("__attribute")) return [];
    const text = spell(written.slice(at, written[at + 1]?.text === "(" ? skipGroup(written, at + 1) : at + 1));
    // From `[[gnu::aligned(16)]]`.
    return [written[at - 1]?.text === "::" ? `__attribute__((${text}))` : text];
  });
  const type = star ? head.slice(0, head.indexOf(star)) : head;
  return { ...between(tokens[first] as Token, tokens[end] as Token), type, alignments, declarators };
}

/** Whether the bracket at `open` is part of a `static_assert` or of an `if constexpr`, and evaluated there. */
function isAsserted(tokens: readonly Token[], open: number): boolean {
  const head = tokens[open - 1]?.text ?? "";
  if (tokens[open]?.text !== "(" || /^(?:sizeof|decltype|alignof)$/.test(head)) return false;
  return /^(?:static_assert|constexpr|alignas)$/.test(head) || isAsserted(tokens, enclosingBracket(tokens, open));
}

/** Whether a member of the variable at `index` must be a constant, as in `get<tile.size()>` or an array's bound. */
function isInConstant(tokens: readonly Token[], index: number): boolean {
  if (tokens[index + 1]?.text !== ".") return false;
  const next = tokens[index + 3]?.text === "(" ? skipGroup(tokens, index + 3) : index + 3;
  const open = enclosingBracket(tokens, index);
  const isBound = tokens[open]?.text === "[" && tokens[open - 2]?.kind === "word" && declaresAt(tokens, open - 1);
  const [before, after] = [tokens[index - 1]?.text ?? "", tokens[next]?.text ?? ""];
  const isTemplateArgument = (/^[<,]$/.test(before) && after.startsWith(">")) || (before === "<" && after === ",");
  const isCase = tokens[startOfStatement(tokens, index)]?.text === "case";
  return isBound || isCase || isTemplateArgument || isAsserted(tokens, open);
}

/** The names after the variable at `index`, as `row` and `size` in `tiles[0].row.size()`. */
function membersAt(tokens: readonly Token[], index: number): Token[] {
  const next = tokens[index + 1]?.text;
  if (next === "[") return membersAt(tokens, skipGroup(tokens, index + 1) - 1);
  const member = next === "." && tokens[index + 2];
  return member ? [member, ...membersAt(tokens, index + 2)] : [];
}

/** A static member or an enumerator may be a constant anywhere. A `constexpr` call needs a place that asks for one. */
function mayFeedConstant(tokens: readonly Token[], index: number, project: Project): boolean {
  const { declarations, includes } = project;
  const isFixed = (each: OtherDeclaration): boolean =>
    each.scope.at(-1)?.kind === "class" &&
    withMacroBodies(each.file.tokensIn(each), project).some((word) => /^(?:static|enum)$/.test(word.text));
  const isAsked = (): boolean => {
    const statement = statementAt(tokens, index);
    const at = statement.indexOf(tokens[index] as Token);
    const holds = (open: number): boolean => skipGroup(statement, open) > at + 1;
    const asks = ({ text }: Token, each: number): boolean =>
      /^(?:const|unroll|static_assert|alignas|_*asm_*)$/.test(text) ||
      (text === "<" && holds(each)) ||
      (text === "[" && holds(each) && statement[each - 1]?.kind === "word" && declaresAt(statement, each - 1));
    return statement
      .slice(0, at)
      .some(
        (token, each) =>
          asks(token, each) || (statement[each + 1]?.text === "(" && holds(each + 1) && needsConstant(token)),
      );
  };
  const needsConstant = (macro: Token): boolean =>
    withMacroBodies([macro], project).some(({ text }) =>
      /^(?:const|static_assert|case|_*asm_*|_Pragma|[<[])$/.test(text),
    );
  return membersAt(tokens, index).some(({ text, file }) => {
    const variables = includes.inSight(declarations.othersNamed(text), file);
    const functions = includes.inSight(declarations.functionsNamed(text), file);
    const isOfLibrary = variables.length + functions.length === 0 && !LIBRARY_DATA.test(text);
    return (
      variables.some(isFixed) ||
      ((isOfLibrary || functions.some((each) => hasWord(each, ["constexpr"], project))) && isAsked())
    );
  });
}

/** Why a reference cannot take the variable's place. */
function obstacleTo(
  { file, start, end, declarators, alignments }: SharedDeclaration,
  project: Project,
): string | undefined {
  const owner = file.functionAt(start);
  const body = owner?.body;
  if (!body) return "it is declared outside a function";
  if (includeIn(file.place({ start: end, end: body.end }))) return "an included file may need the variable itself";
  const names = new Set(declarators.map(({ name }) => name.text));
  const before = file.tokensIn({ start: body.start, end: start });
  const after = file.tokensIn({ start: end, end: body.end });
  const isUsedIn = (tokens: readonly Token[]): boolean => [...names].some((name) => mayName(tokens, name, project));
  const copies = file.lambdas.some(
    (lambda) =>
      lambda.start >= end &&
      lambda.end <= body.end &&
      spell(lambda.captures[0] ?? []) !== "&" &&
      isUsedIn(file.tokensIn(lambda)),
  );
  // An alignment belongs to the variable, and the reference has only that of its type.
  const asksDeclaration = alignments.length > 0 ? /\b_*(?:decltype|[aA]lignof)_*\b/ : /\b_*decltype\b/;
  /** Each macro with its arguments, and each declaration that needs the variable to be static. */
  const groups = after.flatMap((token, index) => {
    const isMacro = file.shapes(token.text) !== undefined;
    const expansion = isMacro ? spell(withMacroBodies([token], project)) : token.text;
    const mayNeedStatic = /\[ ?[=\]]|\b(?:struct|class|union|enum|static|constexpr)\b/.test(expansion);
    if (!mayNeedStatic && !(isMacro && asksDeclaration.test(expansion))) return [];
    let last = index + 1;
    while (last < after.length && !/^[;)}]$/.test(after[last]?.text ?? "")) last = skipGroup(after, last);
    const isPlain = token.text === "constexpr" && after[index - 1]?.text === "if";
    return isPlain ? [] : [after.slice(index, last)];
  });
  if (copies) return "a lambda would have to capture the reference that replaces it";
  if (groups.some(isUsedIn)) return "a macro, a local class or a constant may need the variable itself";
  const deduces = /\b_*decltype ?\( ?auto\b/.test(spell(withMacroBodies(file.tokensIn(owner), project)));
  const isTypeTaken = (index: number): boolean =>
    (asksDeclaration.test(after[index - 2]?.text ?? "") && after[index + 1]?.text === ")") ||
    (deduces && /^[;)]$/.test(after[index + 1]?.text ?? ""));
  if (after.some(({ text }, index) => names.has(text) && isTypeTaken(index)))
    return "decltype or alignof would see the reference that replaces it";
  const readsConstant = (tokens: readonly Token[]): boolean =>
    tokens.some(
      ({ text }, index) => names.has(text) && (isInConstant(tokens, index) || mayFeedConstant(tokens, index, project)),
    );
  const pragmas = file.directivesIn({ start: end, end: body.end }).filter(({ name }) => name === "pragma");
  if (readsConstant(after) || pragmas.some(({ tokens }) => readsConstant(tokens)))
    return "a constant cannot be read through the reference that replaces it";
  const restOfBlock = outermost(after);
  const blockEnd = restOfBlock.findIndex(({ text }) => text === "}");
  const hasCase = restOfBlock
    .slice(0, blockEnd)
    .flatMap((token) => outermost(withMacroBodies([token], project)))
    .some(({ text }) => text === "case" || text === "default");
  const pastBlock = after.slice(after.indexOf(restOfBlock[blockEnd] as Token));
  if (hasCase || withMacroBodies([...before, ...pastBlock], project).some(({ text }) => text === "goto"))
    return "a jump may pass the reference that replaces it";
  return undefined;
}

/** A macro from a header may use the name too, be it, or paste it together. */
function freeName(file: SourceFile, wish: string, project: Project): string {
  const isTaken = (name: string): boolean => {
    const word = new RegExp(`\\b${name}\\b`);
    const isInMacro = (each: SourceFile): boolean =>
      each.directives.items.some((directive) => directive.name === "define" && word.test(directive.text));
    return (
      word.test(file.code) ||
      project.filesNear(file, [name]).some(isInMacro) ||
      (name === wish && pastingOf(name, file, project) !== undefined)
    );
  };
  let name = wish;
  for (let count = 2; isTaken(name); count++) name = wish + count;
  return name;
}

function asBytes({ file, type, alignments, declarators }: SharedDeclaration, project: Project): string[] {
  const isOld = mayBeCxx98(file);
  return declarators.flatMap(({ name: { text: name }, pointer, bounds }) => {
    if (pointer) return [`__shared__ ${spell(type)}${pointer} ${name}${bounds};`];
    const [alias, bytes] = [freeName(file, `${name}_type`, project), freeName(file, `${name}_bytes`, project)];
    const alignment = isOld
      ? [...alignments, `__attribute__((aligned(__alignof__(${alias}))))`]
      : [`alignas(${alias})`, ...alignments];
    return [
      isOld ? `typedef ${spell(type)} ${alias}${bounds};` : `using ${alias} = ${spell(type)}${bounds};`,
      `${alignment.join(" ")} __shared__ unsigned char ${bytes}[sizeof(${alias})];`,
      `${alias}& ${name} = reinterpret_cast<${alias}&>(${bytes});`,
    ];
  });
}

function replace(context: Reporter, declaration: SharedDeclaration): void {
  const obstacle =
    obstacleTo(declaration, context.project) ?? doubtAboutWords(declaration, declaration.type, context.project);
  if (obstacle) {
    const details = { severity: "error", reason: "needs-variable", help: BY_HAND } as const;
    context.report(declaration, `${MESSAGE}. Not changed, because ${obstacle}`, details);
    return;
  }
  const indentation = indentationAt(declaration.file.text, declaration.start);
  const lines = asBytes(declaration, context.project).join(`\n${indentation}`);
  const condition = whenShared(declaration, context.project);
  const guard = condition ? `${GUARD} && (${condition})` : GUARD;
  context.fix(declaration, MESSAGE, (edit) => {
    if (context.options.dropNvcc && !condition) edit.replace(declaration, lines);
    else
      edit
        .insertLinesBefore(declaration, `${guard}\n${indentation}${lines}\n#else`)
        .insertLinesAfter(declaration, "#endif");
  });
}

export default defineTransform({
  name: "shared-constructor",
  summary: "Declare a __shared__ object that has a constructor as aligned bytes",
  safety: "safe",
  explanation: `nvcc never runs the constructor or destructor of a \`__shared__\` object. clang refuses the declaration. For clang, the object becomes aligned shared bytes and a reference to them, which leaves it just as uninitialised. A file that may be C++98 gets a \`typedef\` and an attribute in place of \`using\` and \`alignas\`.

Without \`-p\`, the rule knows the project's own classes and library types such as \`cuda::barrier\`. With \`-p\` it also takes those that clang points out, template parameters among them.

It reports a declaration outside a function or inside a macro, and one for which a reference would differ: under \`decltype\`, under \`alignof\` if it has an alignment of its own, in a constant such as an array's bound, a template argument or a \`case\`, where a static member or an enumerator is read through it, in a lambda that does not capture by reference, in a block that a jump may enter, or above an \`#include\` in its function. A lambda with \`[&]\` captures the reference, so it may be larger with clang.

If one \`#if\` decides whether a macro is \`__shared__\`, the bytes stand under that test too. Any other declaration that a macro or an \`#if\` may make unshared, or give another qualifier or alignment, is reported.`,
  example: {
    before: `constexpr float ZERO = 0;
struct Sum { float value = ZERO; };
__global__ void add(float* p) {
  __shared__ Sum sum;
  sum.value = *p;
}
`,
    after: `constexpr float ZERO = 0;
struct Sum { float value = ZERO; };
__global__ void add(float* p) {
${GUARD}
  using sum_type = Sum;
  alignas(sum_type) __shared__ unsigned char sum_bytes[sizeof(sum_type)];
  sum_type& sum = reinterpret_cast<sum_type&>(sum_bytes);
#else
  __shared__ Sum sum;
#endif
  sum.value = *p;
}
`,
  },
  targets: ["cuda", "hip"],
  triggers: ["__shared__"],
  lexical: true,
  run(file) {
    if (!OF_BUILTIN_TYPE.test(file.text)) return;
    const { tokens, project } = file;
    tokens.forEach((token, index) => {
      const declaration = token.text === "__shared__" && readDeclaration(tokens, index, project);
      if (!declaration || declaration.declarators.every(({ pointer }) => pointer) || isDisabled(token)) return;
      if (hasConstructor(project, outermost(declaration.type), declaration) && clangMaySee(project, token))
        replace(file, declaration);
    });
  },
  repair(diagnostic, context) {
    const { at } = diagnostic;
    const file = at && isKind(diagnostic, "shared-initialised") && context.project.file(at.path);
    if (!file) return;
    const { tokens } = file;
    const declaration = readDeclaration(
      tokens,
      tokens.findIndex(({ start }) => start === at.start),
      context.project,
    );
    if (declaration?.declarators.some(({ name }) => name.start === at.start) && declaration.type.length > 0)
      replace(context, declaration);
    else context.report(file.place(at), MESSAGE, { severity: "error", reason: "in-macro", help: BY_HAND });
  },
});
