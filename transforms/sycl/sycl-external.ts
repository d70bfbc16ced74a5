import {
  type Callable,
  type CallGraph,
  type DeviceCode,
  defineTransform,
  type FunctionDeclaration,
  isKind,
  type Project,
  type ProjectContext,
  type SourceFile,
  sideOfBuiltin,
} from "../../src/unstable.ts";
import { GPU_SOURCE } from "../helpers/attribute-spelling.ts";
import { isChecked } from "../helpers/built-files.ts";
import { attributePlace, hasWord, isFreeFunction } from "../helpers/specifiers.ts";
import { calledAcrossUnits, type Reached, unmarkedCallsOf } from "./helpers/across-units.ts";
import { featureTestNear, hasMacro, MACRO, STUB } from "./helpers/external-macro.ts";
import { mayBeDefinedByMacro } from "./helpers/macro-definitions.ts";
import { possibleCode } from "./helpers/possible-calls.ts";
import { realDeviceCode } from "./helpers/real-kernels.ts";
import {
  externalRestrictionsOf,
  isVariadic,
  type Restriction,
  restrictionsOf,
  unprovenCallsOf,
} from "./helpers/restrictions.ts";
import { includeHeaderFor } from "./helpers/sycl-header.ts";
import { undefinedCallsOf } from "./helpers/undefined-calls.ts";
import { optionalFormsOf } from "./helpers/unknown-forms.ts";
import { templateRecursionOf } from "./helpers/unread-code.ts";

const isMarked = ({ macros }: Project, { outline }: FunctionDeclaration): boolean =>
  outline.words.some((word) => word === "sycl_device" || macros.expandingTo([MACRO, "sycl_device"]).has(word));

/** A declaration inherits the attribute from an earlier one that its unit sees. */
function lacksMacro(project: Project, declarations: readonly FunctionDeclaration[]): boolean {
  const marked = declarations.filter((each) => isMarked(project, each));
  return declarations.some(({ file }) => !marked.some((other) => project.includes.includes(file, other.file)));
}

/** With no definition of its own, such a function is a template's general case, and a specialisation is what runs. */
function isGeneralCase({ definition, declarations: [first] }: Callable, project: Project): boolean {
  if (definition || !first?.hasOwnTemplate) return false;
  const { declarations, includes } = project;
  return includes
    .inSight(declarations.overloadsOf(first), first.file)
    .some(({ isDefinition, isSpecialization }) => isDefinition && isSpecialization);
}

const hasSeveralHomes = (callable: Callable, graph: CallGraph): boolean =>
  new Set(graph.definitionsOf(callable).map(({ file }) => file)).size > 1;

function mark(context: ProjectContext, declarations: readonly FunctionDeclaration[], chain: DeviceCode["chain"]): void {
  const { project } = context;
  const unmarked = declarations.filter((each) => !isMarked(project, each) && each.outline.form !== "instantiation");
  const first = unmarked.find(({ isDefinition }) => !isDefinition) ?? unmarked[0];
  if (!first) return;
  const lacking = (gaining: ReadonlySet<SourceFile>): Set<SourceFile> =>
    new Set(unmarked.filter(({ file, start }) => !hasMacro(project, file, start, gaining)).map(({ file }) => file));
  const message = `A kernel calls ${first.qualifiedName} from another translation unit, so it needs ${MACRO} and its own unit needs -fsycl`;
  if (declarations.some((each) => isFreeFunction(each) && hasWord(each, ["static"], project))) {
    context.report(first.namePlace, `${message}. Not changed, because a macro may make it static`, {
      severity: "error",
      reason: "linkage",
      help: `Put ${MACRO} into the definitions of that macro that are not static.`,
      related: chain,
    });
    return;
  }
  const gaining = lacking(lacking(new Set()));
  const [test] = [...gaining].flatMap((file) => featureTestNear(file, project) ?? []);
  if (test) {
    context.report(
      first.namePlace,
      `${message}. Not changed, because defining ${MACRO} for g++ would upset the project's own test or definition of it`,
      {
        severity: "error",
        reason: "macro-tested",
        help: "Test SYCL_LANGUAGE_VERSION there instead, or give that macro another name, and migrate again.",
        related: [{ at: test, message: "tested or set here" }],
      },
    );
    return;
  }
  context.fix(
    first.namePlace,
    message,
    (edit) => {
      for (const file of gaining) edit.addToPreamble(file, STUB);
      for (const each of unmarked) edit.insertBefore(attributePlace(each, project), `${MACRO} `);
    },
    { related: chain },
  );
}

