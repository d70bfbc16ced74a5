import {
  defineTransform,
  type FindingDetails,
  indentationAt,
  type ProjectContext,
  textOf,
} from "../../src/unstable.ts";
import { defaultsFor, flagExtras, folderExtras, MARK } from "./helpers/defaults.ts";
import { reportDeviceLink } from "./helpers/device-link.ts";
import { callsFindCuda, enablingCommands, isEnabledAt, isModule, withIncluders } from "./helpers/enabling.ts";
import { assignmentOf, type FlagSite, flagSites, IS_CLANG, knowsCompiler, linkArguments } from "./helpers/flag-flow.ts";
import { JOIN_FLAGS, overwritesFlags, readersOfFlags, testOfFlags, unjoinedLists } from "./helpers/flag-uses.ts";
import { type Command, readCommands } from "./helpers/grammar.ts";
import { reportHostFlags } from "./helpers/host-flags.ts";
import { itemReadersIn } from "./helpers/item-readers.ts";
import { reportKernelUses } from "./helpers/kernel-uses.ts";
import { reportNvccBranches } from "./helpers/nvcc-branches.ts";
import { type Build, obstacleTo } from "./helpers/obstacles.ts";
import {
  handsOnOptions,
  otherReadersIn,
  takesFlagsAsOneOption,
  variablesForHost,
  variablesForPrograms,
  variablesInDefinitions,
} from "./helpers/other-readers.ts";
import { forClang } from "./helpers/rewrite-flags.ts";
import {
  reportLinkTimeOptimization,
  reportOpenMp,
  reportProbes,
  reportUnfollowedFlags,
  reportVersionTests,
} from "./helpers/unfollowed.ts";

/** Before CUDA is enabled, CMake knows only the compiler's path, which a list of its options may follow. `clangify-nvcc` is no clang. */
const IS_NAMED_CLANG = 'CMAKE_CUDA_COMPILER MATCHES "^[^;]*clang([^a-z/;][^/;]*)?(;|$)"';
/** The same without a regular expression, which would clear `CMAKE_MATCH_1` and its kin. */
const FIND_CLANG = [
  // biome-ignore-start lint/suspicious/noTemplateCurlyInString: CMake's variables
  'string(FIND "${CMAKE_CUDA_COMPILER};" ";" CLANGIFY_CUDA_COMPILER_END)',
  'string(SUBSTRING "${CMAKE_CUDA_COMPILER}" 0 ${CLANGIFY_CUDA_COMPILER_END} CLANGIFY_CUDA_COMPILER)',
  'get_filename_component(CLANGIFY_CUDA_COMPILER "${CLANGIFY_CUDA_COMPILER}" NAME)',
  'string(REPLACE clangify "" CLANGIFY_CUDA_COMPILER "${CLANGIFY_CUDA_COMPILER}")',
  'string(FIND "${CLANGIFY_CUDA_COMPILER}" clang CLANGIFY_CUDA_CLANG_AT)',
  // biome-ignore-end lint/suspicious/noTemplateCurlyInString: CMake's variables
];
const HAS_FOUND_CLANG = "CLANGIFY_CUDA_CLANG_AT GREATER -1";

function addForClang(command: Command, lines: readonly string[], message: string, context: ProjectContext): void {
  const indentation = indentationAt(command.file.text, command.start);
  const block = [`if(${IS_CLANG})`, ...lines.map((line) => `  ${line}`), "endif()"];
  context.fix(command, message, (edit) =>
    edit.insertAfter(endOfLine(command), block.map((line) => `\n${indentation}${line}`).join("")),
  );
}

