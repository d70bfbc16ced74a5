import {
  type ClassDeclaration,
  classesAround,
  contains,
  defineTransform,
  includesOf,
  isKeyword,
  isKind,
  itemsIn,
  namesOfClass,
  type Place,
  type Project,
  type ProjectContext,
  placeOf,
  type Token,
} from "../../src/unstable.ts";
import { allMentionsOf } from "../helpers/all-mentions.ts";
import { GPU_SOURCE } from "../helpers/attribute-spelling.ts";
import { isChecked } from "../helpers/built-files.ts";
import { outermost } from "../helpers/constructors.ts";
import { macroAround, mayName, withMacroBodies } from "../helpers/expansion.ts";
import { cursorAt } from "../helpers/places.ts";
import { unknownHeadersNear } from "../helpers/unknown-libraries.ts";
import { clangMaySee } from "../helpers/visibility.ts";

const CLASS_KEY = /^(?:struct|class|union)$/;
/** The member types that the traits of the standard library, Thrust and CUB look for. They would find a tag of that name. */
const ASKED_BY_TRAITS =
  /^(?:(?:const_)?(?:(?:void_)?pointer|reference|iterator)|(?:value|element|difference|size|allocator|result|key|mapped|system|(?:first_|second_)?argument)_type|raw_pointer|wrapped_reference_hint|TempStorage|tuning|iterator_(?:category|concept)|is_(?:transparent|always_equal)|propagate_on_\w+|type)$/;

/** The libraries whose traits are listed above. */
const LISTED = /^(?:thrust|cub|cuda)\//;

const headOf = ({ file, start, body }: ClassDeclaration): Token[] => file.tokensIn({ start, end: body.start });
const nameOf = ({ scope }: ClassDeclaration): string => scope.at(-1)?.name ?? "";

/** The outline names such a class after its `typedef`. */
const lacksTag = (each: ClassDeclaration): boolean =>
  nameOf(each) !== "" && !headOf(each).some(({ text }) => text === nameOf(each));

/** In plain C++, clang only warns. */
function definesFunctionForGpu({ file, body }: ClassDeclaration, project: Project): boolean {
  const members = itemsIn(file.functions.items, body).filter(
    (each) => each.isInClass && each.body !== undefined && clangMaySee(project, each),
  );
  if (members.length === 0) return false;
  const isInGpuUnit = [...project.includes.includersOf(file)].some((path) => GPU_SOURCE.test(path));
  return isInGpuUnit || members.some((each) => /device/.test(project.spaces.of(each).space));
}

const pathOf = (scope: ClassDeclaration["scope"]): string => scope.map(({ name }) => name).join("::");

/** The classes that may inherit from it at any remove, also through an alias or as a template's argument. */
function descendantsOf(definition: ClassDeclaration, project: Project): ClassDeclaration[] {
  const names = new Set(namesOfClass(definition));
  const found: ClassDeclaration[] = [];
  for (const name of names)
    for (const file of project.filesWith([name])) {
      const heirs = file.outline.classes
        .filter(({ bases }) => bases.length > 0)
        .map((each) => ({ ...each, file }))
        .filter((each) => nameOf(each) !== name && mayName(headOf(each), name, project));
      const aliases = file.outline.others.filter(
        (each) =>
          each.kind === "alias" && each.scope.at(-1)?.kind !== "class" && mayName(file.tokensIn(each), name, project),
      );
      found.push(...heirs);
      for (const each of [...heirs.flatMap(namesOfClass), ...aliases.flatMap((alias) => alias.names)]) names.add(each);
    }
  return found;
}

/** At any remove. An alias or a template's parameter counts as one. */
function hasLibraryBase({ bases, file }: ClassDeclaration, { declarations, includes }: Project): boolean {
  const names = new Set(bases);
  for (const name of names) {
    const found = includes.inSight(declarations.classesNamed(name), file);
    if (found.length === 0) return true;
    for (const base of found.flatMap((each) => each.bases)) names.add(base);
  }
  return false;
}

/** Whether some base is not plainly public, so that the class's own heirs may not name what it inherits. */
function mayInheritPrivately(definition: ClassDeclaration): boolean {
  const head = headOf(definition).map(({ text }) => text);
  const key = head.findLast((word) => CLASS_KEY.test(word));
  const open = head.filter((word) => word === "public" || word === "protected");
  return head.includes("private") || (key === "class" && open.length < definition.bases.length);
}

