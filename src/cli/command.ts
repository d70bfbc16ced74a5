import type { ArgumentsCamelCase, Argv } from "yargs";

export const EXIT = { done: 0, findings: 1, failure: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A repeated option takes its last value, as compilers' do. */
export const lastOf = <T>(value: T | T[]): T => (Array.isArray(value) ? (value.at(-1) as T) : value);

/** One subcommand: options in, exit code out. `run` imports what is heavy, so other commands start fast. */
export interface Command<Options> {
  readonly usage: string;
  readonly description: string;
  options(parser: Argv): Argv<Options>;
  run(options: ArgumentsCamelCase<Options>): Promise<ExitCode>;
}

/** Returns the function that adds the command to a parser. */
export function defineCommand<Options>(command: Command<Options>): (parser: Argv) => void {
  return (parser) => {
    parser.command(command.usage, command.description, command.options, async (options) => {
      process.exitCode = await command.run(options);
    });
  };
}
