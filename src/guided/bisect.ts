/** The first of `count` steps after which `isBad` holds. It is taken to hold after the last, and not before the first. */
export async function firstBad(count: number, isBad: (index: number) => Promise<boolean>): Promise<number> {
  let [good, bad] = [-1, count - 1];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (await isBad(middle)) bad = middle;
    else good = middle;
  }
  return bad;
}
