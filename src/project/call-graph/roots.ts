import type { FunctionDeclaration } from "../../syntax/function-declaration.ts";
import type { SourceFile } from "../../syntax/source-file.ts";
import type { Project } from "../project.ts";
import { launchWords, type Offloading } from "./libraries.ts";
import { memo } from "./memo.ts";

const CHEVRONS = /<<\s*</;
const WORD = /[A-Za-z_]\w*/g;
const MAY_HOLD_LAMBDA = /(?:[(,={?:;]|return)\s*\[[^\];]*\][\s\w]*[({<]|LAMBDA/;

const wordsByFile = new WeakMap<SourceFile, ReadonlyMap<string, readonly FunctionDeclaration[]>>();

const bodyText = ({ file, outline: { body } }: FunctionDeclaration): string =>
  body ? file.text.slice(body.start, body.end) : "";

/** For each word, the functions whose bodies hold it. A launch counts as the word `<<<`. */
function mentionsIn(file: SourceFile): ReadonlyMap<string, readonly FunctionDeclaration[]> {
  return memo(wordsByFile, file, () => {
    const mentions = new Map<string, FunctionDeclaration[]>();
    for (const declaration of file.functions) {
      const text = bodyText(declaration);
      for (const word of [...(text.match(WORD) ?? []), ...(CHEVRONS.test(text) ? ["<<<"] : [])]) {
        const users = mentions.get(word);
        if (!users) mentions.set(word, [declaration]);
        else if (users.at(-1) !== declaration) users.push(declaration);
      }
    }
    return mentions;
  });
}

const isGeneric = (declaration: FunctionDeclaration): boolean =>
  declaration.templateParameters.length > 0 ||
  declaration.outline.words.includes("auto") ||
  declaration.parameters.some(({ type }) => type.some(({ text }) => text === "auto"));

/**
 * The functions in which a lambda or an object may set out for the device, found by words alone: those that launch,
 * and those that name a template that leads to a launch. No other host code is read.
 */
export function launchingFunctions(project: Project, offloading: Offloading): FunctionDeclaration[] {
  const { macros, files, declarations } = project;
  const mentions = new Map<string, (readonly FunctionDeclaration[])[]>();
  for (const file of files) for (const [word, users] of mentionsIn(file)) memo(mentions, word, () => []).push(users);
  const launchMacros = [...macros.names].filter((name) =>
    macros.definitionsOf(name).some(({ directive }) => CHEVRONS.test(directive.text)),
  );
  const direct = new Set(["<<<", ...launchMacros, ...launchWords(offloading)]);
  const words = new Set(direct);
  const found = new Set<FunctionDeclaration>();
  for (const word of words) {
    for (const macro of macros.usersOfWord(word)) words.add(macro);
    for (const user of mentions.get(word)?.flat() ?? []) {
      if (found.has(user)) continue;
      found.add(user);
      if (isGeneric(user)) words.add(user.name === "operator()" ? (user.owners.at(-1)?.name ?? "") : user.name);
    }
  }
  const functors = new Set(declarations.functionsNamed("operator()").map(({ owners }) => owners.at(-1)?.name));
  const brings = (word: string): boolean =>
    functors.has(word) || (macros.definitionsOf(word).length > 0 && words.has(word));
  return [...found].filter((each) => {
    const text = bodyText(each);
    return !isGeneric(each) || CHEVRONS.test(text) || MAY_HOLD_LAMBDA.test(text) || text.match(WORD)?.some(brings);
  });
}

/** The definitions that are device code by their own attributes, and the host functions that may hold such a lambda. */
export function markedFunctions(project: Project): Record<"kernels" | "device" | "holders", FunctionDeclaration[]> {
  const { spaces, macros, files, target } = project;
  const marked = {
    kernels: [] as FunctionDeclaration[],
    device: [] as FunctionDeclaration[],
    holders: [] as FunctionDeclaration[],
  };
  const external = macros.expandingTo(["SYCL_EXTERNAL"]);
  for (const file of files) {
    for (const declaration of file.functions) {
      const { words } = declaration.outline;
      if (target === "sycl") {
        if (words.some((word) => external.has(word))) marked.device.push(declaration);
      } else if (words.some((word) => macros.gpuSpecifiers.has(word))) {
        const { space, isActive, isCertain } = spaces.of(declaration);
        if (isActive && space === "kernel") marked.kernels.push(declaration);
        else if (isActive && isCertain && space === "device") marked.device.push(declaration);
      }
    }
    if (target === "sycl") continue;
    const holders = [...mentionsIn(file)].flatMap(([word, users]) => (macros.gpuSpecifiers.has(word) ? users : []));
    marked.holders.push(...new Set(holders.filter((each) => MAY_HOLD_LAMBDA.test(bodyText(each)))));
  }
  return marked;
}
