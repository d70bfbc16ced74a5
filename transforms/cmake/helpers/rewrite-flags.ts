// Writes a command's arguments with clang's flags in place of nvcc's.
import { clangFlagsFor, type Place, textOf } from "../../../src/unstable.ts";
import { type FlagSite, variablesIn } from "./flag-flow.ts";
import type { Argument } from "./grammar.ts";

export interface Rewriting {
  /** The whole command. */
  readonly text: string;
  /** Flags that clang has nothing for, each with the way out. */
  readonly lost: readonly { readonly flag: string; readonly why: string }[];
  /** Options whose value is a variable, and which clang spells otherwise for each value. */
  readonly undecided: readonly string[];
  /** The variables that hold a GPU's whole name, which clang gets as it is. */
  readonly gpuVariables: readonly string[];
  /** nvcc's options inside a `$<IF:…>`, whose commas leave no room for clang's. */
  readonly unread: readonly string[];
  /** nvcc's options that stand under another condition than their value. */
  readonly parted: readonly string[];
  /** The last option, if another command holds its value. */
  readonly dangling: string | undefined;
  /** Options that the C++ compiler may get and take, in a string where no twin can be kept from it. */
  readonly shared: readonly string[];
  /** nvcc's options that are replaced, each with its value. */
  readonly replaced: readonly string[];
}

interface Word extends Place {
  readonly text: string;
  readonly argument: Argument;
  /** It stands inside a generator expression. */
  readonly isNested: boolean;
  /** The openings of the generator expressions around it. */
  readonly conditions: string;
  /** Some generator expression around it holds for the CUDA language alone. */
  readonly isForCuda: boolean;
}

/** nvcc's options that g++ or Apple's clang has too. */
const FOR_HOST_COMPILERS =
  /^(?:-pg|-time|-E|-O\d|-[DUILl] ?\S*,\S*|--verbose|--debug|--profile|--optimize=\d|--(?:un)?define-macro=\S+|--std=\S+|-G \d{1,4}|-e \w+|-arch (?:arm\w+|x86_64\w*|i386))(?: |$)/;
/** g++ takes these for its own `-d`, `-e`, `-l` or `-u` with a value, as it does `-lineinfo`. It refuses their twins. */
const PASSES_HOST_COMPILERS = /^-[delu]\w/;
const FOR_CUDA = "$<$<COMPILE_LANGUAGE:CUDA>:";
const NAMES_COMPILER = /COMPILE_LANG_AND_ID|CUDA_COMPILER_ID/;
export const APPROXIMATE_SQRT = "-mllvm=-nvptx-prec-sqrtf32=0";
/** The variable whose flag takes back the exact roots of the defaults. It is empty for a clang that has neither. */
export const UNDO_EXACT_SQRT = "CLANGIFY_CUDA_FAST_SQRT";
const NAMES_GPU = /^--?(?:arch|gencode|gpu-architecture|generate-code)\b/;
/** A generator expression's opening or end, a separator, or a word. Variables are opaque. */
const PIECE =
  /\$<IF:(?:[^<>]|<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>)*>|\$<(?:\$<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>|\$\{\w+\}|[01]|BUILD_INTERFACE):|[>;]|\s+|\\\r?\n|SHELL:|(?:\\"(?:\\[^"]|[^"\\])*\\"|"(?:\\.|[^"\\])*"|'[^';<>]*'|\$<(?!\$)[^<>]*>|\\.|(?!\$<\$)[^\s;>\\])+/g;

/** Whether the opening of a generator expression asks for CUDA, and not under an `OR` or a `NOT`. */
function demandsCuda(test: string): boolean {
  const around: string[] = [];
  for (const [mark] of test.matchAll(/\$<COMPILE_LANGUAGE:CUDA>|\$<(?:\w+:)?|>/g)) {
    if (mark === ">") around.pop();
    else if (!mark.endsWith(">")) around.push(mark);
    else if (around.every((opening) => /^\$<(?:AND:|BOOL:)?$/.test(opening))) return true;
  }
  return false;
}

