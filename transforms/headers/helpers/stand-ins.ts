// Whether a project's own function does just what the intrinsic of its name does.
import {
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  isKeyword,
  namesIn,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { isScalar } from "../../helpers/scalar-types.ts";

/** The intrinsics that plain C++ cannot compute. */
const INSTRUCTION = /^(?:__rdtsc|__cpuid|_mm_|_xgetbv)/;
/** How assembly and g++'s built-ins spell the instruction of an intrinsic, where that is not its name. */
const SPELLINGS: Readonly<Record<string, string>> = {
  _mm_pause: "pause|rep|nop",
  _mm_prefetch: "prefetch\\w*",
  _mm_getcsr: "stmxcsr",
  _mm_setcsr: "ldmxcsr",
  _xgetbv: "xgetbv|\\.byte",
  // Position-independent code saves ebx around the instruction.
  __cpuid: "cpuid(?:_count)?|(?:xchg|mov|push|pop)[lq]?",
  __cpuidex: "cpuid(?:_count)?|(?:xchg|mov|push|pop)[lq]?",
};
const WITHOUT_ARITHMETIC = /^(?:[(){}[\],;:.<>&*=]|::)$/;

const spellingOf = (name: string): string => SPELLINGS[name] ?? name.replace("_mm_", "");
/** The instruction gives the counter in two halves, which a shift or the compiler must join. */
const WHOLE_COUNTER = /^(?:32[uUlL]*$|0x20\b|__builtin_|".*\bs[ah]l)/;
/** The symbols and numbers that it takes to read the halves and join them. */
const JOINING = /^(?:[(){}[\],;:.<>&*]|::|(?:<<|[|+])=?|=|(?:0|32|0x20|0xf{8})[ul]*)$/i;
const UNSIGNED_64 = /^(?:(?:std )?u_?int64_t|(?:int )?long (?:long )?unsigned|__int64 unsigned)$/;

/** By every definition of its aliases and macros. */
function isUnsigned64(type: readonly Token[], project: Project, seen: readonly string[] = []): boolean {
  const { declarations, macros, includes } = project;
  const words = type.filter(
    ({ kind, text, file }) =>
      kind === "word" &&
      !seen.includes(text) &&
      !/^(?:typedef|using|const|volatile)$/.test(text) &&
      file.shapes(text)?.role !== "specifier",
  );
  const texts = words.map(({ text }) => text);
  if (UNSIGNED_64.test(texts.toSorted().join(" "))) return true;
  const [name, more] = words;
  if (!name || more) return false;
  const meanings = [
    ...includes.inSight(macros.definitionsOf(name.text), name.file).map(({ body }) => body),
    ...includes.inSight(declarations.othersNamed(name.text), name.file).map((each) => each.file.tokensIn(each)),
  ];
  return meanings.length > 0 && meanings.every((each) => isUnsigned64(each, project, [...seen, name.text]));
}

/** Whether the word is a variable or function of the project, through which the code may keep or read some state. */
function reachesOut(word: Token, own: FunctionDeclaration, { declarations, includes }: Project): boolean {
  if (word.kind !== "word" || word.text === own.name || localsFor(word).length > 0) return false;
  const variables = declarations
    .othersNamed(word.text)
    .filter(({ kind, scope }) => kind === "variable" && scope.at(-1)?.kind !== "class");
  const functions = declarations.functionsNamed(word.text).filter(({ isInClass }) => !isInClass);
  return word.text === "static" || includes.inSight<Place>([...variables, ...functions], own.file).length > 0;
}

/** Whether a function is called at `index`. A keyword, a macro and a cast call none. */
function isCallAt(code: readonly Token[], index: number, project: Project): boolean {
  const token = code[index] as Token;
  return (
    token.kind === "word" &&
    code[index + 1]?.text === "(" &&
    !isKeyword(token.text) &&
    !/^_*(?:asm|volatile)_*$/.test(token.text) &&
    !token.file.shapes(token.text) &&
    !isScalar([token], project)
  );
}

/** Whether what the instruction leaves in edx is the half that goes on top. */
function putsHighHalfOnTop(code: readonly Token[]): boolean {
  const steps = mnemonicsIn(code);
  if (steps.some((step) => /^s[ah]l/.test(step))) return steps.some((step) => /^(?:or|add)q?$/.test(step));
  const text = code.map((each) => each.text).join(" ");
  const high = /"=&?d" \( ([^()]+) \)/.exec(text)?.[1];
  if (!high) return true;
  // A wider variable may take the half first.
  const copies = [...text.matchAll(/(\w+) = ([^;]+) ;/g)].flatMap(([, name = "", value = ""]) =>
    value.replace(/( \))+$/, "").endsWith(high) ? name : [],
  );
  const shifted = [...text.matchAll(/(?: \))* <<=? /g)].map(({ index }) => text.slice(0, index));
  const isHigh = (before: string): boolean => [high, ...copies].some((name) => before.endsWith(` ${name}`));
  return shifted.length > 0 && shifted.every(isHigh);
}

