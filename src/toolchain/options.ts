/** One option of clang or g++ with its value, or an input. A value such as ptxas's `-v` is never an option itself. */
export type Option = readonly [string, ...string[]];

const TAKES_VALUE =
  /^(-X(clang|linker|assembler|preprocessor|analyzer|arch_.+|cuda-.+|offload-.+|openmp-target.*|sycl-.+)|-mllvm|-[DUIoxLlBTuz]|-M[FTQJ]|-include(-pch)?|-i(macros|system|quote|dirafter|sysroot|prefix|withprefix(before)?|vfsoverlay)|-(stdlib\+\+|cxx)-isystem|-target|-arch|--(param|sysroot|config)|--?serialize-diagnostics)$/;

export function optionsIn(words: readonly string[]): Option[] {
  const options: Option[] = [];
  for (let index = 0; index < words.length; ) {
    const start = index++;
    if (TAKES_VALUE.test(words[start] as string)) index++;
    // The value of an option for the front end has an -Xclang of its own.
    if (words[start] === "-Xclang" && words[index] === "-Xclang" && TAKES_VALUE.test(words[start + 1] ?? ""))
      index += 2;
    options.push(words.slice(start, index) as unknown as Option);
  }
  return options;
}

/** The value of `-NAME value` or `-NAMEvalue`, if the option is that one. */
export function valueIn([first, second]: Option, name: string): string | undefined {
  if (first === name) return second;
  return first.startsWith(name) ? first.slice(name.length) : undefined;
}

export function definesMacro(words: readonly string[], macro: string): boolean {
  return optionsIn(words).some((option) => /^\w+/.exec(valueIn(option, "-D") ?? "")?.[0] === macro);
}

export function withoutOptions(words: readonly string[], isUnwanted: (option: Option) => boolean): string[] {
  return optionsIn(words)
    .filter((option) => !isUnwanted(option))
    .flat();
}

/** Whether the last word is an option whose value is still to come. */
export const lacksValue = (words: readonly string[]): boolean => optionsIn([...words, ""]).at(-1)?.length !== 1;
