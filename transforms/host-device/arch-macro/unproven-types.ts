// nvcc proves a template or a macro only for the types that its own units give it.
import {
  type Branch,
  type Directive,
  type FunctionDeclaration,
  isKeyword,
  type Place,
  type Project,
  type ProjectContext,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { GPU_SOURCE } from "../../helpers/attribute-spelling.ts";
import { isChecked } from "../../helpers/built-files.ts";
import { isForHipAlone } from "../../helpers/hip-units.ts";
import { declaresAt } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { statementAt } from "../../helpers/statements.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { useWithType } from "../helpers/instance-types.ts";
import { findIn, pointeeWords } from "./intrinsic-types.ts";
import { isSeenByCuda, isUnderTestForHip, type SeesAfterwards } from "./library-headers.ts";
import { isProvenByCuda } from "./losses.ts";
import { argumentsOf, FOR_FEW_TYPES, NUMBER, typesFor, typesOf } from "./operand-types.ts";
import { misfitIn } from "./untried-types.ts";

const OPERATOR = /^(?:[-+*/%^|]=?|<<|[=!]=)$/;

/** The macro or the template around the call or operator, if its users decide the types of the operands. */
function deciderOf(
  tokens: readonly Token[],
  index: number,
  project: Project,
): Directive | FunctionDeclaration | undefined {
  const token = tokens[index] as Token;
  const { kind, text, file, start } = token;
  const [macro, owner] = [file.directiveAt(start), file.functionAt(start)];
  if (kind === "word" ? isKeyword(text) || NUMBER.test(text) || (macro && index === 0) : !OPERATOR.test(text))
    return undefined;
  const isBinary = /[\w)\]]$/.test(tokens[index - 1]?.text ?? "") && !(text === "*" && declaresAt(tokens, index + 1));
  if (kind !== "word" && !isBinary) return undefined;
  const operands = kind === "word" ? argumentsOf(tokens, index).flat() : statementAt(tokens, index);
  if (macro) {
    // It may also end in a function's name, and leave the arguments to its user.
    if (index === tokens.length - 1 && (sideOfBuiltin(text) || project.declarations.functionsNamed(text).length > 0))
      return macro;
    const parameters = project.macros.definitionsOf(macro.subject).flatMap((each) => each.read().parameters ?? []);
    return operands.some((each) => [...parameters, "__VA_ARGS__"].includes(each.text)) ? macro : undefined;
  }
  if (!owner?.body || start < owner.body.start || owner.templateParameters.length === 0) return undefined;
  if (owner.templateParameters.includes(text) || declaresAt(tokens, index)) return undefined;
  const object =
    /^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "") && tokens[index + 1]?.text === "("
      ? tokens.slice(index - 2, index - 1)
      : [];
  const { names } = new TypeClosure(project, token).add([...object, ...operands]);
  return owner.templateParameters.some((each) => names.has(each)) ? owner : undefined;
}

const hasCodeForHip = ({ files }: Project): boolean =>
  files.some(({ path, text }) => path.endsWith(".hip") || /(?<![A-Z])(?:HIP|ROCM|AMD(?!64))|hip_runtime/.test(text));

const isWrittenForHip = (mention: Place, project: Project): boolean =>
  isUnderTestForHip(mention) ||
  isForHipAlone(mention.file, project) ||
  // Only a GPU's compiler reads such a file, and CUDA's does not get here.
  (GPU_SOURCE.test(mention.file.path) && !isSeenByCuda(mention, project));

/** A call or an operator in the branch, to which code that only HIP compiles may give a type that it does not take. */
export function unprovenCallIn(
  gained: Branch,
  lost: readonly Branch[],
  context: ProjectContext,
  sees: SeesAfterwards,
): Token | undefined {
  const { project } = context;
  const isCompiled = isChecked(gained.file, context);
  const isAlreadyUsed = ({ text }: Token): boolean =>
    lost.some((branch) =>
      findIn(branch, (other) => other.text.replace(/(?<=[^=!])=$/, "") === text.replace(/(?<=[^=!])=$/, "")),
    );
  // With -p, the compiler's error takes the change back.
  const misfit = isCompiled ? undefined : misfitIn(gained, project, sees);
  return (
    misfit ??
    findIn(gained, (call, index, tokens) => {
      const isAsked = FOR_FEW_TYPES.test(call.text) || (!isCompiled && call.kind !== "directive");
      const user = isAsked && deciderOf(tokens, index, project);
      if (!user || !sees(call) || isAlreadyUsed(call)) return false;
      const known = typesFor(call, project);
      // The search is long, and without such code only a direct use can count.
      if (!known && !FOR_FEW_TYPES.test(call.text) && !project.derive(hasCodeForHip)) return false;
      const mayNotFit = (mention: Place): boolean => {
        const use = cursorAt(mention);
        if (!use || !sees(mention) || isProvenByCuda(use.token, project)) return false;
        // Further off, names alone link the two, and code for plain compilers has many namesakes.
        const isDirect = use.token.text === ("subject" in user ? user.subject : user.name);
        if (!(isDirect && known) && !FOR_FEW_TYPES.test(call.text) && !isWrittenForHip(mention, project)) return false;
        return (
          !known ||
          argumentsOf(use.tokens, use.index)
            .map((each) => (FOR_FEW_TYPES.test(call.text) ? pointeeWords(each) : each))
            .some((each) => typesOf(each, project).some((type) => !known.test(type)))
        );
      };
      return useWithType(user, mayNotFit, project) !== undefined;
    })
  );
}
