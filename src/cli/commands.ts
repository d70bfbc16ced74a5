import type { Argv } from "yargs";
import { flags } from "./flags.ts";

export const commands: readonly ((parser: Argv) => void)[] = [flags];
