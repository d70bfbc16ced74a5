// The constructors that `using Base::Base` gives a class.

import type { FunctionDeclaration } from "../../syntax/model.ts";
import { itemsIn } from "../../text/span.ts";
import type { Class, Lookup } from "./lookup.ts";

const INHERITS = /\b(\w+)\s*(?:<[^;]*>\s*)?::\s*\1\s*;?\s*$/;

function basesNamedByUsing(heir: Class, lookup: Lookup): readonly Class[] {
  const bases = lookup.basesOf(heir);
  if (bases.length === 0) return bases;
  const names = heir.declarations.flatMap(({ file, body, scope }) =>
    itemsIn(file.outline.others, body)
      .filter((each) => each.kind === "using" && each.scope.length === scope.length)
      .flatMap((each) => INHERITS.exec(file.codeIn(each))?.[1] ?? []),
  );
  const named = bases.filter(({ name }) => names.includes(name));
  // A name that is no base's is an alias of one.
  return named.length < names.length ? bases : named;
}

/** Without those that copy or move a base, which are not inherited. */
export function inheritedConstructorsOf(heir: Class, lookup: Lookup): FunctionDeclaration[] {
  const family = new Set([heir]);
  for (const each of family) for (const base of basesNamedByUsing(each, lookup)) family.add(base);
  return [...family].slice(1).flatMap(
    (base) =>
      lookup.ownMember(base, base.name)?.functions.filter(({ parameters: [first, second] }) => {
        const words = first?.type.map(({ text }) => text) ?? [];
        return first && (second || !words.includes(base.name) || words.includes("*"));
      }) ?? [],
  );
}
