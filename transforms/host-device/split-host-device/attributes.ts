import {
  type Condition,
  closingBracket,
  joinConditions,
  type Lexeme,
  lexFragment,
  type MacroDefinition,
  type PassView,
  type Place,
  type Project,
  type Side,
  spell,
  withOwnSpace,
} from "../../../src/unstable.ts";
import type { Replacement } from "./specialise.ts";

/** Turns `__host__ __device__`, however the project spells it, into the attribute of one side. */
export class SideAttributes {
  constructor(
    private readonly project: Project,
    private readonly view: PassView,
  ) {}

  /** `undefined` if a macro in the head cannot be taken apart. */
  replacements(head: Place, side: Side): Replacement[] | undefined {
    const tokens = head.file.tokensIn(head);
    const changes: Replacement[] = [];
    for (const [index, token] of tokens.entries()) {
      const rewritten = this.rewriteWord(tokens, index, side, head, 0);
      if (rewritten === undefined) return undefined;
      const span = { start: token.start, end: tokens[rewritten.last]?.end ?? token.end };
      if (rewritten.text === "") changes.push({ ...withOwnSpace(head.file.text, span), text: "" });
      else if (rewritten.text !== token.text) changes.push({ ...span, text: rewritten.text });
    }
    return changes;
  }

  /**
   * What must hold for the macros among the words to give their attributes, beyond what the view knows.
   * The returned view assumes it.
   */
  requirement(words: readonly string[], at: Place): { condition: Condition | boolean; view: PassView } {
    let { view } = this;
    let condition: Condition | boolean = true;
    const pending = new Set(words);
    for (const name of pending) {
      const { spaces } = this.project;
      const marking = spaces.markingDefinitions(name, view);
      if (marking.length === 0) continue;
      // Of definitions that disagree, the pair stands for those that give both sides.
      const givesBoth = ({ body }: MacroDefinition): boolean =>
        spaces.ofWords(
          body.map(({ text }) => text),
          at,
        ).space === "host-device";
      const definitions = spaces.ofWords([name], at).isCertain ? marking : marking.filter(givesBoth);
      const alternatives = definitions.map(({ directive }) => view.requirement(directive.branch, name));
      condition = combine(
        "&&",
        condition,
        alternatives.reduce((all, each) => combine("||", all, each), false),
      );
      if (definitions.length === 1) view = view.assuming(definitions[0]?.directive.branch, name);
      for (const { text } of definitions.flatMap(({ body }) => body))
        if (this.project.macros.gpuSpecifiers.has(text)) pending.add(text);
    }
    return { condition, view };
  }

  private rewriteWord(
    tokens: readonly Lexeme[],
    index: number,
    side: Side,
    at: Place,
    depth: number,
  ): { text: string; last: number } | undefined {
    const { text } = tokens[index] as Lexeme;
    const { space } = this.project.spaces.ofWords([text], at);
    if (space === "unmarked" || space === side) return { text, last: index };
    const takesArguments = this.project.macros.shapes(text)?.takesArguments;
    const last = takesArguments ? closingBracket(tokens, index + 1) : index;
    if (space !== "host-device")
      return takesArguments ? undefined : this.withoutOtherSide(text, index, side, at, depth);
    return this.expand(text, tokens.slice(index + 2, Math.max(last, 0)), last, side, at, depth);
  }

  private withoutOtherSide(
    name: string,
    index: number,
    side: Side,
    at: Place,
    depth: number,
  ): { text: string; last: number } | undefined {
    return name === "__host__" || name === "__device__"
      ? { text: "", last: index }
      : this.expand(name, [], index, side, at, depth);
  }

  private expand(
    name: string,
    args: readonly Lexeme[],
    last: number,
    side: Side,
    at: Place,
    depth: number,
  ): { text: string; last: number } | undefined {
    const [expansion, ...others] = this.project.spaces
      .markingDefinitions(name, this.view)
      .map((definition) => definition.substitute(args));
    if (expansion === undefined || others.some((other) => other !== expansion) || last < 0 || depth > 16)
      return undefined;
    const tokens = lexFragment(expansion);
    const kept: Lexeme[] = [];
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index] as Lexeme;
      const rewritten = this.rewriteWord(tokens, index, side, at, depth + 1);
      if (!rewritten) return undefined;
      index = rewritten.last;
      if (rewritten.text !== "") kept.push({ ...token, text: rewritten.text });
    }
    return { text: spell(kept), last };
  }
}

export function combine(
  operator: "&&" | "||",
  left: Condition | boolean,
  right: Condition | boolean,
): Condition | boolean {
  const deciding = operator === "||";
  if (left === deciding || right === deciding) return deciding;
  if (typeof left === "boolean") return right;
  return typeof right === "boolean" || left.text === right.text ? left : joinConditions(operator, left, right);
}
