import {
  closingBracket,
  defineTransform,
  isKeyword,
  openingAngle,
  openingBracket,
  type Place,
  placeOf,
  type Token,
} from "../../src/unstable.ts";
import { allowExtension, declarationAround, fixAround } from "../helpers/allow-extension.ts";
import { startOfStatement } from "../helpers/locals.ts";
import { type Cursor, cursorAt, enclosingBracket, writtenAt } from "../helpers/places.ts";

/** Warnings that clang makes errors by default, for code that it compiles as nvcc does once it is asked to. */
const EXTENSIONS: Readonly<Record<string, string>> = {
  "-Wregister": "`register` where `drop-register` cannot remove it",
  "-Winvalid-constexpr": "a `constexpr` function that can never give a constant",
  "-Wdynamic-exception-spec": "`throw(Type)` under C++17",
  "-Wstatic-float-init": "`static const float pi = 3.14f;` in a class, where `clang-fix-it` cannot add `constexpr`",
  "-Wincrement-bool": "`++` on a `bool`",
  "-Waddress-of-temporary": "the address of a temporary object, if it is dereferenced or passed to a function at once",
  "-Wmissing-template-arg-list-after-template-kw": "`template` before a name with no argument list",
  "-Welaborated-enum-class": "`enum class` in a mere use of the type",
  "-Wenum-constexpr-conversion": "a constant outside its enum's range",
  "-Wparentheses": "a chained comparison such as `0 < n <= 8`, which is likely a bug with either compiler",
  "-Wreserved-user-defined-literal": "a macro that touches a string, inside another macro",
};

/** Whether only the words of a type stand before the name, as in `const Cell* cell(…)`. */
function mayDeclare(tokens: readonly Token[], name: number): boolean {
  const head = tokens.slice(startOfStatement(tokens, name), name).map(({ text }) => text);
  return (
    head.length > 0 && head.at(-1) !== "::" && head.every((text) => /^(?!(?:return|else)$)(?:\w+|::|[*<>])$/.test(text))
  );
}

/** Whether the address that this `&` takes goes, through casts alone, to a call or a dereference. */
function isUsedAtOnce({ tokens, index, token }: Cursor): boolean {
  // A member's initialiser looks like a call.
  if (token.start < (token.file.functionAt(token.start)?.body?.start ?? 0)) return false;
  for (let at = index - 1; at >= 0; at--) {
    const text = tokens[at]?.text;
    if (text === ")") at = openingBracket(tokens, at);
    else if (text === ",") at = enclosingBracket(tokens, at) + 1;
    else if (text !== "(") return text === "*";
    else if (/^(?:->|\[)$/.test(tokens[closingBracket(tokens, at) + 1]?.text ?? "")) return true;
    else {
      const hasList = tokens[at - 1]?.text === ">";
      const before = hasList ? openingAngle(tokens, at - 1) : at;
      const callee = tokens[before - 1];
      if (callee?.kind === "word" && !isKeyword(callee.text) && !callee.text.endsWith("_cast"))
        return !mayDeclare(tokens, before - 1);
      if (hasList) at = before - 1;
    }
  }
  return false;
}

/** The pragma covers a whole declaration, so each `&` before a call or a constructor in it counts. */
function mayKeepAnother(around: Place): boolean {
  const tokens = around.file.tokensIn(around);
  return tokens.some((token, index) => {
    const before = tokens[index - 1];
    const isBinary = before?.text === "]" || (/^\w/.test(before?.text ?? "") && before?.text !== "return");
    if (token.text !== "&" || isBinary) return false;
    const next = tokens.slice(index + 1).find(({ kind, text }) => kind !== "word" && text !== "::");
    return /^[({<]$/.test(next?.text ?? "") && !isUsedAtOnce({ tokens, index, token });
  });
}

export default defineTransform({
  name: "allow-extension",
  summary: "Ask clang to take an extension that nvcc takes, in one declaration",
  safety: "safe",
  explanation: `clang can compile some of what nvcc lets pass, and refuses it only by default. Where no other rule can write standard C++, this one puts a pragma around the declaration, or one around all of a file's declarations that use the macro at fault. The code stays as it is, and clang compiles all of it. A declaration whose own pragma sets warnings for the code below it is reported. The rule does this for:

${Object.values(EXTENSIONS)
  .map((text) => `- ${text}`)
  .join("\n")}

Needs \`-p\`.`,
  example: {
    before: "void open() throw(int);\n",
    after: `#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdynamic-exception-spec"
#endif
void open() throw(int);
#ifdef __clang__
#pragma clang diagnostic pop
#endif\n`,
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { at, option = "", message } = diagnostic;
    const place = placeOf(context.project, at);
    if (!place || !Object.hasOwn(EXTENSIONS, option)) return;
    const address = option === "-Waddress-of-temporary" && cursorAt(writtenAt(context.project, diagnostic));
    // nvcc keeps the temporary's bytes after its statement, and clang does not.
    if (address && (!isUsedAtOnce(address) || mayKeepAnother(declarationAround(place))))
      context.report(place, `${message}, and this declaration may keep such an address after its object is gone`, {
        severity: "error",
        reason: "kept-address",
        help: "Give each such object a name, and take the address of that.",
      });
    else
      fixAround(context, place, message, `Build with ${option.replace("-W", "-Wno-")}.`, (edit, around) =>
        allowExtension(edit, around, option),
      );
  },
});
