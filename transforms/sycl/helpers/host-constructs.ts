// What compiles for the host and not for a SYCL device, though it calls nothing of the project's.
import {
  type Callable,
  closingBracket,
  codeOf,
  type OtherDeclaration,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import { variableArrayIn } from "../../helpers/variable-arrays.ts";

const MAY_HOLD_ONE = /\blong\s+double\b|int128|__float128|\b_mm\d*_|asm|\w\s+\w+\s*\[/;

interface Construct {
  readonly what: string;
  readonly instead: string;
  /** It is at home under a test for one kind of device, so it counts only where every device sees it. */
  readonly isForOneTarget?: boolean;
}

const LONG_DOUBLE: Construct = { what: "long double", instead: "Use double" };

function constructAt(tokens: readonly Token[], index: number): Construct | undefined {
  const [before, text, next] = [-1, 0, 1].map((step) => tokens[index + step]?.text ?? "") as [string, string, string];
  const inBrackets = (open: number): readonly Token[] =>
    tokens.slice(open + 1, Math.max(closingBracket(tokens, open), 0));
  if (/^(?:constexpr|typedef)$/.test(before)) return undefined;
  if (text === "long" && next === "double" && tokens[index + 2]?.kind === "word") return LONG_DOUBLE;
  if (text === "__float128") return { what: text, instead: "Use double" };
  if (/^__(?:int128|u?int128_t)$/.test(text))
    return { what: text, instead: "Use sycl::mul_hi or two 64-bit halves", isForOneTarget: true };
  if (/^_mm\d*_/.test(text) && next === "(")
    return { what: text, instead: "Use plain arithmetic", isForOneTarget: true };
  const hasOperands = (): boolean => inBrackets(index + (next === "(" ? 1 : 2)).some((each) => each.text === "(");
  if (/^(?:__)?asm(?:__)?$/.test(text) && hasOperands())
    return { what: "the host's assembly", instead: "Write it in C++", isForOneTarget: true };
  return undefined;
}

/** The aliases and data members that are a `long double` for the device, and whose name means nothing else. */
function longDoubleNames(project: Project): ReadonlySet<string> {
  const isOne = (each: OtherDeclaration): boolean =>
    (each.kind === "alias" || (each.kind === "variable" && each.scope.at(-1)?.kind === "class")) &&
    /^(?:typedef\s+|using\s+\w+\s*=\s*)?long\s+double\b[^*(]*$/.test(codeOf(each)) &&
    project.view({ compiler: "sycl", side: "device" }, each).sees(each) !== false;
  const names = project.files
    .filter(({ text }) => /\blong\s+double\b/.test(text))
    .flatMap((file) =>
      file.outline.others
        .flatMap((each) => (isOne({ ...each, file }) ? each.names : []))
        .filter((name) => project.includes.inSight(project.declarations.othersNamed(name), file).every(isOne)),
    );
  return new Set(names.flatMap((name) => [...typeSpellingsOf(name, project)]));
}

function isLongDouble(tokens: readonly Token[], index: number, project: Project): boolean {
  const token = tokens[index] as Token;
  if (!project.derive(longDoubleNames).has(token.text)) return false;
  const [declaration] = project.includes.inSight(project.declarations.othersNamed(token.text), token.file);
  const [before = "", next] = [tokens[index - 1]?.text, tokens[index + 1]];
  if (declaration?.kind === "alias") return next?.kind === "word" && !/^(?:constexpr|typedef|::)$/.test(before);
  return declaration !== undefined && /^(?:\.|->)$/.test(before) && next?.text !== "(";
}

/** The first one in the function. A template may never be instantiated that far, so it counts only if asked for. */
export function hostConstructsIn(
  { definition }: Callable,
  project: Project,
  countsTemplates = false,
): { at: Place; what: string; instead: string }[] {
  if (!definition || (definition.templateParameters.length > 0 && !countsTemplates)) return [];
  if (project.derive(longDoubleNames).size === 0 && !MAY_HOLD_ONE.test(codeOf(definition))) return [];
  const device = project.view({ compiler: "sycl", side: "device" }, definition);
  const tokens = definition.file.tokensIn(definition);
  for (const [index, at] of tokens.entries()) {
    const construct = isLongDouble(tokens, index, project) ? LONG_DOUBLE : constructAt(tokens, index);
    if (!construct || device.sees(at) === false) continue;
    if (
      construct.isForOneTarget &&
      at.file.branchAt(at.start) !== at.file.branchAt(definition.start) &&
      !device.sees(at)
    )
      continue;
    return [{ at, ...construct }];
  }
  const array = variableArrayIn(definition, (each) => device.sees(each) !== false);
  return array ? [{ at: array, what: "an array of variable length", instead: "Give it a constant size" }] : [];
}
