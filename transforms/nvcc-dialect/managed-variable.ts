import {
  anyWordOf,
  asKind,
  contains,
  type Directive,
  defineTransform,
  enclosingBranches,
  type OtherDeclaration,
  type Place,
  type Project,
  type Reporter,
  type Token,
} from "../../src/unstable.ts";
import { attributeStubs } from "../helpers/keyword-macros.ts";
import { pastingOf } from "../helpers/pasting.ts";
import { plainMaySee } from "../helpers/visibility.ts";
import { mayEscape } from "./helpers/escapes.ts";

const markOf = (variable: Place): Token | undefined =>
  variable.file.tokensIn(variable).find(({ text }) => text === "__managed__");

/** Whether only kernels and `__device__` functions name the variable. One in a header may have users out of sight. */
function isForDeviceAlone(variable: OtherDeclaration, project: Project): boolean {
  const isInDeviceCode = (mention: Place): boolean => {
    const user = mention.file.directiveAt(mention.start) ? undefined : mention.file.functionAt(mention.start);
    const { space, isCertain } = (user?.body && contains(user.body, mention) && project.spaces.of(user)) || {};
    return isCertain === true && (space === "device" || space === "kernel");
  };
  const mentionsOf = (name: string): Place[] =>
    project
      .filesWith([name])
      .flatMap((file) =>
        [...file.code.matchAll(new RegExp(`\\b${name}\\b`, "g"))].map(({ index }) =>
          file.place({ start: index, end: index + name.length }),
        ),
      )
      .filter((mention) => mention.file !== variable.file || !contains(variable, mention));
  return (
    !variable.file.isHeader &&
    variable.names.every((name) => {
      const mentions = mentionsOf(name);
      return (
        mentions.length > 0 &&
        mentions.every((each) => isInDeviceCode(each) && !mayEscape(each, variable, project)) &&
        !pastingOf(name, variable.file, project)
      );
    })
  );
}

/** Whether the project lets a compiler without a GPU read `__managed__`, but not `__device__`. */
function lacksDeviceStub(mark: Token, project: Project): boolean {
  const stubs = attributeStubs(mark.file, project);
  const hasTwin = ({ file, branch }: Directive): boolean =>
    stubs.some(
      (each) =>
        each.subject === "__device__" &&
        each.file === file &&
        enclosingBranches(each.branch).length <= enclosingBranches(branch).length,
    );
  return stubs.some((stub) => stub.subject === "__managed__" && !hasTwin(stub)) && plainMaySee(project, mark);
}

function reportShared(mark: Token, { report }: Reporter): void {
  report(mark, "clang ignores __managed__ in CUDA, so host and device will not share this variable", {
    severity: "error",
    reason: "no-managed-variables",
    help: "Allocate it with cudaMallocManaged and pass the pointer, or make it __device__ and copy it with cudaMemcpyToSymbol and cudaMemcpyFromSymbol.",
  });
}

/** The uses of macros that hold `__managed__` for clang. */
function macroUses(project: Project): Token[] {
  const { macros, files } = project;
  const clangSees = (place: Place): boolean =>
    project.view({ compiler: "cuda", side: "device" }, place).sees(place) !== false;
  const holders = [...macros.usersOfWord("__managed__")].filter((name) =>
    macros.definitionsOf(name).some((each) => each.body.some(({ text }) => text === "__managed__") && clangSees(each)),
  );
  if (holders.length === 0) return [];
  const names = macros.expandingTo(holders);
  return files
    .filter(({ text }) => anyWordOf(names).test(text))
    .flatMap(({ tokens }) => tokens.filter((token) => names.has(token.text) && clangSees(token)));
}

export default defineTransform({
  name: "managed-variable",
  summary: "Keep a __managed__ variable on the device, or report it if the host uses it too",
  safety: "safe",
  explanation: `clang ignores \`__managed__\` in CUDA, with no more than a warning: host and device each see a copy of their own.

A variable of a source file that only kernels and \`__device__\` functions name gains \`__device__\`, which means nothing new to nvcc. It then lies in device memory, so a note says that its address must not reach the host or another GPU. For any other, no edit keeps the meaning, and it is reported. So is one whose address goes anywhere but to an atomic function, also as a row, a member array or a reference. An argument is followed into the project's functions, constructors and macros, and an object into its methods; one that goes to a lambda or an unknown function counts as given away. The rule also reports one that a macro declares, and one in a project that defines \`__managed__\` away for g++, but not \`__device__\`.`,
  example: {
    before: "__managed__ int total;\n__global__ void count() { atomicAdd(&total, 1); }\n",
    after: "__device__ __managed__ int total;\n__global__ void count() { atomicAdd(&total, 1); }\n",
  },
  targets: ["cuda"],
  triggers: ["__managed__"],
  lexical: true,
  runProject(context) {
    const { project } = context;
    for (const use of macroUses(project).filter(({ file }) => context.canEdit(file))) reportShared(use, context);
    for (const file of context.files.filter(({ text }) => text.includes("__managed__")))
      for (const mark of file.tokens.filter(({ text }) => text === "__managed__")) {
        if (project.view({ compiler: "cuda", side: "device" }, mark).sees(mark) === false) continue;
        const declared = file.outline.others.find((each) => each.kind === "variable" && contains(each, mark));
        const variable = declared && { ...declared, file };
        if (!variable || !isForDeviceAlone(variable, project)) reportShared(mark, context);
        else if (file.tokensIn(variable).some(({ text }) => text === "__device__"))
          context.report(mark, "clang keeps this variable in device memory, and only device code names it", {
            severity: "note",
            reason: "device-memory",
            help: "That is the same program unless its address reaches the host or another GPU.",
          });
        else if (lacksDeviceStub(mark, project))
          context.report(mark, "clang ignores __managed__, and a compiler without a GPU would refuse __device__ here", {
            severity: "error",
            reason: "plain-compiler",
            help: "Define __device__ away where you do so for __managed__, and migrate again.",
          });
        else
          context.fix(
            mark,
            "clang ignores __managed__, and only device code names this variable",
            (edit) => edit.insertBefore(mark, "__device__ "),
            { severity: "error" },
          );
      }
  },
  repair(diagnostic, context) {
    const variables = context.project.declarations.othersNamed(asKind(diagnostic, "host-variable")?.name ?? "");
    const mark = variables.map(markOf).find(Boolean);
    if (mark) reportShared(mark, context);
  },
});
