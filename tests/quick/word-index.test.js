import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { WordIndex } from "../../src/project/word-index.ts";
import { classesAround } from "../../src/syntax/classes-around.ts";
import { mentionsIn } from "../../src/syntax/mentions.ts";
import { ParsedFile } from "../../src/syntax/source-file.ts";

const fileOf = (text, index = 0) => new ParsedFile(`/${index}.cu`, text, () => undefined);
const WORDS = ["a", "ab", "a_1", "$a", "b$c", "\xc3\xa9"];
const PROSE = ['"ab a"', "/* ab */", "// a\n", "'a'", "= 1'000", 'R"(a\nab)"', '"\\" a"'];
const text = fc
  .array(fc.constantFrom(...WORDS, ...PROSE, "/", "(", "\r\n"), { maxLength: 12 })
  .map((pieces) => pieces.join(" "));

test("the index and the mentions find the words that the lexer finds", () => {
  fc.assert(
    fc.property(fc.array(text), fc.constantFrom("", "\xef\xbb\xbf"), fc.constantFrom(...WORDS), (texts, mark, word) => {
      const files = texts.map((each, index) => fileOf(mark + each, index));
      const where = ({ file, start }) => `${file.path}:${start}`;
      const found = new WordIndex(files).filesWith([word]).flatMap((file) => mentionsIn(file, word));
      expect(found.map(where)).toEqual(
        files.flatMap(({ tokens }) => tokens.filter((token) => token.text === word)).map(where),
      );
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("a question about a word reads few of the files that lack it", () => {
  let reads = 0;
  const files = Array.from({ length: 2000 }, (_, index) => ({
    get text() {
      reads++;
      return `int name${index};`;
    },
  }));
  const index = new WordIndex(files);
  for (const [position, file] of files.entries())
    expect(index.filesWith([`name${position}`]).includes(file)).toBe(true);
  expect(reads).toBeLessThan(3 * files.length);
});

test("the classes around a place are those that hold it, outermost first", () => {
  const file = fileOf(
    "struct A { struct B { int b; }; struct C { struct D {}; int c; }; int a; }; int g; struct E {};",
  );
  const around = (word) => classesAround(mentionsIn(file, word)[0]).map(({ scope }) => scope.at(-1).name);
  expect(["b", "c", "a", "g", "E"].map(around)).toEqual([["A", "B"], ["A", "C"], ["A"], [], ["E"]]);
});
