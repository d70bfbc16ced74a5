// One string for each spelling. V8 compares and hashes such strings by address, and tokens are compared all the time.

const SLOTS = 1 << 16;
const LONGEST = 64;
/** A spelling that meets another in its slot is only made anew, so the table never grows. */
const spellings: string[] = new Array(SLOTS).fill("");

export const mixHash = (hash: number, code: number): number => (Math.imul(hash, 31) + code) | 0;

/** V8 keeps one copy of each property key. */
function asPropertyKey(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0] as string;
}

/** The text from `start` to `end`. `hash` is what `mixHash` makes of its characters. */
export function internHashed(text: string, start: number, end: number, hash: number): string {
  const length = end - start;
  if (length <= 1 || length > LONGEST) return text.slice(start, end);
  const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
  const known = spellings[slot] as string;
  let same = known.length === length ? 0 : -1;
  while (same >= 0 && same < length && known.charCodeAt(same) === text.charCodeAt(start + same)) same++;
  if (same !== length) spellings[slot] = asPropertyKey(text.slice(start, end));
  return spellings[slot] as string;
}

export function intern(text: string, start = 0, end = text.length): string {
  let hash = 0;
  for (let offset = start; offset < end; offset++) hash = mixHash(hash, text.charCodeAt(offset));
  return internHashed(text, start, end, hash);
}
