/** To nvcc, `typeof` is a keyword under every standard. */
export const GNU_KEYWORDS = "-fgnu-keywords";
