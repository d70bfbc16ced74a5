import { closingBracket, defineTransform, openingBracket, type Token, wordSet } from "../../src/unstable.ts";
import { enclosingBracket } from "../helpers/places.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";

const SWAP = /\batomic(?:CAS|Exch)(?:_block|_system)?\b/;
const LEAVES = wordSet("break return goto");

/** The condition of the `while` or `do` loop that has this block. */
function loopCondition(tokens: readonly Token[], block: number): readonly Token[] {
  const before = tokens[block - 1]?.text;
  const open =
    before === "do" ? closingBracket(tokens, block) + 2 : before === ")" ? openingBracket(tokens, block - 1) : 0;
  return tokens[open - 1]?.text === "while" ? tokens.slice(open + 1, closingBracket(tokens, open)) : [];
}

/** The call with which the `if` takes a lock, if its block frees that lock and sets the flag that ends the loop. */
function lockAt(tokens: readonly Token[], index: number): Token | undefined {
  const close = closingBracket(tokens, index + 1);
  const condition = tokens.slice(index + 1, Math.max(close, 0));
  const call = condition.findIndex(({ text }) => SWAP.test(text));
  if (call < 0 || tokens[close + 1]?.text !== "{") return undefined;
  const lock = condition.slice(call + 1).find(({ kind }) => kind === "word");
  const body = tokens.slice(close + 1, closingBracket(tokens, close + 1));
  const flag = loopCondition(tokens, enclosingBracket(tokens, index)).filter(({ text }) => text !== "!");
  const setsFlag =
    flag.length === 1 && body.some(({ text }, at) => text === flag[0]?.text && body[at + 1]?.text === "=");
  const frees = body.some(({ text }) => text === lock?.text);
  return setsFlag && frees && !body.some(({ text }) => LEAVES.has(text)) ? condition[call] : undefined;
}

export default defineTransform({
  name: "warp-lock",
  summary: "Note a lock that can hang in clang's code for GPUs before sm_70",
  safety: "safe",
  explanation: `Before sm_70, the threads of a warp that leave a loop wait for the others. A lock that they compete for must therefore be freed inside the loop that takes it, and a flag ends that loop. nvcc keeps this form. clang sees through the flag and frees the lock after the loop, where its holder waits for the threads that wait for the lock.

That holds on a newer GPU too if it runs PTX for an older one, and nvcc 12 compiles for sm_52 unless it is told otherwise. The rule leaves a note and changes nothing. It sees an \`if\` with \`atomicCAS\` or \`atomicExch\` that stands directly in such a loop.`,
  example: {
    before: `__device__ void add(int* lock, int* sum) {
  bool done = false;
  while (!done) {
    if (atomicExch(lock, 1) == 0) {
      *sum += 1;
      done = true;
      __threadfence();
      atomicExch(lock, 0);
    }
  }
}
`,
  },
  targets: ["cuda"],
  triggers: ["atomicCAS", "atomicExch"],
  lexical: true,
  run(file) {
    for (const tokens of tokenRuns(file.source, SWAP))
      tokens.forEach(({ text }, index) => {
        const call = text === "if" && tokens[index + 1]?.text === "(" && lockAt(tokens, index);
        if (call && !isDisabled(call))
          file.report(call, "clang frees this lock after the loop, so code for GPUs before sm_70 can hang", {
            severity: "note",
            reason: "deadlock",
            help: "Compile for sm_70 or later, or let only one thread of each warp take the lock.",
          });
      });
  },
});
