import { type Condition, joinConditions, negate, parseCondition } from "../../../src/unstable.ts";

export type Language = "cuda" | "hip";

export const otherLanguage = (language: Language): Language => (language === "cuda" ? "hip" : "cuda");

function anyOf(languages: readonly Language[], macros: Record<Language, string>): Condition {
  return parseCondition(
    languages
      .toSorted()
      .map((language) => `defined(${macros[language]})`)
      .join(" || "),
  );
}

/** True where clang compiles one of the languages. `__clang__` alone is true as nvcc's host compiler too. */
export function clangGuard(languages: readonly Language[], requirement: Condition | true = true): Condition {
  const clang = joinConditions(
    "&&",
    parseCondition("defined(__clang__)"),
    anyOf(languages, { cuda: "__CUDA__", hip: "__HIP__" }),
  );
  return requirement === true ? clang : joinConditions("&&", clang, requirement);
}

export function passTest(languages: readonly Language[], side: "host" | "device"): Condition {
  const onDevice = anyOf(languages, { cuda: "__CUDA_ARCH__", hip: "__HIP_DEVICE_COMPILE__" });
  return side === "device" ? onDevice : negate(onDevice);
}
