// Two tests of nvcc's macros may set values that fit together. Widened alone, one gives clang a mix that no compiler had.
import {
  type Conditional,
  contains,
  memo,
  type Place,
  type Project,
  type ProjectContext,
} from "../../../src/unstable.ts";
import { hasLastingPragmaIn } from "../../helpers/nvcc-tests.ts";
import { CLANG_ONLY } from "../../helpers/pass-conditions.ts";
import { contentOf } from "./nvidia-code.ts";
import { readsOfValues } from "./set-values.ts";

/** Identifies the function, macro or declaration around the place. */
function siteOf(place: Place): string {
  const { file, start } = place;
  const around =
    file.functionAt(start) ?? file.directiveAt(start) ?? file.outline.others.find((each) => contains(each, place));
  return `${file.path} ${(around ?? place).start}`;
}

interface Sites {
  /** Where its values are read, and its own file, whose other values and pragmas were written to fit. */
  readonly reads: readonly string[];
  /** The function whose code it picks. */
  readonly picks: readonly string[];
}

function sitesOf(conditional: Conditional, project: Project): Sites {
  const { file, start, branches } = conditional;
  const owner = file.functionAt(start);
  const reads = readsOfValues(conditional, project).map(siteOf);
  return {
    reads: reads.length > 0 || hasLastingPragmaIn(conditional) ? [...reads, file.path] : [],
    picks: owner && branches.some((each) => contentOf(each, project)) ? [siteOf(owner)] : [],
  };
}

/** For each of the `changing` conditionals whose values meet those of one that stays, or its code, that one. */
export function partnersThatStay(
  changing: readonly Conditional[],
  staying: readonly Conditional[],
  project: Project,
): Map<Conditional, Conditional> {
  const partners = new Map<Conditional, Conditional>();
  if (changing.length === 0 || staying.length === 0) return partners;
  const [readers, pickers] = [new Map<string, Conditional[]>(), new Map<string, Conditional[]>()];
  const known = new Map<Conditional, Sites>();
  const sites = (each: Conditional): Sites => memo(known, each, () => sitesOf(each, project));
  for (const each of changing) {
    for (const site of sites(each).reads) memo(readers, site, () => []).push(each);
    for (const site of sites(each).picks) memo(pickers, site, () => []).push(each);
  }
  // One that is held back holds back its own partners in turn.
  const pending = [...staying];
  for (const stays of pending) {
    const { reads, picks } = sites(stays);
    const met = [
      ...[...new Set([...reads, ...picks])].flatMap((site) => readers.get(site) ?? []),
      ...[...new Set(reads)].flatMap((site) => pickers.get(site) ?? []),
    ];
    for (const each of met) if (!partners.has(each) && partners.set(each, stays)) pending.push(each);
  }
  return partners;
}

export function reportPair(at: Place, partner: Conditional, context: ProjectContext): void {
  const message =
    "clang takes another branch here than nvcc. Not changed, because its code may have to fit that of a test which stays";
  context.report(at, message, {
    reason: "paired-test",
    help: `Add || (${CLANG_ONLY.cuda}) to both tests, or to this one alone if they have nothing to do with each other.`,
    related: [
      { at: partner.branches[0]?.directive ?? partner, message: "clang would go on taking its own branch here" },
    ],
  });
}
