// The view that the page shows is all in its address, so that a link or the back button brings it back.

/** An empty string lets everything through. */
export interface Filter {
  readonly rule: string;
  readonly status: string;
  readonly text: string;
}

/** With no file and no filter, it is the overview. */
export interface View extends Filter {
  readonly file: string;
  /** An index, or "". */
  readonly finding: string;
}

export const NO_FILTER: Filter = { rule: "", status: "", text: "" };
export const OVERVIEW: View = { ...NO_FILTER, file: "", finding: "" };

export const isFiltered = ({ rule, status, text }: Filter): boolean => Boolean(rule || status || text.trim());

export const addressOf = (view: Partial<View>): string =>
  `#${new URLSearchParams(Object.entries({ ...OVERVIEW, ...view }).filter(([, value]) => value))}`;

export function viewAt(hash: string): View {
  const values = new URLSearchParams(hash.slice(1));
  return { ...OVERVIEW, ...Object.fromEntries([...values].filter(([key]) => key in OVERVIEW)) };
}
