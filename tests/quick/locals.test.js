import { expect, test } from "@jest/globals";
import { localsNamed } from "../../transforms/helpers/locals.ts";

const tokensOf = (code) => code.split(" ").map((text) => ({ text, kind: /^\w/.test(text) ? "word" : "punctuation" }));

test.each([
  ["{ T * x ; }", 1],
  ["{ for ( ns :: T & x : all ) ; }", 1],
  ["( int n , T * x ) { }", 1],
  ["{ typedef int T ; EACH ( T * x , all ) ; }", 1],
  ["{ return n * x ; }", 0],
  ["( int n ) { f ( n * x ) ; }", 0],
  ["( bool ok ) { if ( ok && x ) ; }", 0],
])("%s declares x %i times", (code, times) => {
  expect(localsNamed(tokensOf(code), "x")).toHaveLength(times);
});
