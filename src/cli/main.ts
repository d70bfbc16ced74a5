import yargs from "yargs";
import { hideBin } from "yargs/helpers";
import { VERSION } from "../package.ts";
import { UserError } from "../user-error.ts";
import { EXIT } from "./command.ts";
import { commands } from "./commands/index.ts";

// A reader such as `head` may leave early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});

function fail(error: unknown): void {
  const expected = error instanceof UserError || (error instanceof Error && "syscall" in error);
  console.error(expected ? `clangify: ${error.message}` : error);
  process.exitCode = EXIT.failure;
}

const parser = yargs(hideBin(process.argv))
  .scriptName("clangify")
  .locale("en")
  .version(VERSION)
  .parserConfiguration({ "populate--": true, "parse-positional-numbers": false })
  .demandCommand(1, "name a command")
  .recommendCommands()
  .strict()
  .wrap(Math.min(110, process.stdout.columns ?? 110))
  .fail((message, error) => {
    throw error && error.name !== "YError" ? error : new UserError(`${message ?? error.message}\nSee clangify --help.`);
  });

// yargs throws some errors at once and rejects with others.
async function main(): Promise<void> {
  for (const addTo of commands) await addTo(parser);
  await parser.parseAsync();
}

main().catch(fail);
