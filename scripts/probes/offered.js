// What nvcc declares in a unit with no #include.
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseSources, spell } from "../../dist/src/unstable.js";
import { FLAGS, run } from "./accepted.js";

/** The toolkit's part of nvcc's own preprocessed text, and the C library's. */
function preprocessed(nvcc) {
  writeFileSync("empty.cu", "");
  const parts = run(nvcc, ...FLAGS, "-E", "-Xcompiler", "-dD", "empty.cu").stdout.split(/^# \d+ "(.*)".*\n/m);
  const texts = { toolkit: "", library: "" };
  for (let index = 1; index < parts.length; index += 2)
    texts[parts[index].startsWith(dirname(dirname(nvcc))) ? "toolkit" : "library"] +=
      parts[index].includes("/c++/") || parts[index].startsWith("<") ? "" : parts[index + 1];
  return texts;
}

const isInternal = (name) =>
  /^__(?:cuda|nv_(?!bswap|atomic_[a-z_]+$)|NV_(?!ATOMIC_[A-Z_]+$|THREAD)|[A-Z_]+__$)|^__internal|_impl$|^_[A-Z]|^__(?:u128|[iufdl]+Atomic)/.test(
    name,
  );
const isGlobal = ({ owners, templateParameters, name }) =>
  owners.length + templateParameters.length === 0 && /^\w+$/.test(name);
// ptxas has these for no GPU since sm_70.
const isWithdrawn = ({ name }) => /^(?:__)?(?:any|all|ballot|shfl(?:_up|_down|_xor)?)$/.test(name);

/** The names of its types and macros, and its functions with their parameters' types. */
export async function offered(nvcc) {
  const { toolkit, library } = preprocessed(nvcc);
  const withoutMacros = (text) => text.replace(/^#.*/gm, "");
  const project = await parseSources({ "toolkit.h": withoutMacros(toolkit), "library.h": withoutMacros(library) });
  const [own, standard] = project.files;
  const functions = [
    ...own.functions.filter((each) => isGlobal(each) && !isInternal(each.name) && !isWithdrawn(each)),
    ...standard.functions.filter((each) => isGlobal(each) && !each.name.startsWith("_")),
  ].map((each) => ({
    name: each.name,
    types: each.parameters.map(({ type }) => spell(type)).filter((type) => type !== "..."),
    isToolkits: each.file === own,
  }));
  const types = [
    ...own.outline.classes.map(({ scope }) => scope),
    ...own.outline.others
      .filter(({ kind }) => kind === "alias")
      .flatMap(({ scope, names }) => names.map((name) => [...scope, { name }])),
  ]
    .filter(
      (scope) =>
        scope.length === 1 && scope[0].name && !scope[0].templateParameters?.length && !isInternal(scope[0].name),
    )
    .map(([{ name }]) => name);
  const macros = [...toolkit.matchAll(/^#define ([A-Za-z]\w*) \S/gm)].map(([, name]) => name);
  return { functions, types, macros };
}
