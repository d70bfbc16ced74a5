import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { deliverSignals } from "../deliver-signals.ts";
import { UserError } from "../user-error.ts";

export interface Outcome {
  readonly succeeded: boolean;
  /** Standard output and standard error together. */
  readonly output: string;
  readonly stdout: Buffer;
}

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Its input ends when this process does, however that comes about. */
const JANITOR = `process.stdin.resume().on("close", () =>
  require("node:fs").rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 10 }))`;

/**
 * Runs compilers, a limited number at a time, and owns the scratch folder for all that they write.
 * It listens for signals only while there are compilers to stop, since a listener has to wait for a busy rule.
 */
export class Runner {
  readonly folder: string = realpathSync(mkdtempSync(join(tmpdir(), "clangify-")));
  readonly #limit: LimitFunction;
  readonly #running = new Set<ChildProcess>();
  readonly #janitor = spawn(process.execPath, ["--input-type=commonjs", "-e", JANITOR, this.folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });
  #names = 0;
  #unfinished = 0;

  constructor(readonly jobs: number) {
    this.#limit = pLimit(jobs);
    this.#janitor.on("error", () => {}).unref();
  }

  /** A path in the scratch folder that nothing else uses. */
  scratch(name: string): string {
    return join(this.folder, `${this.#names++}-${name}`);
  }

  async run(
    program: string,
    args: readonly string[],
    directory: string,
    variables: NodeJS.ProcessEnv = {},
  ): Promise<Outcome> {
    if (this.#unfinished++ === 0) for (const signal of SIGNALS) process.once(signal, this.#interrupt);
    try {
      return await this.#queue(program, args, directory, variables);
    } finally {
      // A signal that has come would be lost with its listener.
      await deliverSignals();
      if (--this.#unfinished === 0) for (const signal of SIGNALS) process.off(signal, this.#interrupt);
    }
  }

  #queue(program: string, args: readonly string[], directory: string, variables: NodeJS.ProcessEnv): Promise<Outcome> {
    return this.#limit(
      () =>
        new Promise<Outcome>((resolve, reject) => {
          const env = { ...process.env, ...variables, TMPDIR: this.folder, TEMP: this.folder };
          const child = spawn(program, args, { cwd: directory, env, stdio: ["ignore", "pipe", "pipe"] });
          this.#running.add(child);
          const chunks: Buffer[] = [];
          for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
          const printed: Buffer[] = [];
          child.stdout.on("data", (chunk) => printed.push(chunk));
          child.on("error", (error) => reject(new UserError(`cannot run ${program}: ${error.message}`)));
          child.on("close", (code) => {
            if (this.#running.delete(child))
              resolve({ succeeded: code === 0, output: `${Buffer.concat(chunks)}`, stdout: Buffer.concat(printed) });
          });
        }),
    );
  }

  close(): void {
    for (const signal of SIGNALS) process.off(signal, this.#interrupt);
    this.#limit.clearQueue();
    for (const child of this.#running) child.kill();
    this.#running.clear();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.#janitor.kill();
  }

  readonly #interrupt = (signal: NodeJS.Signals): void => {
    this.close();
    process.kill(process.pid, signal);
  };
}