/** The words outside the generator expressions that name a compiler or another language. */
export function wordsOf(args: readonly Argument[]): Word[] {
  const open: string[] = [];
  return args.flatMap((argument) => {
    const start = argument.start + (argument.end - argument.start - argument.text.length) / 2;
    return [...argument.text.matchAll(PIECE)].flatMap(({ 0: text, index }) => {
      if (text.startsWith("$<") && text.endsWith(":")) open.push(text);
      else if (text === ">") open.pop();
      else if (!/^(?:\s|;|\\\r?\n|SHELL:$)/.test(text)) {
        const isForOthers = open.some(
          (test) => NAMES_COMPILER.test(test) || /^\$<\$<COMPILE_LANGUAGE:(?![^>]*CUDA)/.test(test),
        );
        const place = argument.file.place({ start: start + index, end: start + index + text.length });
        const isForCuda = open.some(demandsCuda);
        return isForOthers
          ? []
          : [{ ...place, text, argument, isNested: open.length > 0, conditions: open.join(""), isForCuda }];
      }
      return [];
    });
  });
}

/** They bring a library to the link, where clang ignores `-Xarch_host`. It does not instrument device code for them. */
const INSTRUMENTS = /^(?:--coverage|-fprofile-arcs|-fsanitize=.*)$/;

const forLinkToo = (flags: readonly string[]): string[] =>
  flags.filter((flag, index) => flag !== "-Xarch_host" || !INSTRUMENTS.test(flags[index + 1] ?? ""));

function spelled(
  flags: readonly string[],
  { argument, isNested }: Word,
  { form, isValue, isInExpression }: FlagSite,
): string {
  const line = flags.join(" ");
  const isQuoted = argument.form !== "unquoted" || isValue;
  if (flags.length < 2) return line;
  if (form === "string") return isQuoted ? line : `"${line}"`;
  if (form === "list") return flags.join(isQuoted ? ";" : " ");
  if (argument.text.includes("SHELL:")) return line;
  // A bare space would cut a generator expression in two.
  const mayBeList = !isInExpression && (isQuoted || !isNested);
  if (mayBeList && flags.every((flag) => /^-[^X]/.test(flag) && !(isNested && flag.includes(","))))
    return flags.join(isQuoted ? ";" : " ");
  // CMake would drop the second -Xarch_device of a list.
  const group = `SHELL:${isNested ? line.replaceAll(",", "$<COMMA>") : line}`;
  if (isQuoted) return group;
  return isNested ? group.replaceAll(" ", "\\ ") : `"${group}"`;
}

/** As one option that only CUDA sources get. */
function spelledForCuda(flags: readonly string[], { argument, isNested }: Word, { isValue }: FlagSite): string {
  const group = `${FOR_CUDA}SHELL:${flags.join(" ").replaceAll(",", "$<COMMA>")}>`;
  if (argument.form !== "unquoted" || isValue) return group;
  return isNested ? group.replaceAll(" ", "\\ ") : `"${group}"`;
}