/** Whether the code reads the time stamp counter, joins its halves, and does nothing more. */
function onlyReadsCounter(code: readonly Token[], own: FunctionDeclaration, project: Project): boolean {
  const isHarmless = ({ kind, text }: Token, index: number): boolean => {
    if (text.startsWith('"')) return !/fence|cpuid/.test(text) && (own.name === "__rdtscp" || !text.includes("rdtscp"));
    if (kind !== "word") return JOINING.test(text) || code[index - 1]?.text === "[";
    return !isCallAt(code, index, project) || text.startsWith("__builtin_ia32_rdtsc");
  };
  return (
    isUnsigned64(own.returnType, project) &&
    code.some(({ text }) => WHOLE_COUNTER.test(text)) &&
    code.every(isHarmless) &&
    putsHighHalfOnTop(code)
  );
}

/** The first word of each instruction in the code's `asm` statements. */
function mnemonicsIn(code: readonly Token[]): string[] {
  return code.flatMap(({ text }, index) => {
    if (!/^_*asm_*$/.test(text)) return [];
    const rest = code.slice(index);
    const template = rest.slice(
      0,
      rest.findIndex((each) => /^(?:::?|\))$/.test(each.text)),
    );
    const lines = template.flatMap((each) => (each.text.startsWith('"') ? each.text.slice(1, -1) : [])).join("");
    return lines.split(/;|\\n/).flatMap((line) => /[\w.]+/.exec(line.replaceAll("\\t", " "))?.[0] ?? []);
  });
}

/** Whether the code runs the intrinsic's own instruction, and neither computes nor calls anything else. */
function onlyRunsInstruction(code: readonly Token[], name: string, project: Project): boolean {
  const own = new RegExp(`^(?:__builtin_(?:ia32_)?|__(?:get_)?)?(?:${spellingOf(name)})$`);
  const calls = code.filter((_, index) => isCallAt(code, index, project));
  const steps = [...mnemonicsIn(code), ...calls.map(({ text }) => text)];
  const isPlain = ({ kind, text }: Token, index: number): boolean => {
    if (kind === "word") return !/^(?:if|for|while|switch|sizeof)$/.test(text);
    // The subscripts of the result, and the subleaf.
    if (kind === "number" && name.startsWith("__cpuid")) return text === "0" || code[index - 1]?.text === "[";
    const isMask = text === "&" && /^[\w\]]/.test(code[index - 1]?.text ?? "");
    return text.startsWith('"') || (name === "_xgetbv" ? JOINING.test(text) : WITHOUT_ARITHMETIC.test(text) && !isMask);
  };
  // A prefetch changes no value, however it picks its hint.
  return steps.length > 0 && steps.every((step) => own.test(step)) && (name === "_mm_prefetch" || code.every(isPlain));
}

/** Whether the project's function may be a stand-in that does something else than the intrinsic, in some build. */
export function mayDiffer({ file, start }: Place, name: string, project: Project): boolean {
  const own = file.functionAt(start);
  const body = own?.body;
  if (!own || !body) return false;
  // Names with a leading underscore tell the processor or the compiler, and are no option of the build.
  const hasOption = file
    .directivesIn(body)
    .some(({ conditional }) =>
      conditional?.branches.some(({ condition }) => condition && namesIn(condition).some((each) => each[0] !== "_")),
    );
  const isCounter = name.startsWith("__rdtsc");
  const instruction = isCounter ? /rdtsc|0x0f, ?0x31/i : new RegExp(`(?:^|[\\W_])(?:${spellingOf(name)})\\b`);
  const hasInstruction = (branch: Place): boolean =>
    withMacroBodies(file.tokensIn(branch), project).some(({ text }) => instruction.test(text));
  // The alternative to a branch with the instruction is for another processor, where the function stays.
  const isForX86 = (token: Token): boolean =>
    enclosingBranches(file.branchAt(token.start)).every(
      (branch) => contains(branch, body) || hasInstruction(branch) || !branch.conditional.branches.some(hasInstruction),
    );
  const written = file
    .tokensIn(body)
    .filter((token) => token.kind !== "directive" && (!INSTRUCTION.test(name) || isForX86(token)));
  const code = withMacroBodies(written, project);
  const isInstruction = code.some(({ text }) => /^(?:_*asm_*$|__builtin_|__(?:get_)?cpuid)/.test(text));
  return (
    hasOption ||
    (INSTRUCTION.test(name) && !isInstruction) ||
    code.some((word) => reachesOut(word, own, project)) ||
    (isCounter
      ? !onlyReadsCounter(code, own, project)
      : INSTRUCTION.test(name) && !onlyRunsInstruction(code, name, project))
  );
}
