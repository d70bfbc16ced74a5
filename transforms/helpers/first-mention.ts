import { memo, mentionsIn, type Place, type Project, type SourceFile } from "../../src/unstable.ts";

type Kind = (mention: Place, project: Project) => boolean;

/** The mentions of one name and kind that are known so far, and the files that may have more. */
interface Search {
  readonly found: Place[];
  readonly unread: Iterator<SourceFile, undefined>;
}

const searches = (): Map<Kind, Map<string, Search>> => new Map();

/**
 * The first mention of that kind that passes the test, among the files that share a translation unit with `near`.
 * Thousands of functions may have one name, so each mention's kind is told once, and only when it is needed.
 */
export function findMention(
  project: Project,
  name: string,
  near: SourceFile,
  kind: Kind,
  test: (mention: Place) => boolean = () => true,
): Place | undefined {
  if (!/^\w+$/.test(name)) return undefined;
  const { found, unread } = memo(
    memo(project.derive(searches), kind, () => new Map()),
    name,
    (): Search => ({ found: [], unread: project.filesWith([name]).values() }),
  );
  for (let index = 0; ; ) {
    for (let mention = found[index]; mention; mention = found[++index])
      if (project.includes.shareAUnit(mention.file, near) && test(mention)) return mention;
    const file = unread.next().value;
    if (!file) return undefined;
    for (const mention of mentionsIn(file, name)) if (kind(mention, project)) found.push(mention);
  }
}