/** Whether the mention may test some class for a member of that name, itself or as a macro's argument. */
function mayAskForMember(mention: Place, scope: ClassDeclaration["scope"], project: Project): boolean {
  const { tokens = [], index = 0 } = cursorAt(mention) ?? {};
  const qualifier = tokens[index - 1]?.text === "::" ? tokens[index - 2] : undefined;
  if (qualifier)
    return (
      /^[>)]$/.test(qualifier.text) ||
      (qualifier.kind === "word" &&
        !isKeyword(qualifier.text) &&
        !scope.some(({ name }) => name.split("::").includes(qualifier.text)))
    );
  const macro = macroAround(tokens, index);
  const names = withMacroBodies(macro ? [macro] : [], project).map(({ text }) => text);
  return names
    .flatMap((name) => project.macros.definitionsOf(name))
    .map((each) => each.read())
    .some(({ parameters = [], body }) =>
      body.some(({ text }, at) => parameters.includes(text) && body[at - 1]?.text === "::"),
    );
}

/** A tag is also a member of its class, and so hides its namesakes in bases and from derived classes. In C, tags clash only with tags. */
function mayMeetNamesake(definition: ClassDeclaration, project: Project): boolean {
  const { declarations, includes } = project;
  const { file, scope } = definition;
  const [name, home] = [nameOf(definition), pathOf(scope.slice(0, -1))];
  const isElsewhere = (each: ClassDeclaration): boolean => pathOf(each.scope.slice(0, -1)) !== home;
  // A library's namesakes are out of sight, but matter only to an heir in another scope or with a base of a library's.
  const isExposed = (heir: ClassDeclaration): boolean =>
    isElsewhere(heir) ||
    heir.bases.some((base) => includes.inSight(declarations.classesNamed(base.replace(/<.*/s, "")), file).length === 0);
  const heirs = descendantsOf(definition, project);
  const isDirect = ({ bases }: ClassDeclaration): boolean => bases.includes(name);
  // An heir finds the inherited tag first, even one that it has no access to, and before its own template parameter.
  const isMisled = (heir: ClassDeclaration): boolean =>
    heir.scope.some(({ templateParameters }) => templateParameters?.includes(name)) ||
    heir.bases.some((base) => includes.inSight(declarations.classesNamed(base), heir.file).some(mayInheritPrivately));
  // The members of a library's base show only where code uses them.
  const mayBeInherited = (mention: Place): boolean => {
    const { tokens = [], index = 0 } = cursorAt(mention) ?? {};
    const before = tokens[index - 1]?.text ?? "";
    return (
      /^(?:\.|->)$/.test(before) ||
      (before === "::" && tokens[index - 2]?.text === name) ||
      heirs.some((heir) => heir.file === mention.file && contains(heir.body, mention))
    );
  };
  const rivals = [
    ...(hasLibraryBase(definition, project) ? allMentionsOf(project, name).filter(mayBeInherited) : []),
    ...heirs.filter((heir) => (isDirect(heir) && isExposed(heir)) || isMisled(heir)),
    ...allMentionsOf(project, name).filter(
      (each) => scope.at(-2)?.kind !== "class" && mayAskForMember(each, scope, project),
    ),
    ...declarations.classesNamed(name).filter((each) => isElsewhere(each) || (each.file !== file && !lacksTag(each))),
    ...declarations
      .othersNamed(name)
      .filter((each) => each.kind !== "using" && (each.kind === "enum" || pathOf(each.scope) !== home)),
    ...declarations.functionsNamed(name).filter((each) => pathOf(each.outline.scope) !== pathOf(scope)),
  ];
  return includes.inSight<Place>(rivals, file).length > 0;
}

/** These have no tags, or nvcc reads them too and would have refused a typedef by the name of one. */
const SEEN_BY_NVCC = /^(?:assert|ctype|cuda_runtime(?:_api)?|errno|float|inttypes|limits|math|std\w+|string|time)\.h$/;

/** In C, a typedef may share its name with a tag, such as `option` in `<getopt.h>`. The system's tags are in lower case. */
function systemHeaderOfC(definition: ClassDeclaration, project: Project): string | undefined {
  if (/[A-Z]/.test(nameOf(definition))) return undefined;
  const { includes } = project;
  const units = [...includes.includersOf(definition.file)].filter((path) => path.endsWith(".c"));
  return units.map((path) => project.derive(systemHeadersOfC).get(path)).find(Boolean);
}

/** For each C source, a header from outside the project that may declare tags. */
function systemHeadersOfC(project: Project): Map<string, string> {
  const found = new Map<string, string>();
  for (const file of project.files) {
    const header = includesOf(file).find(
      (each) =>
        !SEEN_BY_NVCC.test(each.name) &&
        project.resolve(each).length === 0 &&
        each.name.endsWith(".h") &&
        project.view({ compiler: "plain", side: "host" }, each.directive).sees(each.directive) !== false,
    );
    if (header)
      for (const path of project.includes.includersOf(file)) if (path.endsWith(".c")) found.set(path, header.name);
  }
  return found;
}

