// A cast considers a class's explicit conversion functions, which a braced list or an argument passes over.
import { anyWordOf, contains, type Place, type Project, type Token } from "../../src/unstable.ts";
import { TypeClosure } from "./type-closure.ts";

interface Conversion extends Place {
  readonly isToBool: boolean;
}

function explicitConversions({ files, macros }: Project): Conversion[] {
  const explicit = anyWordOf([...macros.expandingTo(["explicit"])]).source;
  const pattern = new RegExp(String.raw`${explicit}[^;{}()]*\boperator\s+(\w+)`, "g");
  return files
    .filter(({ text }) => text.includes("operator"))
    .flatMap((file) =>
      [...file.code.matchAll(pattern)].map(({ index, 1: type }) => ({
        file,
        start: index,
        end: index + 1,
        isToBool: type === "bool",
      })),
    );
}

/** Whether the value may be an object that a cast to `type` converts in another way than the list or the call does. */
export function mayConvertOtherwise(value: readonly Token[], type: string, project: Project): boolean {
  const conversions = project.derive(explicitConversions).filter(({ isToBool }) => !isToBool || type === "bool");
  if (conversions.length === 0) return false;
  const { classes, varying } = new TypeClosure(project, value[0] as Token).add(value).complete();
  // One that a macro writes may be in any class.
  const mayBelongTo = (owner: Place, conversion: Place): boolean =>
    (conversion.file === owner.file && contains(owner, conversion)) ||
    conversion.file.directiveAt(conversion.start) !== undefined;
  return varying.size > 0 || [...classes].some((owner) => conversions.some((each) => mayBelongTo(owner, each)));
}
