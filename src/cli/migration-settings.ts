import { existsSync } from "node:fs";
import { transforms } from "../../transforms/index.ts";
import { loadConfig } from "../config/load-config.ts";
import { loadRules, selectRules } from "../config/select-rules.ts";
import type { MigrationSettings } from "../engine/settings.ts";
import { UserError } from "../user-error.ts";
import type { MigrationArguments } from "./migration-options.ts";

/** In `--only RULE src`, the list of rules has swallowed the path. */
function splitOffPaths(values: readonly string[] = []): { rules: string[]; paths: string[] } {
  const isPath = (value: string, index: number): boolean =>
    index > 0 && !transforms.some(({ name }) => name === value) && existsSync(value);
  return { rules: values.filter((value, index) => !isPath(value, index)), paths: values.filter(isPath) };
}

/** The command line, with the configuration file for what it leaves open. */
export async function migrationSettings(
  options: MigrationArguments,
  defaultPaths: readonly string[] = [],
): Promise<MigrationSettings> {
  const [only, skip] = [splitOffPaths(options.only), splitOffPaths(options.skip)];
  const afterDashes = (options["--"] as string[] | undefined) ?? [];
  const named = [...(options.paths ?? []), ...only.paths, ...skip.paths, ...afterDashes];
  const config = await loadConfig(options.config, named);
  const rules = await loadRules(config, options.transform);
  const selected = selectRules(rules, { only: only.rules, skip: skip.rules }, config);
  const paths = named.length > 0 ? named : (config.paths ?? defaultPaths);
  if (paths.length === 0) throw new UserError("name at least one file or folder");
  return {
    paths,
    exclude: config.exclude && { folder: config.folder, patterns: config.exclude },
    gitignore: options.gitignore ?? config.gitignore,
    transforms: selected,
    otherRules: rules.all.map(({ name }) => name),
    target: options.target ?? config.target,
    dropNvcc: options.dropNvcc ?? config.dropNvcc,
    // Naming a rule asks for its changes.
    unsafeFixes: (options.unsafeFixes ?? config.unsafeFixes) || [
      ...only.rules.flatMap((list) => list.split(",")),
      ...(config.only ?? []),
      ...rules.named.map(({ name }) => name),
    ],
    minimal: options.minimal ?? config.minimal,
    isWholeProgram: options.wholeProgram,
    hipstdpar: options.hipstdpar ?? config.hipstdpar,
    syclVersion: options.syclVersion ?? config.syclVersion,
  };
}
