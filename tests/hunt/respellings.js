// Other ways to write the same program. Each takes a project's files and returns them, changed where it applies.
import { isKeyword } from "../../src/text/keywords.ts";

export const UNRELATED = "unrelated.cu";
const NO_OWN_NAME = /^(?:std$|main$|defined$|hip|cuda|sycl|thrust)/;
const DIRECTIVE_OR_TEXT = /(^[ \t]*#(?:.*\\\n)*.*$|"(?:\\.|[^"\\\n])*"|\/\/.*$)/m;
const FUNCTION =
  /^((?:(?:static|inline|__(?:host|device)__) )*)((?:unsigned |const )?\w+[*&]?) (\w+\([^()]*\)(?: const)?)( \{|;)/gm;
const NO_TYPE =
  /^(?:return|else|typedef|using|auto|inline|static|explicit|operator|template|friend|__\w+__|[A-Z_]{2,})$/;
const RESULT = /return ([^;{}\n]+);/g;

const inFiles = (change) => (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, /\.(?:c|json)$/.test(name) ? text : change(text, files)]),
  );

const replacedInCode = (text, pattern, replacement) =>
  text
    .split(DIRECTIVE_OR_TEXT)
    .map((part, index) => (index % 2 ? part : part.replace(pattern, replacement)))
    .join("");

/** `prelude` goes above each file that changes. */
const replacing = (pattern, replacement, prelude = "") =>
  inFiles((text) => {
    const changed = replacedInCode(text, pattern, replacement);
    return changed === text ? text : prelude + changed;
  });

const inDirectives = (pattern, replacement) => inFiles((text) => text.replace(pattern, replacement));

const behindMacro = (words) =>
  replacing(
    new RegExp(`\\b${words}\\b(?! ?\\()`, "g"),
    "APP_WORD",
    `#ifndef APP_WORD\n#define APP_WORD ${words}\n#endif\n`,
  );

function closingBrace(text, open) {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    depth += Number(text[at] === "{") - Number(text[at] === "}");
    if (depth === 0) return at;
  }
  return -1;
}

