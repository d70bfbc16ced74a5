import { chooseBranches } from "../../syntax/branch-choice.ts";
import { LIMITS } from "../../syntax/limits.ts";
import type { Place, SourceFile } from "../../syntax/model.ts";
import { endOf } from "../../syntax/place.ts";
import { closingBracket, spell, splitAtCommas } from "../../syntax/tokens.ts";
import { looksLikeMacro } from "../../text/keywords.ts";
import type { MacroDefinition } from "../macro-definition.ts";
import type { Word } from "./code.ts";
import { isLaunchFunction } from "./libraries.ts";
import type { Program } from "./program.ts";

export interface Choice {
  readonly definition: MacroDefinition;
  /** Other definitions may be in force instead. */
  readonly isConditional: boolean;
}

export type ChooseMacro = (name: string) => Choice | undefined;

const weight = ({ directive: { text } }: MacroDefinition): number => (/<<\s*<|Launch/.test(text) ? 1e9 : text.length);

/** Picks the definition that the device pass has in a file. Of several, the one that does most. */
export function macroChooser(project: Program, file: SourceFile): ChooseMacro {
  const view = project.view({ compiler: project.target, side: "device" }, endOf(file));
  const choices = new Map<string, Choice | undefined>();
  return (name) => {
    if (!choices.has(name)) {
      const live = view.definitionsOf(name).sort((a, b) => weight(b) - weight(a));
      choices.set(
        name,
        live[0] && {
          definition: live[0],
          isConditional: new Set(live.map(({ directive }) => spell(directive.tokens))).size > 1,
        },
      );
    }
    return choices.get(name);
  };
}

function restricted(word: Word, isConditional = false, isHostOnly = false): Word {
  const { kind, text, start, end, file, use } = word;
  return {
    kind,
    text,
    start,
    end,
    file,
    use,
    isConditional: isConditional || word.isConditional,
    isHostOnly: isHostOnly || word.isHostOnly,
  };
}

/** Macros of Kokkos and libcu++ whose arguments belong to one side, whether or not their definitions are in sight. */
const SIDE_MACRO = /_IF_ON_(?:HOST|DEVICE)$|^NV_IF_(?:ELSE_)?TARGET$|^NV_DISPATCH_TARGET$/;

function bySide(name: string, args: Word[][]): Word[] {
  const block = (words: Word[] = [], isHostOnly: boolean): Word[] => {
    const inside = words[0]?.text === "(" ? words.slice(1, -1) : words;
    const end = words[0] ? [{ ...words[0], kind: "punctuation" as const, text: ";" }] : [];
    return [...inside.map((word) => ({ ...word, isHostOnly })), ...end];
  };
  if (!name.startsWith("NV_")) return block(args[0], name.endsWith("HOST"));
  const isHost = (index: number): boolean => args[index]?.[0]?.text === "NV_IS_HOST";
  if (name === "NV_DISPATCH_TARGET")
    return args.flatMap((words, index) => (index % 2 ? block(words, isHost(index - 1)) : []));
  return [...block(args[1], isHost(0)), ...block(args[2], !isHost(0))];
}

function substitute(definition: MacroDefinition, args: Word[][], use: Place): Word[] {
  const { parameters = [], body } = definition.read();
  const comma: Word = { kind: "punctuation", text: ",", start: use.start, end: use.end, file: use.file };
  const last = parameters.length - 1;
  const rest = args.slice(last + 1).reduce((all, words) => all.concat(comma, words), args[last] ?? []);
  const output: Word[] = [];
  body.forEach((token, index) => {
    if (token.text === "#" || token.text === "##") return;
    const position = parameters.indexOf(token.text);
    const before = body[index - 1]?.text;
    let words: Word[] = [
      { kind: token.kind, text: token.text, start: token.start, end: token.end, file: token.file, use },
    ];
    if (before === "#") words = [{ ...token, use, kind: "string", text: '""' }];
    else if (position >= 0) words = position === last ? rest : (args[position] ?? []);
    const [left, right] = [output.at(-1), words[0]];
    if (before === "##" && left?.kind === "word" && right && right.kind !== "punctuation") {
      output[output.length - 1] = { ...left, text: left.text + right.text };
      words = words.slice(1);
    }
    for (const word of words) output.push(word);
  });
  return output;
}

/** The tokens of a place with the project's macros expanded, except those for attributes and lambda introducers. */
export function expandMacros(place: Place, choose: ChooseMacro): Word[] {
  const { shapes } = place.file;
  const output: Word[] = [];
  const active: string[] = [];
  let budget = 0;

  const expand = (words: readonly Word[]): void => {
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Word;
      const name = word.text;
      const shape = word.kind === "word" ? shapes(name) : undefined;
      const isSided = word.kind === "word" && name.length > 10 && SIDE_MACRO.test(name);
      if (active.length === 0) budget = LIMITS.macroTokens;
      const expands =
        shape && shape.role !== "specifier" && shape.role !== "lambda" && !isLaunchFunction(name) && budget > 0;
      const choice = expands && !isSided && !active.includes(name) ? choose(name) : undefined;
      const takesArguments = isSided || choice?.definition.read().parameters !== undefined;
      const close = takesArguments && words[index + 1]?.text === "(" ? closingBracket(words, index + 1) : index;
      if ((!choice && !isSided) || (takesArguments && close <= index) || active.length >= LIMITS.macroDepth) {
        // Whoever is out of sight may drop a macro's arguments.
        const isForeign = !shape && words[index + 1]?.text === "(" && /ASSERT|DEBUG|LOG|TRACE/.test(name);
        const end = isForeign && looksLikeMacro(name) && !active.includes(name) ? closingBracket(words, index + 1) : -1;
        output.push(word);
        if (end < 0) continue;
        active.push(name);
        expand(words.slice(index + 1, end + 1).map((each) => restricted(each, true, false)));
        active.pop();
        index = end;
        continue;
      }
      const args = splitAtCommas(words.slice(index + 2, close), { angles: false });
      let expansion = choice ? substitute(choice.definition, args, word.use ?? word) : bySide(name, args);
      const isConditional = choice?.isConditional || word.isConditional;
      if (isConditional || word.isHostOnly)
        expansion = expansion.map((each) => restricted(each, isConditional, word.isHostOnly));
      budget -= Math.max(expansion.length - (close - index), 1);
      // An argument may use the macro again: only its own text must not.
      const isNested = args.some((words) => words.some(({ text }) => text === name));
      active.push(isNested && !choice?.definition.body.some(({ text }) => text === name) ? "" : name);
      expand(expansion);
      active.pop();
      index = close;
    }
  };

  const tokens = place.file.tokensIn(place);
  const hasDirectives = tokens.some(({ kind }) => kind === "directive");
  expand(hasDirectives ? chooseBranches(tokens).tokens.filter(({ kind }) => kind !== "directive") : tokens);
  return output;
}