/** The GPUs that clang's flags name, each without its `sm_`. */
export const gpusIn = (flags: string): string[] => [
  ...new Set([...flags.matchAll(/--offload-arch=(?:sm_)?([^\s";)>]+)/g)].map(([, gpu]) => gpu as string)),
];

/** For each word, the variable that holds a GPU's whole name, as in `-arch=${GPU}`. Beside `-code` it names no GPU. */
function gpuVariablesIn(words: readonly Word[], isForCuda = false): (string | undefined)[] {
  if (words.some(({ text }) => /^(?:-code|--gpu-code)\b/.test(text))) return [];
  return words.map((word, index) => {
    // Apple's compilers have an -arch with a separate value too.
    const previous = isForCuda || word.isForCuda ? words[index - 1]?.text : undefined;
    const [, option = previous, variable] = /^(?:([\w-]+)=)?(\$\{\w+\})$/.exec(word.text) ?? [];
    return option === "-arch" || option === "--gpu-architecture" ? variable : undefined;
  });
}

const MASK = /97\d{3}/g;
/** A number that looks like a mask is masked too, and so comes back as it was. */
const OPAQUE = /\$\{[^{}]*\}|\$<[^<>]*>|97\d{3}/g;
/** The values on which the translations of nvcc's switches turn. */
const SWITCH_VALUES = ["true", "false", "per-thread"];

/** Whether the option's translation does more with a variable's value than to pass it on. */
function turnsOnValue(
  option: readonly string[],
  { flags, lost }: { flags: readonly string[]; lost: readonly unknown[] },
): boolean {
  if (
    lost.length > 0 ||
    !option
      .join(" ")
      .match(MASK)
      ?.some((mask) => !flags.join(" ").includes(mask))
  )
    return false;
  const flagsFor = (value: string): string =>
    clangFlagsFor(option.map((word) => word.replace(MASK, value)))
      .flatMap((each) => each.flags)
      .join(" ");
  return SWITCH_VALUES.some((value) => flagsFor(value) !== flags.join(" "));
}

/** The options among the words that clang spells otherwise. */
function changesIn(
  words: readonly string[],
  isForCuda: (index: number) => boolean = () => false,
): ReturnType<typeof clangFlagsFor> {
  return clangFlagsFor(words).filter(
    ({ flags, start, end }) =>
      flags.join("") !== words.slice(start, end).join("") &&
      (isForCuda(start) || !FOR_HOST_COMPILERS.test(words.slice(start, end + 1).join(" "))),
  );
}

/** The options that clang spells otherwise, at any depth of the texts that name no compiler. */
export function nvccOptionsIn(texts: readonly string[]): string[] {
  const words = texts.flatMap((text) =>
    NAMES_COMPILER.test(text) ? [] : text.split(/[\s,;<>]+|(?:SHELL|LINK|BUILD_INTERFACE|(?<=>)):/),
  );
  return changesIn(words).map(({ start }) => words[start] as string);
}

const optionsInChoice = ({ text }: Word): string[] => (text.includes("$<IF:") ? nvccOptionsIn([text]) : []);

/** The arguments that hold a part of one expression such as `$<IF:…>`, whose commas then cling to their words. */
function inSplitExpression(args: readonly Argument[]): Set<Argument> {
  const open: string[] = [];
  const isInside = (): boolean => open.some((opening) => opening !== "$<" && opening !== "$<BUILD_INTERFACE:");
  return new Set(
    args.filter(({ text }) => {
      const startsInside = isInside();
      for (const [mark] of text.matchAll(/\$<(?:[A-Z_]+:)?|>/g)) {
        if (mark === ">") open.pop();
        else open.push(mark);
      }
      return startsInside || isInside();
    }),
  );
}

/** Without the space before it, unless that ends a comment. */
function withoutGap(before: string): string {
  const trimmed = before.trimEnd();
  return /#.*$/.test(trimmed) ? before : trimmed;
}

/** `undefined` if clang takes the command as it is. */
export function forClang(site: FlagSite): Rewriting | undefined {
  const { command, args, isForCuda, isValue, isLinked, reachesDeviceLink } = site;
  const words = wordsOf(args);
  // A number keeps `compute_${ARCH}` an architecture while it is translated.
  const variables = [...new Set(words.flatMap(({ text }) => text.match(OPAQUE) ?? []))];
  const maskOf = (variable: string): string => `${97_000 + variables.indexOf(variable)}`;
  const gpuVariables = gpuVariablesIn(words, isForCuda);
  const masked = words.map(({ text }, index) =>
    text
      .replace(OPAQUE, (variable) => (gpuVariables[index] ? "sm_" : "") + maskOf(variable))
      .replace(/(?<=^|^-[^D][\w-]*=)'([^']*)'$/, "$1")
      .replace(/\\?"/g, (quote) => (text.startsWith("-D") ? quote : ""))
      .replace(/\\;/g, ";"),
  );
  const unmasked = (flag: string): string =>
    flag.replace(/(sm_)?(97\d{3})/g, (_, prefix: string | undefined, number: string) => {
      const variable = variables[Number(number) - 97_000] ?? number;
      return gpuVariables.includes(variable) ? variable : (prefix ?? "") + variable;
    });

  const isWordForCuda = (index: number): boolean => Boolean(isForCuda || words[index]?.isForCuda);
  const changes = changesIn(masked, isWordForCuda);
  const lacksValue = changesIn([...masked, "1"], isWordForCuda).some(({ end }) => end > masked.length);
  const options = changes.map(({ start }) => words[start] as Word);
  const split = inSplitExpression(args);
  const unread = [
    ...words.flatMap(optionsInChoice),
    ...nvccOptionsIn([...split].map(({ text }) => text)),
    ...options.filter((word) => split.has(word.argument)).map((word) => word.text),
  ];
  if (changes.length + unread.length === 0 && !lacksValue) return undefined;
  const exposed = isForCuda ? [] : options.filter((word) => !word.isForCuda);
  // Beside an option that g++ refuses, none can be reaching it.
  const shared = exposed.every(({ text }) => PASSES_HOST_COMPILERS.test(text)) ? exposed : [];
  const canPart = (word: Word): boolean => site.form === "options" && !word.argument.text.includes("SHELL:");
  let text = textOf(command);
  for (const { flags, start, end } of changes.toReversed())
    for (let index = end - 1; index >= start; index--) {
      const word = words[index] as Word;
      const undo = flags.includes(APPROXIMATE_SQRT) ? [`\${${UNDO_EXACT_SQRT}}`] : [];
      // CMake gives that flag to the sources of a separable target itself.
      const kept = reachesDeviceLink ? flags.filter((flag) => flag !== "-fgpu-rdc") : flags;
      const own = isLinked ? forLinkToo(kept) : kept;
      const spell = own.length > 0 && shared.includes(word) ? spelledForCuda : spelled;
      const written = index === start ? spell([...own.map(unmasked), ...undo], word, site) : "";
      const isWhole = word.text === word.argument.text && written === "" && !isValue;
      const span = isWhole ? word.argument : word;
      const [before, after] = [text.slice(0, span.start - command.start), text.slice(span.end - command.start)];
      text = written
        ? before + written + after
        : /[ \t;]$/.test(before) && (isWhole || word.start > word.argument.start)
          ? (isWhole ? withoutGap(before) : before.replace(/(?:[ \t]+|;)$/, "")) + after
          : before + after.replace(word.end < word.argument.end || !isValue ? /^[ \t;]+/ : /^/, "");
    }
  const [value] = args;
  if (isValue && value?.form === "unquoted") {
    const [start, end] = [value.start - command.start, value.end - command.end];
    text = `${text.slice(0, start)}"${text.slice(start, end)}"${text.slice(end)}`;
  }
  const undecided = changes.flatMap((change) => {
    const option = masked.slice(change.start, change.end);
    const line = option.join(" ");
    const losesGpu = change.lost.length > 0 && NAMES_GPU.test(line);
    return line !== unmasked(line) && (losesGpu || turnsOnValue(option, change)) ? unmasked(line) : [];
  });
  return {
    text,
    undecided,
    gpuVariables: gpuVariables.flatMap((variable) => variablesIn(variable ?? "")),
    unread,
    dangling: lacksValue ? words.at(-1)?.text : undefined,
    parted: changes.flatMap(({ start, end }) => {
      const [option, ...values] = words.slice(start, end);
      return option && values.some(({ conditions }) => conditions !== option.conditions) ? option.text : [];
    }),
    shared: shared.filter((word) => !canPart(word)).map((word) => word.text),
    replaced: changes.map(({ start, end }) => unmasked(masked.slice(start, end).join(" "))),
    lost: changes.flatMap(({ lost }) => lost.map(({ flag, why }) => ({ flag: unmasked(flag), why }))),
  };
}
