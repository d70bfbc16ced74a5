import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { FileResult } from "../engine/change-set.ts";
import { isChanged } from "./diff.ts";

export async function writeFiles(files: readonly FileResult[]): Promise<void> {
  for (const { absolutePath, after } of files.filter(isChanged)) {
    mkdirSync(dirname(absolutePath), { recursive: true });
    await writeFileAtomic(absolutePath, Buffer.from(after, "latin1"));
  }
}
