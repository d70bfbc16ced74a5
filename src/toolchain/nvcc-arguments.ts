import { UserError } from "../user-error.ts";
import { NVCC_OPTIONS, type NvccOption } from "./nvcc-options.ts";
import { lacksValue } from "./options.ts";

/** One option with its values, an input file, or a word that nvcc forwards to the host compiler. */
export type NvccArgument =
  | { kind: "option"; option: NvccOption; values: string[]; words: string[] }
  | { kind: "input" | "forwarded"; words: [string, ...string[]] };

const BY_SPELLING = new Map(
  NVCC_OPTIONS.flatMap((option) => [`--${option.long}`, `-${option.short}`].map((name) => [name, option] as const)),
);

// Only one-letter options may touch their value. The patterns tell them from the host's -march, -export-dynamic, ….
const ATTACHED = /^(-[IDULl])(.+)$|^(-[Omt])(\d+)$|^(-o)(.+\.\w+)$|^(-isystem)(.+)$|^(-x)(cu|c|c\+\+)$/s;

export function parseNvccArguments(args: readonly string[]): NvccArgument[] {
  const parsed: NvccArgument[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] as string;
    const [option, attached] = findOption(word);
    if (!option || isHostWerror(option, attached ?? args[index + 1])) {
      const value = lacksValue([word]) ? args.slice(++index, index + 1) : [];
      parsed.push({ kind: word.startsWith("-") ? "forwarded" : "input", words: [word, ...value] });
    } else if (option.takes === "nothing") {
      parsed.push({ kind: "option", option, values: [""], words: [word] });
    } else {
      const value = attached ?? args[++index];
      if (value === undefined) throw new UserError(`nvcc's ${word} needs a value`);
      const values = option.takes === "list" ? splitList(value) : [value];
      parsed.push({ kind: "option", option, values, words: attached === undefined ? [word, value] : [word] });
    }
  }
  return parsed;
}

function findOption(word: string): [NvccOption | undefined, string | undefined] {
  const [, name = word, assigned] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
  if (BY_SPELLING.has(name)) return [BY_SPELLING.get(name), assigned];
  const [letter = "", attached] = ATTACHED.exec(word)?.slice(1).filter(Boolean) ?? [];
  return [BY_SPELLING.get(letter), attached];
}

const NVCC_WARNING = /^(all-warnings|cross-execution|default-stream|deprecated-decl|ext-lambda|missing-launch|reorder)/;

/** Wrappers such as Kokkos's pass the host compiler's `-Werror` and `-Werror=format` along. */
function isHostWerror(option: NvccOption, value = ""): boolean {
  return option.long === "Werror" && !NVCC_WARNING.test(value);
}

/** nvcc splits at commas, unless they are quoted or escaped. */
function splitList(value: string): string[] {
  return (value.match(/(?:\\,|"[^"]*"|[^,])+/g) ?? []).map((item) => item.replaceAll("\\,", ","));
}

const WRITES_FILES =
  /^(?:cuda|cubin|fatbin|ptx|optix-ir|preprocess|compile|device-[cw]|link|lib|run|output-.*|keep|keep-dir|save-temps|objdir-as-tempdir|time)$/;

/** The options of a compile command, less its phase, its outputs and those whose long names match. */
export function nvccFlagsWithout(args: readonly string[], unwanted: RegExp): string[] {
  return parseNvccArguments(args).flatMap((argument) => {
    if (argument.kind !== "option") return argument.kind === "input" ? [] : argument.words;
    const { long } = argument.option;
    if (long === "device-c") return ["-rdc=true"];
    return WRITES_FILES.test(long) || unwanted.test(long) ? [] : argument.words;
  });
}
