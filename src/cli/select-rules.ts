import type { Transform } from "../engine/transform.ts";
import { UserError } from "../user-error.ts";

export function ruleNamed(name: string, rules: readonly Transform[]): Transform {
  const rule = rules.find((each) => each.name === name);
  if (!rule)
    throw new UserError(`there is no rule named ${name}. The rules: ${rules.map((each) => each.name).join(", ")}`);
  return rule;
}

export function selectRules(
  rules: readonly Transform[],
  only: readonly string[],
  skip: readonly string[],
): Transform[] {
  const [wanted, unwanted] = [only, skip].map((names) =>
    names.flatMap((list) => list.split(",")).map((name) => ruleNamed(name, rules)),
  );
  return rules.filter((rule) => (only.length === 0 || wanted?.includes(rule)) && !unwanted?.includes(rule));
}
