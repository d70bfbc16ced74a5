import type { Argv } from "yargs";

export const commands: readonly ((parser: Argv) => void)[] = [];
