import { displayPath } from "../text/paths.ts";
import type { FileResult } from "./change-set.ts";
import { EditPlan } from "./edit-plan.ts";
import type { Proposal } from "./recorder.ts";

/** The files with this change alone. */
export function preview({ edits, newFiles }: Proposal): FileResult[] {
  const plan = new EditPlan();
  plan.add(edits);
  return [
    ...[...plan.results()].map(({ file, text }) => ({
      path: displayPath(file.path),
      absolutePath: file.path,
      before: file.text,
      after: text,
    })),
    ...[...newFiles].map(([path, after]) => ({
      path: displayPath(path),
      absolutePath: path,
      before: "",
      after,
      isNew: true,
    })),
  ];
}
