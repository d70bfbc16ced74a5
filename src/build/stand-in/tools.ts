import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { platformOf } from "../../toolchain/command-line.ts";
import { UserError } from "../../user-error.ts";

/** A tool has failed, and has said why. */
export class ToolFailure extends Error {
  constructor(readonly exitCode: number) {
    super(`a tool exits with ${exitCode}`);
  }
}

export function exitOnFailure(error: unknown): void {
  if (!(error instanceof ToolFailure))
    console.error(error instanceof UserError ? `clangify-nvcc fatal : ${error.message}` : error);
  process.exitCode = error instanceof ToolFailure ? error.exitCode : 1;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs the tools of one command, one at a time and with no shell, and owns their scratch files. */
export class Tools {
  readonly #folder = mkdtempSync(join(tmpdir(), "clangify-"));
  #child: ChildProcess | undefined;
  #names = 0;

  constructor(private readonly isVerbose: boolean) {
    for (const signal of SIGNALS)
      process.once(signal, () => {
        this.#child?.kill(signal);
        this.close();
        process.kill(process.pid, signal);
      });
  }

  scratch(name: string): string {
    return join(this.#folder, `${this.#names++}-${name}`);
  }

  /** Returns the tool's messages without printing them. */
  attempt(program: string, args: readonly string[]): Promise<{ exitCode: number; messages: string }> {
    if (this.isVerbose) console.error(`#$ ${platformOf(process.cwd()).join([program, ...args])}`);
    return new Promise((resolve, reject) => {
      // The flags of these two variables are among the arguments already.
      const env = { ...process.env, CLANGIFY_INSIDE: "1", NVCC_PREPEND_FLAGS: undefined, NVCC_APPEND_FLAGS: undefined };
      const chunks: Buffer[] = [];
      this.#child = spawn(program, args, { env, stdio: ["inherit", "inherit", "pipe"] });
      this.#child.stderr?.on("data", (chunk) => chunks.push(chunk));
      this.#child.on("error", (error) => reject(new UserError(`cannot run ${program}: ${error.message}`)));
      this.#child.on("close", (code) => resolve({ exitCode: code ?? 1, messages: `${Buffer.concat(chunks)}` }));
    });
  }

  async run(program: string, args: readonly string[]): Promise<void> {
    const { exitCode, messages } = await this.attempt(program, args);
    process.stderr.write(messages);
    if (exitCode !== 0) throw new ToolFailure(exitCode);
  }

  close(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