/** For each function that device code reaches, something that SYCL forbids in it or below it. */
function firstRestrictions(
  deviceCode: ReadonlyMap<Callable, DeviceCode>,
  own: ReadonlyMap<Callable, readonly Restriction[]>,
): Map<Callable, Restriction> {
  const callers = new Map<Callable, Callable[]>();
  for (const { callable, uses } of deviceCode.values())
    for (const callee of uses.flatMap(({ callees, doubt }) => (doubt ? [] : callees)))
      if (!callers.get(callee)?.push(callable)) callers.set(callee, [callable]);
  const found = new Map([...own].flatMap(([callable, [first]]) => (first ? [[callable, first] as const] : [])));
  for (const [callable, restriction] of found)
    for (const caller of callers.get(callable) ?? []) if (!found.has(caller)) found.set(caller, restriction);
  return found;
}

type Obstacle = Pick<Restriction, "reason" | "help"> & {
  readonly because: string;
  readonly severity?: "error" | "note";
};

function obstacleTo(
  { callable, doubt, chain }: Reached,
  isDefinedTwice: boolean,
  restriction: Restriction | undefined,
  unproven: Restriction | undefined,
  undefinedCall: Restriction | undefined,
): Obstacle | undefined {
  const { definition } = callable;
  if (doubt === "overload" || doubt === "receiver")
    return {
      reason: "ambiguous",
      ...(doubt === "receiver" && { severity: "note" }),
      because: "the text does not show that the call means this function",
      help: "Add it by hand if so, or run with -p, so that the compiler settles it.",
    };
  if (!definition || isDefinedTwice)
    return {
      reason: "no-definition",
      because: "the given paths hold no single definition of it",
      help: `${definition ? "Leave the other programs that define it out of" : "Add the file that defines it to"} the paths.`,
    };
  if (
    GPU_SOURCE.test(definition.file.path) &&
    !chain.some(({ at }) => at.file !== definition.file && GPU_SOURCE.test(at.file.path))
  )
    return {
      reason: "no-definition",
      because: "only a CUDA or HIP source defines it",
      help: "Add the SYCL program's definition to the paths, or move this one to a C++ file.",
    };
  if (definition.file.path.endsWith(".c"))
    return {
      reason: "c-file",
      severity: "error",
      because: "a C file defines it",
      help: "Compile that file as C++ with -fsycl.",
    };
  if (
    callable.declarations.some(({ file, outline }) =>
      /^\s*,/.test(file.text.slice(outline.signatureEnd, outline.signatureEnd + 80)),
    )
  )
    return {
      reason: "declarations",
      severity: "error",
      because: "its declaration also declares another name",
      help: "Give it a declaration of its own.",
    };
  // A template's kernel exists only if something instantiates it.
  const launch = chain[0]?.at;
  const isInTemplate = Boolean(launch?.file.functionAt(launch.start)?.templateParameters.length);
  if ((doubt === "condition" || isInTemplate) && unproven && !restriction)
    return {
      reason: unproven.reason,
      because: `the call depends on ${doubt ? "a condition" : "a template"}, and ${unproven.message}`,
      help: unproven.help,
    };
  if (undefinedCall && !restriction)
    return { reason: undefinedCall.reason, because: undefinedCall.message, help: undefinedCall.help };
  return (
    restriction && {
      reason: "restricted",
      severity: "error",
      because: `its own unit would stop compiling: ${restriction.message}`,
      help: restriction.help,
    }
  );
}

function reportRestrictions(
  context: ProjectContext,
  deviceCode: ReadonlyMap<Callable, DeviceCode>,
  external: ReadonlyMap<Callable, Reached>,
): Map<Callable, Restriction[]> {
  const restrictions = new Map<Callable, Restriction[]>();
  for (const code of deviceCode.values()) {
    const { callable, doubt } = code;
    const isExternal = external.has(callable) || callable.declarations.some((each) => isMarked(context.project, each));
    const own = [
      ...restrictionsOf(code, context.project),
      ...(isExternal ? externalRestrictionsOf(code, context.options.syclVersion) : []),
    ];
    restrictions.set(callable, own);
    for (const { at, message, reason, help } of doubt && doubt !== "condition" ? [] : own)
      if (context.canEdit(at.file))
        context.report(at, message, { severity: doubt ? "warning" : "error", reason, help, related: code.chain });
  }
  return restrictions;
}

