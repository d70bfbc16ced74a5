// Functions that promise a reference and return nothing. clang deletes their callers.
import { type FunctionDeclaration, type Place, type Project, spell, type Token } from "../../../src/unstable.ts";
import { mayBeInRenamedClass } from "../../helpers/class-name.ts";

const RETURNS_ITSELF = /^operator\s*(?:[-+*/%^&|]?=|<<=|>>=|\+\+|--)$/;
/** Words with which a body may return, or never get to its end. One in capitals may be a library's macro. */
const MAY_LEAVE =
  /return|throw|abort|exit|trap|assert|unreachable|terminate|fatal|fail|error|^asm$|^__asm|^[A-Z][A-Z\d_]{2,}$/;

/** From the text alone, since few functions pass and tokens are costly. */
function mayLackReturn({ file, outline, body }: FunctionDeclaration): boolean {
  if (!body || !/&\s*$/.test(file.code.slice(outline.specifiersStart, outline.declaratorStart))) return false;
  return !/\breturn\b|#/.test(file.code.slice(body.start, body.end));
}

/** A macro that is a number, as a loop's bound often is, cannot leave the function. */
function mayLeave({ kind, text, file }: Token, { macros, includes }: Project): boolean {
  if (kind !== "word") return false;
  const definitions = macros.definitionsOf(text);
  // Another unit's macro says nothing of the name here.
  if (includes.inSight(definitions, file).length === 0 && MAY_LEAVE.test(text)) return true;
  return !definitions.every(({ body }) => /^\(?-?\d[\w.]*\)?$/.test(spell(body)));
}

export function lacksReturn(declaration: FunctionDeclaration, project: Project): boolean {
  if (!mayLackReturn(declaration)) return false;
  const tokens = declaration.file.tokensIn(declaration.body as Place);
  return tokens[0]?.text === "{" && !tokens.some((token) => mayLeave(token, project));
}

/** Whether it is an assignment or a step that gives a reference to its own class, which by custom is `*this`. */
export function returnsItself(declaration: FunctionDeclaration, project: Project): boolean {
  const owner = declaration.owners.at(-1);
  const { words } = project.spaces.of(declaration);
  const type = declaration.returnType.filter(({ text }) => !words.includes(text)).map(({ text }) => text);
  return (
    RETURNS_ITSELF.test(declaration.name) &&
    declaration.isInClass &&
    !mayBeInRenamedClass(declaration) &&
    declaration.suffixTokens.every(({ text }) => text === "noexcept") &&
    type.join(" ").replace(/^const /, "") === `${owner?.name} &`
  );
}
