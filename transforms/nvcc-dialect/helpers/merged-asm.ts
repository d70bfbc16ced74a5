// The asm statements that clang merges with an equal one, where nvcc runs both.
import { type Project, type SourceFile, skipGroup, type Token, wordSet } from "../../../src/unstable.ts";
import { mayName, withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { mayBeQuoted } from "../../helpers/macro-arguments.ts";
import { expansionsOf } from "../../helpers/macro-uses.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { cursorAt } from "../../helpers/places.ts";
import { type AsmStatement, extendedAsmIn } from "./asm-statements.ts";

const MAY_LACK_VOLATILE = /\b(?:__)?asm(?:__)?[\s\\]*\(/;
const READS_CARRY = /\b(?:addc|subc|madc)\./;
const SETS_CARRY = /\b(?:add|sub|mad)c?(?:\.\w+)*\.cc\b/;
const STARTS_CHAIN = /\b(?:add|sub|mad)(?:\.\w+)*\.cc\b/;
/** Parameters, constants and what is read with `.nc` stay as they are while a kernel runs. */
const READS_MEMORY = /\b(?:atom\.|ldmatrix\.|ld\.(?![\w.:]*\b(?:nc|const|param)\b))[\w.:]*\b[busf]\d+\b/;
const READS_CLOCK = /%(?:clock(?:64|_hi)?|globaltimer(?:_lo|_hi)?)\b/;
/** What ptxas drops again if nothing uses its result. */
const PURE =
  wordSet(`abs add addc and bfe bfi brev clz cnot cvt cvta div fma ld ldmatrix lop3 mad mad24 madc max min mov
  mul mul24 neg not or popc prmt rem selp set setp shf shl shr slct sub subc xor`);
/** ptxas keeps these loads, and their address may be one that the program never reads. */
const ORDERED_LOAD = /\bld\.[\w.:]*\b(?:volatile|relaxed|acquire)\b/;
/** The modifiers that every GPU takes. Others, such as `.bf16`, `.relu` and `.L2::128B`, came with newer ones. */
const OLD_MODIFIER =
  /^(?:[bsu](?:8|16|32|64)|f32|f64|pred|v[24]|weak|global|shared|local|const|param|to|nc|c[acgsv]|lu|cc|hi|lo|wide|sat|ftz|r[nzmp]i?|approx|full|(?:eq|ne|[lg][te])u?|[lh]s|num|nan|and|or|xor|[lr]|clamp|wrap|f4e|b4e|rc8|rc16|ec[lr])$|\?/;
/** The special registers that came with sm_80 and sm_90. */
const NEWER_REGISTER = /%(?:n?cluster|is_explicit_cluster|(?:aggr|reserved)_smem)/;

/** `unknown` stands for each macro or parameter whose text is out of sight. */
const instructionsOf = (template: readonly Token[], project: Project, unknown = ""): string =>
  withMacroBodies(template, project)
    .map(({ kind, text }) => {
      if (kind === "string") return text.replace(/^R"\w*\(|\)\w*"$|^"|"$/g, "").replace(/\\(?:[nt]|\r?\n)/g, " ");
      return kind === "word" && project.macros.definitionsOf(text).length === 0 ? unknown : "";
    })
    .join("");

/** A chain that starts in the statement and whose last instruction sets no carry needs nothing from outside. */
function sharesCarry(instructions: string): boolean {
  const chain = instructions.split(";").filter((each) => READS_CARRY.test(each) || SETS_CARRY.test(each));
  return chain.length > 0 && (!STARTS_CHAIN.test(chain[0] as string) || SETS_CARRY.test(chain.at(-1) as string));
}

function hiddenState(instructions: string): string | undefined {
  if (sharesCarry(instructions)) return "the carry flag";
  if (READS_CLOCK.test(instructions)) return "a clock";
  return READS_MEMORY.test(instructions) ? "memory" : undefined;
}

/** What the instructions read that some use of the statement's macro passes to it. */
function passedState({ keyword, template }: AsmStatement, project: Project): string | undefined {
  if (!instructionsOf(template, project, "\0").includes("\0") || !keyword.file.directiveAt(keyword.start))
    return undefined;
  return expansionsOf(keyword, project)
    .flatMap((use) => cursorAt(use) ?? [])
    .map(({ tokens, index }) =>
      tokens.slice(index, tokens[index + 1]?.text === "(" ? skipGroup(tokens, index + 1) : index + 1),
    )
    .flatMap((call) => withMacroBodies(call, project).filter(({ kind }) => kind === "string"))
    .map((text) => hiddenState(instructionsOf([text], project)))
    .find(Boolean);
}

/** One that has no output is volatile already, and one that clobbers memory is not merged either. */
const mayBeMerged = ({ isPlain, operands }: AsmStatement): boolean =>
  isPlain &&
  operands[0]?.text === ":" &&
  !/^::?$/.test(operands[1]?.text ?? ":") &&
  !operands.some(({ text }) => text === '"memory"');

/** The name and the modifiers of each instruction. */
function opcodesOf(instructions: string): string[][] {
  const statements = instructions.replace(/\/\*.*?\*\//g, "").split(";");
  // After any braces and predicate. A declaration starts with a dot.
  const opcodes = statements.flatMap((each) => /^[\s{}]*(?:@\S+\s+)?([^\s.{}][^\s{}%]*)/.exec(each)?.[1] ?? []);
  return opcodes.map((each) => each.split("."));
}

const mayHaveEffect = (instructions: string): boolean =>
  !opcodesOf(instructions).every(([name = ""]) => PURE.has(name)) || ORDERED_LOAD.test(instructions);

/** Every GPU converts a half, but not every one computes with it, or loads 32 bytes at once. */
const needsNewerGpu = ([name, ...modifiers]: readonly string[]): boolean =>
  name === "ldmatrix" ||
  /\bv4\b.*64/.test(modifiers.join()) ||
  !modifiers.every((each) => OLD_MODIFIER.test(each) || (name === "cvt" && each === "f16"));

/** Whether each output is a local variable that nothing reads. */
function isUnused({ keyword, operands }: AsmStatement, project: Project): boolean {
  const owner = keyword.file.functionAt(keyword.start);
  const isOutput = (_: Token, at: number, all: readonly Token[]): boolean => /^"[=+]/.test(all[at - 2]?.text ?? "");
  const isUnread = (name: Token): boolean => {
    const [local, another] = localsFor(name);
    if (!owner || !local || another || local.type.some(({ text }) => text.startsWith("&"))) return false;
    const isRead = ({ start }: Token, at: number, all: readonly Token[]): boolean =>
      start !== local.name.start && !(/^"=/.test(all[at - 2]?.text ?? "") && all[at + 1]?.text === ")");
    return (
      operands[operands.indexOf(name) + 1]?.text === ")" &&
      !mayName(owner.file.tokensIn(owner).filter(isRead), name.text, project)
    );
  };
  const outputs = operands.filter(isOutput);
  return outputs.length > 0 && outputs.every(isUnread);
}

interface Objection {
  readonly reason: string;
  readonly help: string;
}

/** nvcc drops a statement whose result is unused, and clang keeps it with `volatile`. */
function objectionTo(statement: AsmStatement, project: Project): Objection | undefined {
  const { keyword, template } = statement;
  const instructions = instructionsOf(template, project, "?");
  const cursors = [keyword, ...expansionsOf(keyword, project)].flatMap((each) => cursorAt(each) ?? []);
  if (cursors.some((cursor) => mayBeQuoted(cursor, project)))
    return { reason: "quoted", help: "A macro may turn this code into a string. Write asm volatile." };
  if (mayHaveEffect(instructions))
    return {
      reason: "side-effect",
      help: "Write asm volatile. It then also runs where its result is unused, and nvcc has dropped it so far.",
    };
  if (SETS_CARRY.test(instructions) && isUnused(statement, project))
    return {
      reason: "unused-result",
      help: "Nothing reads its result, so nvcc drops it. Write asm volatile if the next statement should get its carry.",
    };
  const isNewer = opcodesOf(instructions).some(needsNewerGpu) || NEWER_REGISTER.test(instructions);
  if (!isNewer || isUnderPassTest(keyword.file.branchAt(keyword.start), project)) return undefined;
  return {
    reason: "older-gpu",
    help: "Write asm volatile. If you build for GPUs that lack the instruction, put it under a test of __CUDA_ARCH__.",
  };
}

interface MergedAsm {
  readonly keyword: Token;
  /** What it reads that its operands do not show. */
  readonly state: string;
  /** Why it cannot become `volatile`. */
  readonly objection: Objection | undefined;
}

export function mergedAsmIn(source: SourceFile, project: Project): MergedAsm[] {
  if (!MAY_LACK_VOLATILE.test(source.code)) return [];
  return extendedAsmIn(source)
    .filter(mayBeMerged)
    .flatMap((statement) => {
      const { keyword, template } = statement;
      const state = hiddenState(instructionsOf(template, project)) ?? passedState(statement, project);
      if (!state || project.macros.definitionsOf(keyword.text).length > 0) return [];
      return { keyword, state, objection: objectionTo(statement, project) };
    });
}