/** For each plain struct that the project names in no other declaration. `renamed` gives the body another own name. */
const inStructs = (write) =>
  inFiles((original, files) => {
    const all = Object.values(files).join("\n");
    let text = original;
    for (const head of [...original.matchAll(/(?<!>\s*|\\\n)^struct (\w+) \{/gm)].reverse()) {
      const { 1: name, index } = head;
      const close = closingBrace(text, index + head[0].length - 1);
      if (text[close + 1] !== ";" || new RegExp(`(?:struct|class) ${name}\\s*[^{\\s]|\\b${name}::`).test(all)) continue;
      const body = text.slice(index + head[0].length, close);
      const renamed = (other) => body.replace(new RegExp(`\\b${name}\\b`, "g"), other);
      const written = write(name, renamed, renamed("") === body && !/\bstatic\b/.test(body));
      if (written) text = text.slice(0, index) + written + text.slice(close + 1);
    }
    return text;
  });

const inSignatures = (write) =>
  inDirectives(FUNCTION, (whole, specifiers, type, signature, end) =>
    NO_TYPE.test(type) || signature.startsWith("main") ? whole : write(specifiers, type, signature) + end,
  );

/** Around all that follows the leading `#include`s. */
const wrappedIn = (open, close) =>
  inFiles((text) => {
    const [head] = /^(?:(?:#include.*|#pragma once|#if.*\n#include.*\n#endif|)\n)*/.exec(text);
    return text.includes("#include", head.length) ? text : `${head}${open}\n${text.slice(head.length)}\n${close}\n`;
  });

function throughWrappers(files) {
  const wrappers = {};
  const wrapped = inDirectives(/^#include ["<](?!hc|amp|hip\/hip_hcc)([\w./]+)[">]/gm, (directive, header) => {
    const name = `wraps_${header.replace(/\W/g, "_")}.h`;
    wrappers[name] = `#pragma once\n${directive}\n`;
    return `#include "${name}"`;
  })(files);
  return Object.keys(files).some((name) => name.includes("/")) ? files : { ...wrapped, ...wrappers };
}

function withHeaderSplitOff(files) {
  const [[name, text], another] = Object.entries(files);
  if (another || !/\.(?:cu|cpp|hip)$/.test(name)) return files;
  const isAtTopLevel = (end) => {
    const count = (pattern) => text.slice(0, end).match(pattern)?.length;
    return count(/\{/g) === count(/\}/g) && count(/^#\s*if/gm) === count(/^#\s*endif/gm);
  };
  const cuts = [...text.matchAll(/\n\n/g)].map(({ index }) => index).filter(isAtTopLevel);
  const cut = cuts[cuts.length >> 1];
  return cut
    ? { "top.h": `#pragma once\n${text.slice(0, cut)}\n`, [name]: `#include "top.h"${text.slice(cut)}` }
    : files;
}

/** Another program of the project declares every name that the files hold. */
const besideNamesakes = (declare) => (files) => {
  const code = Object.values(files)
    .join("\n")
    .replace(/\/\/.*|^#\s*(?:include.*|pragma.*|\w+)/gm, "");
  const names = [...new Set(code.match(/\b[A-Za-z]\w*/g))].filter(
    (word) => !isKeyword(word) && !NO_OWN_NAME.test(word),
  );
  return { ...files, [UNRELATED]: names.map((name) => `${declare(name)}\n`).join("") };
};

export const RESPELLINGS = {
  "a typedef of an unnamed struct": inStructs(
    (name, body, isPlain) => isPlain && `typedef struct {${body(name)}} ${name}`,
  ),
  "a typedef of a struct with another tag": inStructs(
    (name, body) => `typedef struct ${name}Tag {${body(`${name}Tag`)}} ${name}`,
  ),
  "a typedef of a struct with the same tag": inStructs(
    (name, body) => `typedef struct ${name} {${body(name)}} ${name}`,
  ),
  "an alias of a struct": inStructs(
    (name, body) => `struct ${name}Impl {${body(`${name}Impl`)}}; using ${name} = ${name}Impl`,
  ),
  "an instance of a template": inStructs(
    (name, body) => `template <int Tag_> struct ${name}Of {${body(`${name}Of`)}}; typedef ${name}Of<0> ${name}`,
  ),
  "members in a base": inStructs(
    (name, body, isPlain) => isPlain && `struct ${name}Base {${body(name)}}; struct ${name} : ${name}Base {}`,
  ),
  "an aligned struct": inStructs((name, body) => `struct __align__(16) ${name} {${body(name)}}`),
  "elaborated types": inFiles((text, files) => {
    const names = Object.values(files)
      .join("\n")
      .match(/(?<=(?<!>\s*)^struct )\w+(?= \{)/gm) ?? ["\0"];
    return replacedInCode(
      text,
      new RegExp(`(?<=[(,;{] ?|^ *|const )(?:${names.join("|")})(?=[*&]? \\w)`, "gm"),
      "struct $&",
    );
  }),
  "using for typedef": replacing(/typedef ([\w :<>*]+?) ?\b(\w+);/g, "using $2 = $1;"),
  "a chain of typedefs": replacing(/typedef ([\w :<>*]+?) ?\b(\w+);/g, "typedef $1 $2_raw; typedef $2_raw $2;"),
  "an alias for float": replacing(/\bfloat\b/g, "f32", "typedef float f32;\n"),
  "a macro for both attributes": behindMacro("__host__ __device__"),
  "a macro for kernels": behindMacro("__global__ void"),
  "a macro for constexpr": behindMacro("constexpr"),
  "a macro for inline": behindMacro("inline"),
  "a macro for static": behindMacro("static"),
  "a macro for virtual": behindMacro("virtual"),
  "a GNU attribute": replacing(/\binline\b(?! namespace)/g, "inline __attribute__((always_inline))"),
  "launch bounds": replacing(/__global__ void (?=\w+\()/g, "$&__launch_bounds__(256, 2) "),
  "a macro for launches": replacing(
    /\b(\w+)<<<(\w+), (\w+)>>>/g,
    "APP_LAUNCH($1, $2, $3)",
    "#define APP_LAUNCH(kernel, grid, block) kernel<<<grid, block>>>\n",
  ),
  "trailing return types": inSignatures((specifiers, type, signature) => `${specifiers}auto ${signature} -> ${type}`),
  noexcept: inSignatures((specifiers, type, signature) => `${specifiers}${type} ${signature} noexcept`),
  "results through a macro": replacing(RESULT, "return APP_ID($1);", "#define APP_ID(...) __VA_ARGS__\n"),
  "results from a lambda": replacing(/return ([^;{}\n*]*\([^;{}\n]*\));/g, "return [&] { return $1; }();"),
  "names from the root": replacing(/(?<!::)\b(?:std|sycl|thrust)::/g, " ::$&"),
  "spaces around punctuation": replacing(/[(),;]|::/g, " $& "),
  "braces on lines of their own": replacing(/ ([{}]) ?/g, "\n$1\n"),
  "defined for #ifdef": inDirectives(/#ifdef (\w+)/g, "#if defined($1)"),
  "a switch around the file": wrappedIn("#ifndef APP_DISABLED", "#endif"),
  "a linkage block": wrappedIn('extern "C++" {', "}"),
  "headers through wrappers": throughWrappers,
  "the top half in a header": withHeaderSplitOff,
  "types of the same names elsewhere": besideNamesakes((name) => `struct ${name} { int value; };`),
  "aliases of the same names elsewhere": besideNamesakes((name) => `typedef int ${name};`),
  "variables of the same names elsewhere": besideNamesakes((name) => `__device__ int ${name};`),
  "functions of the same names elsewhere": besideNamesakes((name) => `static int ${name}(int x) { return x; }`),
  "macros of the same names elsewhere": besideNamesakes((name) => `#define ${name} 1`),
};
