import { defineTransform, placeOf } from "../../src/unstable.ts";
import { allowExtension, declarationAround } from "../helpers/allow-extension.ts";

/** Warnings that clang makes errors by default, for code that it compiles as nvcc does once it is asked to. */
const EXTENSIONS: Readonly<Record<string, string>> = {
  "-Wregister": "`register` where `drop-register` cannot remove it",
  "-Winvalid-constexpr": "a `constexpr` function that can never give a constant",
  "-Wdynamic-exception-spec": "`throw(Type)` under C++17",
  "-Wstatic-float-init": "`static const float pi = 3.14f;` in a class, where `clang-fix-it` cannot add `constexpr`",
  "-Wincrement-bool": "`++` on a `bool`",
  "-Waddress-of-temporary": "the address of a temporary object",
  "-Wmissing-template-arg-list-after-template-kw": "`template` before a name with no argument list",
  "-Welaborated-enum-class": "`enum class` in a mere use of the type",
  "-Wenum-constexpr-conversion": "a constant outside its enum's range",
  "-Wparentheses": "a chained comparison such as `0 < n <= 8`, which is likely a bug with either compiler",
  "-Wreserved-user-defined-literal": "a macro that touches a string, inside another macro",
};

export default defineTransform({
  name: "allow-extension",
  summary: "Ask clang to take an extension that nvcc takes, in one declaration",
  safety: "safe",
  explanation: `clang can compile some of what nvcc lets pass, and refuses it only by default. Where no other rule can write standard C++, this one puts a pragma around the declaration, or one around all of a file's declarations that use the macro at fault. The code stays as it is, and clang compiles all of it. It does so for:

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
  repair({ at, option = "", message }, context) {
    const place = placeOf(context.project, at);
    if (place && Object.hasOwn(EXTENSIONS, option))
      context.fix(place, message, (edit) => allowExtension(edit, declarationAround(place), option), {
        help: `Build with ${option.replace("-W", "-Wno-")}.`,
      });
  },
});