/** The compiler checks a SYCL unit in the build's configuration alone, and a mark brings the others to the device too. */
function noteOtherConfigurations(
  context: ProjectContext,
  functions: readonly Callable[],
  deviceCode: ReadonlyMap<Callable, DeviceCode>,
  graph: CallGraph,
): void {
  const { project } = context;
  for (const code of possibleCode(functions, deviceCode, graph, project).values()) {
    const sure = deviceCode.get(code.callable);
    if (!sure) continue;
    const known = sure.doubt ? [] : restrictionsOf(sure, project);
    const [first] = [...restrictionsOf(code, project), ...optionalFormsOf(code, project)];
    if (first && known.length === 0 && context.canEdit(first.at.file))
      context.report(first.at, `With ${MACRO}, this unit may not compile in another configuration: ${first.message}`, {
        severity: "note",
        reason: "configuration",
        help: "Keep that code from the device with #ifndef __SYCL_DEVICE_ONLY__, or add the configuration to the database.",
      });
  }
}

/** Units that declare a function for themselves each have a callable, with one definition between them. */
function byDefinition(reached: Iterable<Reached>): Iterable<Reached[]> {
  const groups = new Map<object, Reached[]>();
  for (const each of reached) {
    const key = each.callable.definition ?? each.callable;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return groups.values();
}

export default defineTransform({
  name: "sycl-external",
  summary: "Add SYCL_EXTERNAL to functions that a kernel calls in another translation unit",
  safety: "safe",
  explanation: `A SYCL compiler finds device code within one translation unit only. A function that a kernel reaches and another unit defines gains \`SYCL_EXTERNAL\` on every declaration, and so does a constructor that \`using Base::Base\` inherits, if no other takes as many arguments. DPC++ predefines the macro for the device alone, so a file that may lack SYCL's header gains an empty definition for the host and for g++. The device has \`assert\`, \`div\`, \`rand\` and \`srand\` only in a unit with that header: with \`-p\` the unit gains it, and without, the function is reported. A definition in a CUDA or HIP source is another back end's, and is reported. So is a function that a macro may define a second time, or make \`static\`. If the project tests for the macro itself, undefines it or gives it a text of its own, the empty definition would upset that, so the function is reported.

The rule reports what the macro cannot serve: variables, constants that a call, a constructor or another variable sets at run time, variadic functions, virtual calls, function pointers, recursion, exceptions, a \`new\` or a standard container that allocates, \`long double\`, 128-bit numbers, arrays of variable length, x86's intrinsics and assembly, \`parallel_for_work_item\`, \`std::sort\`, \`strchr\` and its kin, and the standard libraries' I/O, clocks and number parsing. A function that does one of these, or calls one that does, is not marked, since its own unit would stop compiling. Without \`-p\`, neither is one that calls a function which the paths only declare, or uses more of a library than the device is known to have: SYCL itself, math, and the simple algorithms and classes of \`std\`. \`drand48\`, \`std::function\`, \`std::array::at\`, \`std::get\` in a unit with a variant, \`delete\`, a function that is passed or stored, a call of a value of unknown type, an instantiation for \`long double\`, a variable that is not seen to be a constant with a value at compile time, a constant that points to a variable or has a \`mutable\` member, a call in a local class of anything else, and a copy, a conversion or an operator of an object that holds a \`std::string\` or another library's class are beyond that. Each literal, reserved word and type must be of a known form, also in the aliases, variables and members that the function names. \`1.0L\`, \`3_db\`, \`M_PIl\`, \`long double\`, \`__int128\`, assembly other than a barrier, an array that a macro sizes by a variable, and a class with an array of length 0 are not. Code in a template or under \`#if\` counts too, unless the device never sees it, and so does each definition of a macro. So do the calls that are only possible: each overload that may be meant, the destructors of a result, the constructors, assignments and destructors of an array's elements, of an aggregate's members and of a template argument that is held by value, the constructor behind a bare list or an assigned number, a loop's \`begin\` and \`end\` outside a class, the members of a template's arguments that it calls on an object of unknown type, and the members and operators of a class that an algorithm or a container of \`std\` gets. If another unit defines one of these and no kernel is seen to reach it, the caller is reported. Under \`--sycl-version 1.2.1\`, the same goes for a raw pointer in the signature.

A \`parallel_for\` of the project's own or of another library starts no kernel, unless it hands its work to SYCL's. A function that a kernel calls only in a template, or under \`#if\` or \`if constexpr\`, is marked only if all that it calls is known to exist on the device.

With \`-p\`, the compiler checks a mark only in the configurations of the build. What the device lacks, and an \`#if\` may bring into a marked function, gets a note.`,
  example: {
    before: `#include <sycl/sycl.hpp>
float energy(float mass);
void run(sycl::queue& queue, float* p) { queue.single_task([=] { *p = energy(*p); }); }
`,
    options: ["--target", "sycl"],
  },
  targets: ["sycl"],
  triggers: ["parallel_for", "single_task", MACRO],
  runProject(context) {
    const graph = context.project.callGraph(context.options);
    const deviceCode = realDeviceCode(context.project, graph);
    const external = calledAcrossUnits(context.project, deviceCode);
    const restrictions = reportRestrictions(context, deviceCode, external);
    const blocking = firstRestrictions(deviceCode, restrictions);
    const firstOf = (
      all: ReadonlyMap<Callable, DeviceCode>,
      find: (code: DeviceCode) => Restriction[],
    ): Map<Callable, Restriction> =>
      firstRestrictions(all, new Map([...all].map(([callable, code]) => [callable, find(code)])));
    const unproven = firstOf(deviceCode, unprovenCallsOf);
    // With -p, the compiler's error takes the change back.
    const unchecked = [...external.keys()].filter(
      ({ declarations, definition, place }) =>
        lacksMacro(context.project, declarations) && !isChecked((definition ?? place).file, context),
    );
    const possible = possibleCode(unchecked, deviceCode, graph, context.project);
    const checked = [...external.keys()].filter(({ definition }) => definition && isChecked(definition.file, context));
    noteOtherConfigurations(context, checked, deviceCode, graph);
    const willBeMarked = (callee: Callable): boolean =>
      deviceCode.has(callee) ||
      external.has(callee) ||
      callee.declarations.some((each) => isMarked(context.project, each));
    const undefinedCalls = firstOf(possible, (code) => [
      ...restrictionsOf(code, context.project).map((each) => ({
        ...each,
        message: `its own unit may stop compiling: ${each.message}`,
      })),
      ...undefinedCallsOf(code, context.project, (each) => isMarked(context.project, each)),
      ...templateRecursionOf(code, possible, context.project),
      ...unmarkedCallsOf(code, willBeMarked, context.project),
    ]);
    for (const ways of byDefinition(external.values())) {
      const declarations = [...new Set(ways.flatMap(({ callable }) => callable.declarations))];
      const surest = ways.find(({ doubt }) => !doubt) ?? (ways[0] as Reached);
      const { callable, chain } = surest;
      const at = declarations.find(({ isDefinition }) => !isDefinition)?.namePlace ?? callable.place;
      const isLibrary = !callable.definition && (sideOfBuiltin(callable.name) || !context.canEdit(at.file));
      const isReportedAtCall = graph.virtualFamily(callable) || (isVariadic(callable) && !surest.doubt);
      if (
        isLibrary ||
        isGeneralCase(callable, context.project) ||
        !lacksMacro(context.project, declarations) ||
        isReportedAtCall
      )
        continue;
      const obstacle = obstacleTo(
        surest,
        hasSeveralHomes(callable, graph) || mayBeDefinedByMacro(callable, context.project),
        blocking.get(callable),
        unproven.get(callable),
        undefinedCalls.get(callable),
      );
      if (!obstacle) mark(context, declarations, chain);
      else if (obstacle.reason !== "restricted" || !restrictions.get(callable)?.length) {
        const { because, ...details } = obstacle;
        const message = `${callable.name} needs ${MACRO} if a kernel calls it. Not changed, because ${because}`;
        context.report(at, message, { ...details, related: chain });
      }
    }
  },
  repair(diagnostic, context) {
    if (!isKind(diagnostic, "needs-sycl-external")) return;
    const at = diagnostic.notes.find((note) => isKind(note, "declared-here"))?.at;
    const declaration = at && context.project.file(at.path)?.functionAt(at.start);
    const graph = context.project.callGraph(context.options);
    const callable = declaration && graph.callableOf(declaration);
    if (!callable?.definition) return includeHeaderFor(diagnostic, context);
    // Whichever definition this program has inherits the attribute.
    const isShared = hasSeveralHomes(callable, graph);
    mark(
      context,
      callable.declarations.filter(({ isDefinition }) => !(isShared && isDefinition)),
      [],
    );
  },
});