/** Why `CMAKE_CUDA_FLAGS` cannot take clang's defaults. */
function obstacleToDefaults(
  enabling: Command,
  { commands, forPrograms, forHost }: Build,
): (FindingDetails & { because: string }) | undefined {
  const test = testOfFlags(enabling, commands);
  if (test)
    return {
      because: "another command tests CMAKE_CUDA_FLAGS, takes flags out of it or sets it in another scope",
      reason: "tested-flags",
      help: `After that command, prepend -Xarch_device -O3 ${MARK} to CMAKE_CUDA_FLAGS under if(${IS_CLANG}).`,
      related: [{ at: test, message: "read here" }],
    };
  const isShared = (variable: string): boolean => forPrograms.has(variable) || forHost.has(variable);
  if (isShared("CMAKE_CUDA_FLAGS"))
    return {
      because: "a command hands CMAKE_CUDA_FLAGS to nvcc itself or to another program too",
      reason: "shared-variable",
      help: "Give that command a variable of its own, and migrate again.",
      related: readersOfFlags(commands, isShared).map((at) => ({ at, message: "read here" })),
    };
  if (takesFlagsAsOneOption(commands))
    return {
      because: "a command passes CMAKE_CUDA_FLAGS on as one option",
      reason: "shared-variable",
      help: "Take the variable out of those compile options, since CMake passes it anyway, and migrate again.",
    };
  return undefined;
}

/** Returns whether clang has the defaults from here on. */
function addDefaults(command: Command, build: Build, context: ProjectContext): boolean {
  const { commands } = build;
  const later = commands.filter(({ file, start }) => file === command.file && start > command.start);
  const has = (mark: string): boolean => later.some(({ args }) => args.some(({ text }) => text.includes(mark)));
  if (knowsCompiler(command)) return has(MARK);
  const isEnabling = command.name === "project" || command.name === "enable_language";
  const extras = [...flagExtras(commands), ...(isEnabling ? folderExtras(commands, context.project) : [])];
  const lines = has(MARK)
    ? extras.flatMap((extra) => (has(extra.mark) ? [] : extra.lines))
    : defaultsFor(commands, extras);
  if (lines.length === 0) return true;
  const message = "clang needs flags for what nvcc does by default";
  const obstacle = obstacleToDefaults(command, build);
  if (!obstacle) addForClang(command, lines, message, context);
  else if (!has(MARK)) {
    const { because, ...details } = obstacle;
    context.report(command, `${message}. Not changed, because ${because}`, details);
  }
  return !obstacle || has(MARK);
}

