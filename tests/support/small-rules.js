// The repair loop alone, driven by small rules that are right or wrong on purpose.
import { readdirSync } from "node:fs";
import { relative } from "node:path";
import { expect } from "@jest/globals";
import { guidedMigration } from "./in-process.js";

export async function migrateWith(project, rules, paths, options) {
  const transforms = rules.map((rule, index) => ({ name: `rule-${index}`, lexical: true, ...rule }));
  const listing = () => readdirSync(project.folder, { recursive: true });
  const before = listing();
  const result = await guidedMigration({ paths: paths.map(project.path), transforms }, project.folder, options);
  expect(listing()).toEqual(before);
  const changed = result.changes.files.filter((file) => file.before !== file.after);
  const name = (path) => relative(project.folder, path);
  const open = result.changes.findings.filter(({ fixed }) => !fixed);
  return {
    ...result,
    texts: Object.fromEntries(changed.map(({ absolutePath, after }) => [name(absolutePath), after])),
    open,
    units: result.changes.units.length,
    compiling: result.changes.units.filter(({ state }) => state === "compiles").length,
    places: open.map(({ file, line, reason }) => `${name(file)}:${line} ${reason}`),
  };
}

/** A text rule. */
export const rename = (names) => ({
  run(file) {
    for (const token of file.tokens)
      if (Object.hasOwn(names, token.text))
        file.fix(token, token.text, (edit) => edit.replace(token, names[token.text]));
  },
});

/** A repair rule, which acts where clang puts the caret on one of the names. */
export const onError = (actions) => ({
  repair({ at, spelledAt = at }, { project, fix }) {
    const place = spelledAt && project.file(spelledAt.path)?.place(spelledAt);
    const name = place?.file.text.slice(place.start, place.end);
    const action = actions[name];
    if (action)
      fix(place, name, (edit) =>
        typeof action === "string" ? edit.replace(place, action) : action(edit, place, project),
      );
  },
});
