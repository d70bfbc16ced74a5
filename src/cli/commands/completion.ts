import type { Argv, FallbackCompletionFunction } from "yargs";

/** Whether a shell asks for a rule's name: after `explain`, or in the list of `--only` or `--skip`. */
function wantsRule([request, ...words]: readonly string[]): boolean {
  if (request !== "--get-yargs-completions" || words.at(-1)?.startsWith("-")) return false;
  const option = words.findLast((word) => word.startsWith("-"));
  return words.at(-2) === "explain" || option === "--only" || option === "--skip";
}

/** yargs completes commands, options and their choices. The shell completes paths when nothing is offered. */
export async function completion(parser: Argv): Promise<void> {
  // Loaded ahead, since yargs goes on to run the command unless it is answered at once.
  const rules = wantsRule(process.argv.slice(2))
    ? (await import("../../../transforms/index.ts")).transforms
    : undefined;
  const complete: FallbackCompletionFunction = (current, _argv, usual, done) => {
    const fits = (offer: string): boolean =>
      offer.startsWith("-") === current.startsWith("-") && !/^--\w(?::|$)/.test(offer);
    if (rules) done(rules.map(({ name }) => name));
    else usual((_error, offers) => done(offers?.filter(fits) ?? []));
  };
  // The library's declarations leave this form out of the overload with a description.
  parser.completion("completion", "Print the completion script for bash or zsh, as $SHELL says", complete as never);
}
