import { resolve } from "node:path";
import { transforms } from "../../transforms/index.ts";
import type { Transform } from "../engine/transform.ts";
import { UserError } from "../user-error.ts";
import { type Config, loadConfig } from "./load-config.ts";

/** `source` says where the name was written, if not on the command line. */
export function ruleNamed(name: string, rules: readonly Transform[], source = ""): Transform {
  const rule = rules.find((each) => each.name === name);
  if (rule) return rule;
  const names = rules.map((each) => each.name).join(", ");
  throw new UserError(`${source}there is no rule named ${name}. The rules: ${names}`);
}

export interface KnownRules {
  /** The built-in rules, then the user's. */
  readonly all: readonly Transform[];
  /** Those given with `--transform`. */
  readonly named: readonly Transform[];
}

export async function loadRules(config: Config, namedFiles: readonly string[] = []): Promise<KnownRules> {
  const all = [...transforms];
  const byFile = new Map<string, Transform>();
  for (const file of [...(config.transforms ?? []), ...namedFiles]) {
    if (byFile.has(resolve(file))) continue;
    const rule = await (await import("./load-transform.ts")).loadTransform(file);
    if (all.some(({ name }) => name === rule.name)) throw new UserError(`${file}: another rule is named ${rule.name}`);
    byFile.set(resolve(file), rule);
    all.push(rule);
  }
  return { all, named: namedFiles.flatMap((file) => byFile.get(resolve(file)) ?? []) };
}

/** The built-in rules, and those that the configuration and `--transform` name. */
export async function rulesFor(options: {
  readonly config?: string | false;
  readonly transform?: readonly string[];
}): Promise<readonly Transform[]> {
  return (await loadRules(await loadConfig(options.config, []), options.transform)).all;
}

/** What the command line asks for runs, whatever the configuration says. */
export function selectRules(
  { all, named }: KnownRules,
  asked: { readonly only: readonly string[]; readonly skip: readonly string[] },
  config: Config,
): Transform[] {
  const typed = (lists: readonly string[]): Transform[] =>
    lists.flatMap((list) => list.split(",")).map((name) => ruleNamed(name, all));
  const configured = (key: "only" | "skip"): Transform[] =>
    (config[key] ?? []).map((name, index) => ruleNamed(name, all, `${config.file}: "${key}"[${index}]: `));

  const [only, skip] = [configured("only"), configured("skip")];
  const usual = (only.length > 0 ? only : all).filter((rule) => !skip.includes(rule));
  const [wanted, unwanted] = [[...typed(asked.only), ...named], typed(asked.skip)];
  return all.filter((rule) => (wanted.length > 0 ? wanted : usual).includes(rule) && !unwanted.includes(rule));
}