/** Why the name cannot be the tag too. */
function obstacleTo(definition: ClassDeclaration, { project, options }: ProjectContext): string | undefined {
  const { file, start, end } = definition;
  const name = nameOf(definition);
  const [first, second] = file.tokensIn({ start: end, end: file.code.indexOf(";", end) + 1 });
  const head = headOf(definition);
  if (head.some(({ kind }) => kind === "directive") || file.branchAt(start) !== file.branchAt(end - 1))
    return "an #if cuts through its declaration";
  if (!CLASS_KEY.test(head[1]?.text ?? "") || first?.text !== name || !/^[;,]$/.test(second?.text ?? ""))
    return `${name} may stand for more than the class, such as a qualifier or an alignment`;
  if (mayName(file.tokensIn(definition), name, project)) return `the class uses another ${name}`;
  if (ASKED_BY_TRAITS.test(name)) return `a library's trait may take the tag for a member type ${name}`;
  // With -p, the change is taken back if nvcc's code differs.
  const isJudged = isChecked(file, { project, options });
  const library = isJudged ? undefined : unknownHeadersNear(file, project).find((each) => !LISTED.test(each));
  if (library) return `a trait in ${library} may take the tag for a member type. With -p, the compilers settle that`;
  const header = isJudged ? undefined : systemHeaderOfC(definition, project);
  if (header) return `a C source includes ${header}, which may have a tag ${name}. With -p, the compilers settle that`;
  return mayMeetNamesake(definition, project) ? `the tag may hide another ${name}, or clash with it` : undefined;
}

function addTag(definition: ClassDeclaration, context: ProjectContext): void {
  const head = headOf(definition);
  const at = head.find(({ text }) => CLASS_KEY.test(text)) ?? definition;
  const name = nameOf(definition);
  const message = `In GPU code, clang refuses member functions in ${name}, which only a typedef names`;
  const obstacle = obstacleTo(definition, context);
  const colon = outermost(head).find(({ text }) => text === ":");
  const last = head.at(colon ? head.indexOf(colon) - 1 : -1) ?? at;
  if (obstacle)
    context.report(at, `${message}. Not changed, because ${obstacle}`, {
      severity: "error",
      reason: "name-taken",
      help: "Give the class a tag of its own, as in typedef struct Tag { … } Name;",
    });
  else context.fix(at, message, (edit) => edit.insertAfter(last, ` ${name}`));
}

export default defineTransform({
  name: "typedef-tag",
  summary: "Name a class that has member functions and only a typedef for its name",
  safety: "safe",
  explanation: `nvcc accepts member functions in \`typedef struct { … } Name;\`. In a GPU unit, clang refuses such a \
class if it defines one. The rule writes the typedef's name as the tag too, which changes no symbol. In a member, \`__PRETTY_FUNCTION__\`, and so the message of a failed \`assert\`, then names the class.

It reports a typedef that adds a qualifier or an attribute, and a class whose tag could hide something: one whose name means something else in the same unit, one that a template may ask for as \`typename T::Name\`, as the standard library does for \`value_type\` or \`pointer\`, or one from which a class derives in another scope or together with a library's class. So it does if the class has a library's base and code uses the name as a member, if a class would inherit the tag through a private base, or has a template parameter of that name. Without \`-p\`, it also reports a class whose unit includes a C++ library from outside the paths, other than Thrust and CUB, since any of its traits may ask for the name. So it does for a name in lower case if a C source reads it beside a system header, which may have such a tag, as \`<getopt.h>\` has \`option\`.`,
  example: {
    before: "typedef struct { float x; __device__ float twice() const { return 2 * x; } } Point;\n",
    after: "typedef struct Point { float x; __device__ float twice() const { return 2 * x; } } Point;\n",
  },
  targets: ["cuda", "hip"],
  triggers: ["typedef"],
  keepsMeaning: true,
  runProject(context) {
    const { project } = context;
    for (const file of project.filesWith(["typedef"]).filter((each) => context.canEdit(each)))
      for (const outline of file.outline.classes.filter(({ start }) => file.text.startsWith("typedef", start))) {
        const definition = { ...outline, file };
        if (lacksTag(definition) && definesFunctionForGpu(definition, project)) addTag(definition, context);
      }
  },
  repair(diagnostic, context) {
    const at = isKind(diagnostic, "needs-tag") && placeOf(context.project, diagnostic.at);
    const outline = at ? classesAround(at).at(-1) : undefined;
    const definition = at && outline && { ...outline, file: at.file };
    if (definition && at.start <= definition.body.start && lacksTag(definition)) addTag(definition, context);
  },
});
