// What to tell a person about an error that no rule took up.
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import { isKind, type KindName } from "../toolchain/diagnostic-kinds.ts";

/** Why nvcc may have taken code that has such an error, and what to write. */
const EXPLANATIONS: readonly [readonly KindName[], string][] = [
  [
    ["invalid-template-argument"],
    "nvcc takes a template argument that is narrowed, or that lies outside its enum's range. Pass a value of the parameter's type, or give the enum a type such as `: int`. In host code, clang cannot choose among overloaded __device__ functions: give the one that is meant a name of its own.",
  ],
  [
    ["attributes-differ"],
    "nvcc lets a specialisation have other __host__ and __device__ attributes than its template, and clang finds the template by them. Give both the same.",
  ],
  [
    ["wrong-side-reference"],
    "nvcc checks each side's calls only in that side's pass, and often only warns. Give the function a body for this side (for one of the C library, call CUDA's own form), or put the use under #ifdef __CUDA_ARCH__ or its opposite.",
  ],
  [
    ["host-variable"],
    "nvcc lets device code read a host constant whose value it can work out, and checks only what it instantiates. Make the variable constexpr or __constant__, or pass its value.",
  ],
  [
    ["no-overload"],
    "If a note says that a candidate is for the other side, mark that function __host__ __device__ or put the call under a test of __CUDA_ARCH__. Otherwise nvcc has an overload that clang lacks: convert the arguments to the types of a candidate.",
  ],
  [
    ["ambiguous"],
    "clang's headers have other overloads than nvcc's. Convert the arguments to one type, or qualify the function's name.",
  ],
  [
    ["no-member", "wrong-argument-count", "constant-assigned"],
    "nvcc checks a template's body only where it is instantiated, and clang always. Repair or delete the function; if nothing uses it, --unsafe-fixes can hide it meanwhile.",
  ],
  [
    ["incomplete-type"],
    "nvcc needs the type only where the template is instantiated. Define it, or include its header, above this use.",
  ],
  [
    ["redeclared", "builtin-redefined"],
    "clang's own headers declare more than nvcc's. Rename the project's, or put it under #ifndef __clang__ if both do the same.",
  ],
  [
    ["other-attributes"],
    "nvcc merges the attributes of a function's declarations, and clang does not. Give them all the same. If the body can run on the host alone and no device code calls it, remove __device__ from the other declaration.",
  ],
  [
    ["asm-constraint"],
    'clang lacks this constraint of nvcc\'s. For "C", write the text into the asm string, with a macro or one statement for each value.',
  ],
  [["asm-cast"], "nvcc lets an asm statement write through a cast. Write to a variable of that type, then assign it."],
  [
    ["pointer-compared-with-integer"],
    "nvcc takes any constant zero for a null pointer. Compare with nullptr, or read through the pointer if its value was meant.",
  ],
  [["late-default-argument"], "nvcc lets this pass. Move the default argument to the first declaration."],
  [
    ["reference-to-temporary"],
    "MSVC allows this, and nvcc checks a template only where it is used. Pass a variable, or make the reference const. For a default argument, write an overload without that parameter.",
  ],
  [["template-parameter-shadowed"], "nvcc lets an inner declaration hide a template parameter. Rename one of the two."],
  [["implicit-int"], "nvcc takes int for a missing type. Write the type."],
  [["main-signature"], "nvcc only warns of this. Write `int main(int argc, char** argv)`."],
  [
    ["variable-size"],
    "nvcc evaluates math functions, some casts and a constant that is read through a reference at compile time, so to it this size is a constant. Compute it with integers alone, and name a member through its class.",
  ],
  [
    ["local-memory-space"],
    "nvcc takes __device__ beside __shared__ on a local variable, where it adds nothing. Remove __device__, or make any other such variable static.",
  ],
  [
    ["no-library-call"],
    "clang has no device code for some operations that nvcc has a library for: long double and, before clang 20, dividing an __int128 or converting one to or from a floating-point type. Compute with double, or with 64-bit parts.",
  ],
  [
    ["failed-assertion"],
    "Check whether the condition reads __CUDA_ARCH__ or nvcc's version: clang instantiates device templates in the host pass too, and lacks nvcc's macros.",
  ],
];

/** A note may tell more than the error, which then comes later in the table. */
export function explanationOf(diagnostic: Diagnostic): string | undefined {
  const telling = [
    diagnostic,
    ...diagnostic.notes.filter((note) => isKind(note, "invalid-template-argument", "attributes-differ")),
  ];
  return EXPLANATIONS.find(([kinds]) => telling.some((each) => isKind(each, ...kinds)))?.[1];
}
