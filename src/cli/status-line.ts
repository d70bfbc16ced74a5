import type { MigrationSettings } from "../engine/settings.ts";
import type { Progress } from "../toolchain/progress.ts";

const QUIET_MS = 1000;
const TERMINAL_MS = 100;
const LOG_MS = 10_000;
const BAR_WIDTH = 24;

/**
 * Progress of a run that has become long: one line that is redrawn on a terminal, or a line now and then in a log.
 * It draws when told, since the engine gives timers no turn.
 */
export class StatusLine {
  readonly #started = process.uptime() * 1000;
  #due = this.#started + (process.stderr.isTTY ? QUIET_MS : LOG_MS);
  #isShown = false;
  #step = "";

  /** The settings of a run that shows its progress here. The line gives way to questions. */
  watch(settings: MigrationSettings): MigrationSettings {
    const { approve, onProgress } = settings;
    return {
      ...settings,
      onProgress: (step, done, total) => {
        onProgress?.(step, done, total);
        this.update(step, done, total);
      },
      approve:
        approve &&
        ((finding, preview) => {
          this.clear();
          return approve(finding, preview);
        }),
    };
  }

  /** Follows a batch of compiler runs. */
  readonly track: Progress = async (step, tasks) => {
    let done = 0;
    // One run may take minutes, during which the clock should go on.
    const timer = setInterval(() => this.update(step, done, tasks.length), TERMINAL_MS);
    try {
      return await Promise.all(tasks.map((task) => task.finally(() => done++)));
    } finally {
      clearInterval(timer);
      this.clear();
    }
  };

  private update(step: string, done: number, total: number): void {
    const now = process.uptime() * 1000;
    // A rule that studies the whole project reports once, as it starts.
    const isNewStep = this.#isShown && step !== this.#step;
    if (now < this.#due && !isNewStep) return;
    this.#step = step;
    const { isTTY, columns } = process.stderr;
    this.#due = now + (isTTY ? TERMINAL_MS : LOG_MS);
    const text = `${step}: ${done}/${total}, ${Math.round((now - this.#started) / 1000)}s`;
    const bar = "#".repeat((BAR_WIDTH * done) / Math.max(total, done, 1)).padEnd(BAR_WIDTH, "-");
    process.stderr.write(isTTY ? `\x1b[K${`[${bar}] ${text}`.slice(0, (columns || 80) - 1)}\r` : `${text}\n`);
    this.#isShown = isTTY;
  }

  clear(): void {
    if (this.#isShown) process.stderr.write("\x1b[K");
    this.#isShown = false;
  }
}
