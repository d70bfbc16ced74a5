// In a HIP project, a test of `__NVCC__` may well part NVIDIA's GPUs from AMD's.
import { type Branch, type Conditional, type Project, skipGroup, type Token } from "../../../src/unstable.ts";
import { isHiddenFromClang, wordsIn } from "../../helpers/nvcc-tests.ts";

const SPECIFIER =
  /^(?:__(?:host|device|global|shared|constant|forceinline|noinline|inline|restrict|launch_bounds|align|attribute)__|__restrict|inline|static|const|constexpr|extern)$/;
/** The reserved names that mean the same on both makers' GPUs. */
const PORTABLE = /^__(?:syncthreads|threadfence\w*|popc(?:ll)?|clz(?:ll)?|ffs(?:ll)?|ldg|VA_ARGS__|FILE__|LINE__)$/;

/** The first token that is neither a specifier nor part of a macro for specifiers, and that `counts`. */
export function contentOf(
  { file, start, end }: Branch,
  { macros }: Project,
  counts: (token: Token) => boolean = () => true,
): Token | undefined {
  const firstIn = (tokens: readonly Token[]): Token | undefined => {
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index] as Token;
      const directive = token.kind === "directive" ? file.directiveAt(token.start) : undefined;
      if (!counts(token)) continue;
      if (directive?.name === "define") {
        const [name, open] = directive.tokens;
        const body = open?.text === "(" && open.start === name?.end ? skipGroup(directive.tokens, 1) : 1;
        // A macro for lambdas holds their captures too.
        const found = firstIn(directive.tokens.slice(body).filter(({ text }) => !/^[[\]=&]$/.test(text)));
        if (found) return found;
      } else if (directive) {
        if (directive.name === "include") return token;
      } else if (!SPECIFIER.test(token.text) && macros.shapes(token.text)?.role !== "specifier") return token;
      else if (tokens[index + 1]?.text === "(") index = skipGroup(tokens, index + 1) - 1;
    }
    return undefined;
  };
  return firstIn(file.tokensIn({ start, end }));
}

/** What may be for NVIDIA's GPUs alone, unless the branches differ in attributes only or nvcc's adds portable code. */
export function nvidiaCodeIn({ branches }: Conditional, project: Project): Token | undefined {
  const hidden = branches.filter((branch) => isHiddenFromClang(project, branch));
  const [alternative] = branches
    .filter((each) => !hidden.includes(each))
    .flatMap((each) => contentOf(each, project) ?? []);
  if (alternative) return alternative;
  const isDoubtful = ({ text }: Token): boolean =>
    /^(?:asm|32|31|_*nv_?\w+)$|^__/.test(text) && !SPECIFIER.test(text) && !PORTABLE.test(text);
  return hidden.flatMap((branch) => [
    ...wordsIn(branch).filter(isDoubtful),
    ...branch.file.directivesIn(branch).flatMap(({ name, tokens }) => (name === "include" ? tokens.slice(0, 1) : [])),
  ])[0];
}
