// A member may override a function of a base class that is declared out of sight.
import { classesAround, type FunctionDeclaration, type Project } from "../../../src/unstable.ts";
import { isToolkitVector } from "../../helpers/scalar-types.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { classNamesBehind } from "../../helpers/type-spellings.ts";
import { unknownHeadersNear } from "../../helpers/unknown-libraries.ts";
import { ancestorsOf, classesOf } from "../helpers/ancestors.ts";

/** Those of exceptions, error categories, stream buffers, facets and memory resources. */
const STANDARD_VIRTUAL =
  /^(?:what|name|message|equivalent|default_error_condition|do_\w+|imbue|setbuf|seekoff|seekpos|sync|showmanyc|xs(?:get|put)n|(?:under|over|u)flow|pbackfail)$/;
/** Their classes that device code derives from have no virtual functions. */
const GPU_LIBRARY = /^(?:thrust|cub|cuda|Eigen|eigen3|glm)\//;

export function mayOverrideLibrary(member: FunctionDeclaration, project: Project): boolean {
  if (!member.isInClass || !classesAround(member).at(-1)?.bases.length) return false;
  if (member.isConstructor || member.isDestructor || member.isFriend || member.outline.templates.length > 0)
    return false;
  const parameters = member.owners.flatMap(({ templateParameters }) => templateParameters ?? []);
  const isOutOfSight = (base: string): boolean =>
    !parameters.includes(base) &&
    !isToolkitVector(base) &&
    classNamesBehind(base, project).every((name) => classesOf(name, member, project).length === 0);
  return (
    !hasWord(member, ["static"], project) &&
    [member.owners.at(-1)?.name ?? "", ...ancestorsOf(member, project)]
      .flatMap((name) => classesOf(name, member, project))
      .some(({ bases }) => bases.some(isOutOfSight)) &&
    (STANDARD_VIRTUAL.test(member.name) ||
      unknownHeadersNear(member.file, project).some((header) => !GPU_LIBRARY.test(header)))
  );
}
