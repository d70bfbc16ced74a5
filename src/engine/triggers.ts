import { memo } from "../memo.ts";
import type { SourceFile } from "../syntax/model.ts";
import type { Transform } from "./transform.ts";

const triggerTests = new WeakMap<Transform, (file: SourceFile) => boolean>();

/** One scan for all of a transform's triggers, and one for each version of a file. */
export function isTriggered(transform: Transform, file: SourceFile): boolean {
  const { triggers } = transform;
  if (!triggers) return true;
  const test = memo(triggerTests, transform, () => {
    const pattern = new RegExp(triggers.map((word) => word.replace(/\W/g, "\\$&")).join("|") || "(?!)");
    const known = new WeakMap<SourceFile, boolean>();
    return (each) => memo(known, each, () => pattern.test(each.text));
  });
  return test(file);
}
