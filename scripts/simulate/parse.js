// Reads a PTX module into its variables and functions.

const NOISE = /"[^"\n]*"|\/\/.*|\/\*[\s\S]*?\*\//g;
const LINE_DIRECTIVE = /^\s*\.(?:loc|file|version|target|address_size)\s.*/gm;
const DEBUG_SECTION = /^\s*\.section[^{]*\{[^}]*\}/gm;
const FUNCTION =
  /\s*(?:\.(?<linkage>visible|weak|extern)\s+)?\.(?<kind>entry|func)\s*(?:\((?<results>[^)]*)\))?\s*(?<name>[\w$]+)\s*(?:\((?<parameters>[^)]*)\))?[^;{]*(?<end>[;{])/y;
const STATEMENT = /\s*(?:(?<brace>[{}])|(?<label>[\w$%]+)\s*:(?!:)|(?<text>[^;]*);)/y;

/** A variable, a parameter, or a list of registers. `count` is 0 for an array without a size. */
export function parseDeclaration(text) {
  const [left, values] = text.replace(/\.attribute\s*\([^)]*\)/, "").split("=");
  const [, words, names] = /^((?:\s*\.align\s+\d+|\s*\.\w+)+)\s*(.*?)\s*$/s.exec(left);
  const [, kind, bits = 8] = /\.(pred|bf|[busf])(\d+)?(?:x2)?\b/.exec(words);
  const size = (bits / 8) * (/x2\b/.test(words) ? 2 : 1);
  const isPointer = /\.ptr\b/.test(words);
  const declared = names.replace(/\s|\[\d*\]/g, "").split(",");
  return {
    name: declared[0],
    names: declared,
    linkage: /\.(visible|weak|extern|common)\b/.exec(words)?.[1],
    space: /\.(reg|param|local|shared|global|const)\b/.exec(words)[1],
    alignment: isPointer ? size : Number(/\.align\s+(\d+)/.exec(words)?.[1] ?? size),
    isPredicate: kind === "pred",
    size,
    count: [...names.matchAll(/\[(\d*)\]/g)].reduce((all, [, each]) => all * each, 1),
    values: values?.replace(/[\s{}]/g, "").split(",") ?? [],
  };
}

function matchAt(pattern, cursor) {
  pattern.lastIndex = cursor.at;
  const match = pattern.exec(cursor.text);
  if (match) cursor.at = pattern.lastIndex;
  return match?.groups;
}

/** Labels, statements and inner blocks, up to the closing brace. */
function parseBlock(cursor) {
  const items = [];
  for (let item = matchAt(STATEMENT, cursor); item.brace !== "}"; item = matchAt(STATEMENT, cursor))
    items.push(item.brace ? { block: parseBlock(cursor) } : item);
  return items;
}

export const targetOf = (ptx) => Number(/^\.target sm_(\d+)/m.exec(ptx)[1]);

export function parseModule(ptx) {
  const text = ptx.replace(NOISE, "").replace(LINE_DIRECTIVE, "").replace(DEBUG_SECTION, "");
  const cursor = { text: text.replace(/\.pragma[^;]*;/g, "").trim(), at: 0 };
  const declarations = (list = "") => list.split(",").flatMap((each) => (each.trim() ? parseDeclaration(each) : []));
  const module = { target: targetOf(ptx), variables: [], functions: [] };
  while (cursor.at < cursor.text.length) {
    const header = matchAt(FUNCTION, cursor);
    if (!header) module.variables.push(parseDeclaration(matchAt(STATEMENT, cursor).text));
    else
      module.functions.push({
        name: header.name,
        linkage: header.linkage,
        isKernel: header.kind === "entry",
        parameters: [...declarations(header.results), ...declarations(header.parameters)],
        body: header.end === "{" ? parseBlock(cursor) : undefined,
      });
  }
  return module;
}
