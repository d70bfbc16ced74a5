import type { Argv, FallbackCompletionFunction } from "yargs";

/** Whether the word under the cursor is a rule's name: after `explain`, or in the list of `--only` or `--skip`. */
function wantsRule(words: readonly string[]): boolean {
  const before = words.slice(0, -1);
  const option = before.findLast((word) => word.startsWith("-"));
  return !words.at(-1)?.startsWith("-") && (before.at(-1) === "explain" || option === "--only" || option === "--skip");
}

/** yargs completes commands, options and their choices. The shell completes paths when nothing is offered. */
const complete: FallbackCompletionFunction = (current, _argv, usual, done) => {
  if (wantsRule(process.argv.slice(process.argv.indexOf("--get-yargs-completions") + 1)))
    void import("../../transforms/index.ts").then(({ transforms }) => done(transforms.map(({ name }) => name)));
  else
    usual((_error, offers) => done(offers?.filter((each) => each.startsWith("-") === current.startsWith("-")) ?? []));
};

export function completion(parser: Argv): void {
  // The library's declarations leave this form out of the overload with a description.
  parser.completion("completion", "Print the completion script for your $SHELL: bash, zsh or fish", complete as never);
}
