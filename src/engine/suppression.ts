import type { Place, SourceFile } from "../syntax/model.ts";
import { lineEnd, lineStart, startsLine } from "../text/layout.ts";
import { type Lexeme, lexFragment } from "../text/lexer.ts";
import { endOfComment } from "../text/scan.ts";
import { itemAt, lastStartingBy, type Span } from "../text/span.ts";

const MENTION = /clangify[ \t:_-]+(?:off|on|ignore|disable|enable|skip)/i;
/** It opens a comment. `ignore` may also follow a second `//` in one, as in `// NOLINT // clangify ignore`. */
const COMMENT =
  /(?:^\/[/*][/*!<\s]*|\s\/\/[ \t]*(?=\w+\W+ignore))clangify[ \t:-]+(off|on|ignore)(?![\w-]):?([\w \t,-]*)/;
/** What other tools' comments lead people to write. */
const NEAR_MISS =
  /(?:^\/[/*][/*!<\s]*|(?:\/\/|[\n;])[ \t*]*)(clangify[ \t:_-]+(?:off|on|ignore|disable|enable|skip)(?:[-_](?:next|line|file|all|begin|start|end))*)(?![\w-])/i;

/** `// clangify off`, `on` or `ignore`. */
export interface SuppressionComment extends Span {
  /** For a comment that only looks like one of those, its own words. */
  readonly verb: string;
  /** What follows the verb, up to `--` or other punctuation: names of rules, and perhaps prose. */
  readonly words: readonly string[];
  /** For `ignore`, the code that it speaks of. */
  readonly subject: Span;
}

/** After code, a comment speaks of its line. Alone, it speaks of the next line, or of all of a function there. */
function subjectOf(comment: Span, file: SourceFile, tokens: readonly Lexeme[]): Span {
  const { text } = file;
  const index = lastStartingBy(tokens, comment.start);
  const line = lineStart(text, comment.start);
  const isAlone = (tokens[index]?.end ?? 0) <= line;
  const code = tokens[isAlone ? index + 1 : index];
  if (!code) return comment;
  const directive = file.directiveAt(code.start);
  if (directive) return directive;
  const whole = { start: isAlone ? code.start : line, end: lineEnd(text, code.start) };
  const declaration = file.functionAt(code.start);
  const headEnd = declaration?.body?.start ?? declaration?.end ?? 0;
  if (!declaration || code.start > headEnd) return whole;
  return {
    start: Math.min(whole.start, declaration.start),
    end: Math.max(whole.end, isAlone ? declaration.end : headEnd),
  };
}

function readComments(file: SourceFile): SuppressionComment[] {
  const { text } = file;
  const tokens = lexFragment(text);
  const comments: SuppressionComment[] = [];
  for (let start = text.indexOf("/"); start >= 0; ) {
    const token = itemAt(tokens, start);
    const end = token?.end ?? endOfComment(text, start);
    const comment = token ? "" : text.slice(start, end);
    const [, verb, rest = ""] = COMMENT.exec(comment) ?? NEAR_MISS.exec(comment) ?? [];
    if (verb) {
      const words = rest.split("--")[0]?.match(/\w[\w-]*/g) ?? [];
      const subject = verb === "ignore" ? subjectOf({ start, end }, file, tokens) : { start, end };
      comments.push({ start, end, verb, words, subject });
    }
    start = text.indexOf("/", Math.max(end, start + 1));
  }
  return comments;
}

const commentsByFile = new WeakMap<SourceFile, readonly SuppressionComment[]>();

function commentsOf(file: SourceFile): readonly SuppressionComment[] {
  const comments = commentsByFile.get(file) ?? (MENTION.test(file.text) ? readComments(file) : []);
  commentsByFile.set(file, comments);
  return comments;
}

/** Where lines may go above the line at `offset`, without parting it from its `ignore` comments. */
export function aboveIgnoreComments(file: SourceFile, offset: number): number {
  const comments = commentsOf(file);
  let top = offset;
  for (let index = lastStartingBy(comments, offset - 1); index >= 0; index--) {
    const { verb, start, subject } = comments[index] as SuppressionComment;
    if (verb !== "ignore" || subject.start < offset || !startsLine(file.text, start)) break;
    top = lineStart(file.text, start);
  }
  return top;
}

/** The code that comments put out of a rule's reach. */
export class Suppressions {
  readonly #regions = new WeakMap<SourceFile, Map<string, readonly Span[]>>();

  constructor(private readonly ruleNames: ReadonlySet<string>) {}

  /** Whether any of the place is suppressed. An empty place counts as the character after it. */
  touch(rule: string, { file, start, end }: Place): boolean {
    if (commentsOf(file).length === 0) return false;
    const byRule = this.#regions.get(file) ?? new Map<string, readonly Span[]>();
    const regions = byRule.get(rule) ?? this.regionsFor(rule, file);
    this.#regions.set(file, byRule.set(rule, regions));
    return (regions[lastStartingBy(regions, Math.max(end - 1, start))]?.end ?? 0) > start;
  }

  /** Names in comments that no rule has. */
  unknownNames(file: SourceFile): { name: string; at: Place }[] {
    return commentsOf(file).flatMap((comment) =>
      this.namesIn(comment)
        .filter((name) => !this.ruleNames.has(name))
        .map((name) => ({ name, at: file.place(comment) })),
    );
  }

  /** Comments that were meant for clangify, and that have no effect. */
  misspelt(file: SourceFile): { words: string; at: Place }[] {
    return commentsOf(file)
      .filter(({ verb }) => !["off", "on", "ignore"].includes(verb))
      .map((comment) => ({ words: comment.verb, at: file.place(comment) }));
  }

  /** Prose starts at the first word that is not spelled like a rule's name, so `off for now` names no rule. */
  private namesIn({ words }: SuppressionComment): readonly string[] {
    const prose = words.findIndex((word) => !word.includes("-") && !this.ruleNames.has(word));
    return prose < 0 ? words : words.slice(0, prose);
  }

  /** In order, and apart from each other. */
  private regionsFor(rule: string, file: SourceFile): Span[] {
    const spans: Span[] = [];
    let offSince: number | undefined;
    for (const comment of commentsOf(file)) {
      const names = this.namesIn(comment);
      if (names.length > 0 && !names.includes(rule)) continue;
      if (comment.verb === "ignore") spans.push(comment.subject);
      else if (comment.verb === "off") offSince ??= comment.start;
      else if (comment.verb === "on" && offSince !== undefined) {
        spans.push({ start: offSince, end: comment.end });
        offSince = undefined;
      }
    }
    if (offSince !== undefined) spans.push({ start: offSince, end: Infinity });

    const merged: { start: number; end: number }[] = [];
    for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
      const last = merged.at(-1);
      if (last && start <= last.end) last.end = Math.max(last.end, end);
      else merged.push({ start, end });
    }
    return merged;
  }
}