/** The command with the comment after it. */
function endOfLine(command: Command): Command {
  const rest =
    /^[ \t]*(?:#(?!\[).*?)?(?=\r?\n|$)/.exec(command.file.text.slice(command.end, command.end + 1000))?.[0] ?? "";
  return { ...command, end: command.end + rest.length };
}

const readsMatch = ({ args }: Command): boolean => args.some(({ text }) => text.includes("CMAKE_MATCH_"));

/** Whether a file, a function or a macro reads a match before it has made one, and so gets its caller's. */
function inheritsMatch(reader: Command, commands: readonly Command[]): boolean {
  const routineOf = ({ blocks }: Command): Command | undefined =>
    blocks.flat().findLast(({ name }) => name === "macro" || name === "function");
  return !commands.some(
    (each) =>
      each.file === reader.file &&
      each.start <= reader.start &&
      routineOf(each) === routineOf(reader) &&
      each.args.some(({ text }) => text === "MATCHES" || text === "REGEX"),
  );
}

/** Whether `CMAKE_MATCH_1` or its kin may be read after the command, also by a caller, a callee or a loop's next round. */
function mayPrecedeMatch(command: Command, { readsMatches, inheritsMatches }: Build): boolean {
  const { file, start, blocks } = command;
  if (inheritsMatches || file.text.includes("CMAKE_MATCH_", start)) return true;
  const goesOnElsewhere =
    isModule(command) || blocks.some(([opening]) => /^(?:macro|foreach|while)$/.test(opening?.name ?? ""));
  return goesOnElsewhere && readsMatches;
}

function branch(site: FlagSite, isEnabled: boolean, build: Build, context: ProjectContext): void {
  const { command } = site;
  const rewriting = knowsCompiler(command) ? undefined : forClang(site);
  if (!rewriting) return;
  const obstacle = obstacleTo(command, rewriting, build);
  if (obstacle) {
    const { because, ...details } = obstacle;
    context.report(command, `These flags are nvcc's, and ${because}`, details);
    return;
  }
  const indentation = indentationAt(command.file.text, command.start);
  // A quoted argument that spans lines must keep its text.
  const isIndentable = command.args.every(({ text }) => !text.includes("\n"));
  const indented = (text: string): string => `${indentation}  ${isIndentable ? text.replaceAll("\n", "\n  ") : text}`;
  const whole = endOfLine(command);
  const setsNothing = command.name === "target_compile_options" && /^\w+\s*\(\s*\S+\s+\w+\s*\)$/.test(rewriting.text);
  const keepsMatches = !isEnabled && mayPrecedeMatch(command, build);
  const test = isEnabled ? IS_CLANG : keepsMatches ? HAS_FOUND_CLANG : IS_NAMED_CLANG;
  const before = keepsMatches ? FIND_CLANG.map((line) => `${line}\n${indentation}`).join("") : "";
  const opening = setsNothing ? `if(NOT ${test})` : `if(${test})\n${indented(rewriting.text)}\n${indentation}else()`;
  const lost = rewriting.lost.map(({ flag, why }) => `. clang has nothing for ${flag}: ${why}`).join("");
  context.fix(command, `These flags are nvcc's, so clang gets its own${lost}`, (edit) =>
    edit.replace(whole, `${before}${opening}\n${indented(textOf(whole))}\n${indentation}endif()`),
  );
}

function reportOtherRoutes(commands: readonly Command[], context: ProjectContext): void {
  const findCuda = commands.find(callsFindCuda);
  if (findCuda) {
    const at = commands.find(({ name, args }) => name === "find_package" && args[0]?.text === "CUDA") ?? findCuda;
    context.report(
      at,
      "FindCUDA writes nvcc's command lines itself, so CMake alone cannot switch this project to clang",
      {
        severity: "note",
        reason: "find-cuda",
        help: "Build it with clangify build -- COMMAND. To do without clangify, move to enable_language(CUDA) with add_executable and add_library, and migrate again.",
        related: [{ at: findCuda, message: "used here" }],
      },
    );
  }
  for (const command of commands.filter((each) => !knowsCompiler(each))) {
    const { variable, values = [] } = assignmentOf(command) ?? {};
    const callsNvcc =
      command.name === "add_custom_command" &&
      command.args.some(
        ({ text }, index) => command.args[index - 1]?.text === "COMMAND" && /nvcc|CMAKE_CUDA_COMPILER\b/i.test(text),
      );
    const fixesNvcc =
      variable === "CMAKE_CUDA_COMPILER" &&
      values.some(({ text }) => /nvcc/i.test(text)) &&
      command.blocks.length === 0 &&
      !command.args.some(({ text }) => text === "CACHE");
    if (callsNvcc || fixesNvcc)
      context.report(command, callsNvcc ? "This command calls nvcc itself" : "This overrides -DCMAKE_CUDA_COMPILER", {
        severity: "note",
        reason: "names-nvcc",
        help: `Build with clangify build -- COMMAND. To do without clangify, ${callsNvcc ? "write clang's command beside it: clangify flags -- nvcc … prints one" : "put it under if(NOT CMAKE_CUDA_COMPILER)"}.`,
      });
  }
}

const COVERAGE = /--coverage|-fprofile-arcs/;

/** g++'s library for coverage does not serve clang's objects. */
function reportGcov(commands: readonly Command[], context: ProjectContext): void {
  const linked = commands.flatMap(linkArguments);
  const gcov = commands
    .filter((each) => !knowsCompiler(each))
    .flatMap(linkArguments)
    .find(({ text }) => /(?:^|[\s:;])(?:-l)?gcov(?![\w./-])/.test(text));
  const isInstrumented = ({ args }: Command): boolean =>
    args.some(({ text }) => text.includes("-Xarch_host") && COVERAGE.test(text));
  if (gcov && commands.some(isInstrumented) && !linked.some(({ text }) => COVERAGE.test(text)))
    context.report(gcov, "clang's objects need its own library for coverage, and this links g++'s", {
      reason: "coverage-library",
      help: "Link with --coverage instead, which suits both compilers.",
    });
}

export default defineTransform({
  name: "cmake-flags",
  summary: "Let a CMake project that uses the CUDA language build with clang too",
  safety: "safe",
  explanation: `After this rule, \`cmake -DCMAKE_CUDA_COMPILER=clang++\` builds the project with no clangify, and nvcc's build is as it was.

A command that hands nvcc's own flags to \`CMAKE_CUDA_FLAGS\`, to compile options, or to a variable that ends up in those, also as a list that is joined with spaces, gets a twin for clang under an \`if\`. Commands and generator expressions that already ask for the compiler are left, and so are options that the C++ compiler may get and has too, such as \`-pg\`. \`-O0\` and \`-O1\` become the host's alone, as with nvcc; higher levels reach clang's device code too. g++ also lets \`-lineinfo\` and \`-use_fast_math\` pass, so where it may get them, their twins are for CUDA sources alone; in a string of flags they are reported. A variable that serves anything else too is reported: a compile definition, a file, a name, a read by a computed name, a check, one of the project's functions, FindCUDA, or a command for nvcc itself or another program. So are compile options if such a command gets a target's, a switch such as \`--fmad\` whose value is a variable, a variable with commas or \`-ffast-math\` after \`-Xcompiler\`, a flag inside \`$<IF:…>\` or under another condition or in another command than its value, and a flag that another command looks for by its name. So is a twin that changes the number of a variable's items if a command counts them or picks one by position, or that empties a variable which a command tests or needs. In \`-arch=\${GPU}\`, clang gets the variable as it is and takes \`sm_80\` and \`native\`; a project that sets it to another kind of value is reported. In a variable that the linker gets too, flags for coverage and sanitizers reach both of clang's steps. A project that instruments for coverage and links \`gcov\` by name is reported.

Where CUDA is enabled, clang gets what nvcc does unasked: optimized device code, exact square roots and powers, the flags for [what nvcc tolerates](../flags.md#what-nvcc-tolerates), PTX for each of \`CMAKE_CUDA_ARCHITECTURES\` without \`-real\`, and objects that CMake's device link can read. If a project uses that variable beside \`-gencode\`, the flag's GPUs get PTX too. Where warnings are errors, g++'s own warning options and a loop that stays rolled do not stop clang. A project that links the driver's \`cuda\` or \`nvidia-ml\` by name gets the toolkit's stubs, one that calls \`this_cluster\` gets the macro that declares it, one that writes \`typeof\` gets that keyword, and one with \`__int128\` gets [its conversions](../flags.md#what-becomes-what). A file that has only some of these gets the rest. A project that tests or measures \`CMAKE_CUDA_FLAGS\` or a text that holds it, searches it for such a flag, takes one out of it or of a copy, filters or sorts a copy, cuts it into a list that it goes on using, glues its words together, counts on its being empty, forces it into the cache, repeats it among its compile options, or hands it to nvcc itself, to the C++ compiler or a check of it, to the linker or to an external project with a compiler of its own, is reported instead. Where the project splits the variable, or adds to it or to a copy that it takes back as to a list, the items are joined for clang. The variable is also known by a name that a loop or a macro's parameter gives.

FindCUDA, custom commands that call nvcc, and a fixed \`CMAKE_CUDA_COMPILER\` get a note: \`clangify build\` builds those as they are. So do an object library or a GPU that clang's device link may leave out, OpenMP without \`libomp\`, a test of \`CMAKE_CUDA_COMPILER_VERSION\`, a folder or an answer taken from \`CMAKE_CUDA_COMPILER\`, \`check_compiler_flag\` for one of nvcc's flags, \`-rdc=true\` that may reach the device link, \`INTERPROCEDURAL_OPTIMIZATION\`, a flag for g++ without \`-Xcompiler\` that clang lacks or that changes device code (\`-ffast-math\`, \`-O0\`), a flag such as \`--default-stream\` that the project gives to nvcc alone, a global of a \`.cu\` file whose initializer is seen to launch a kernel, a kernel that plain C++ hands to the runtime, \`__cluster_dims__\`, \`__maxnreg__\`, and nvcc's flags that come through the project's own functions, a loop, a computed name, another conversion, \`add_definitions\`, \`$<DEVICE_LINK:…>\` or \`cuda_select_nvcc_arch_flags\`. The templates of \`configure_file\` are not read. A target that is exported has the options of the compiler that configured it, so a package that was installed with clang may not suit nvcc. \`--extended-lambda\` becomes its macro, which breaks \`new\` in clang's device code; a run with \`-p\` tells whether yours has any.`,
  example: {
    file: "CMakeLists.txt",
    before: "project(app LANGUAGES CUDA)\nadd_compile_options(-Xptxas=-v -Wall)\n",
    after: `project(app LANGUAGES CUDA)
if(${IS_CLANG})
${defaultsFor([])
  .map((line) => `  ${line}`)
  .join("\n")}
endif()
if(${IS_CLANG})
  add_compile_options("SHELL:-Xcuda-ptxas -v" -Wall)
else()
  add_compile_options(-Xptxas=-v -Wall)
endif()
`,
  },
  targets: ["cuda"],
  keepsMeaning: true,
  runProject(context) {
    const read = context.buildFiles.map(readCommands);
    const commands = read.flatMap((each) => each.commands);
    reportOtherRoutes(commands, context);
    const enabling = enablingCommands(commands);
    if (enabling.length === 0) return;
    for (const { fault } of read)
      if (fault)
        context.report(fault, "This is not CMake's syntax, so the rest of the file was not read", {
          reason: "unparsed",
          help: "Check the file's flags by hand.",
        });
    // Defaults under such a test would pass for those that are missing.
    const isTested = enabling.some((each) => testOfFlags(each, commands));
    const overwriting = isTested ? [] : commands.filter((each) => overwritesFlags(each, enabling));
    const sites = flagSites(commands);
    const forPrograms = variablesForPrograms(commands);
    const build = {
      commands,
      forPrograms,
      otherReaders: otherReadersIn(commands, sites),
      handsOnOptions: handsOnOptions(commands, forPrograms),
      forHost: variablesForHost(commands),
      readsMatches: commands.some(readsMatch),
      inheritsMatches: commands.some((each) => readsMatch(each) && inheritsMatch(each, commands)),
      inDefinitions: variablesInDefinitions(commands),
      itemReaders: itemReadersIn(commands),
    };
    const hasDefaults = [...enabling, ...overwriting].map((each) => addDefaults(each, build, context)).includes(true);
    for (const list of hasDefaults ? unjoinedLists(commands, enabling) : [])
      addForClang(list, [JOIN_FLAGS], "This would put a semicolon behind clang's default flags", context);
    reportGcov(commands, context);
    const starts = withIncluders(enabling, commands);
    for (const site of sites) branch(site, isEnabledAt(site.command, starts), build, context);
    reportUnfollowedFlags(commands, sites, context);
    reportOpenMp(commands, sites, context);
    reportVersionTests(commands, context);
    reportProbes(commands, context);
    reportLinkTimeOptimization(commands, context);
    reportHostFlags(commands, sites, context);
    reportDeviceLink(commands, sites, context);
    reportNvccBranches(commands, sites, context);
    reportKernelUses(commands, context);
  },
});
