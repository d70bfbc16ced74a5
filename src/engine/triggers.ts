import type { SourceFile } from "../syntax/source-file.ts";
import type { Transform } from "./transform.ts";

const triggerTests = new WeakMap<Transform, (file: SourceFile) => boolean>();

/** One scan for all of a transform's triggers, and one for each version of a file. */
export function isTriggered(transform: Transform, file: SourceFile): boolean {
  if (!transform.triggers) return true;
  let test = triggerTests.get(transform);
  if (!test) {
    const pattern = new RegExp(transform.triggers.map((word) => word.replace(/\W/g, "\\$&")).join("|") || "(?!)");
    const known = new WeakMap<SourceFile, boolean>();
    test = (each) => known.get(each) ?? (known.set(each, pattern.test(each.text)).get(each) as boolean);
    triggerTests.set(transform, test);
  }
  return test(file);
}
