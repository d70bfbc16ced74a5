import { mentionsIn, type Place, type Project } from "../../src/unstable.ts";

/** The places in all files that have the whole word, in code or in a directive. */
export const allMentionsOf = (project: Project, word: string): Place[] =>
  project.filesWith([word]).flatMap((file) => mentionsIn(file, word));
