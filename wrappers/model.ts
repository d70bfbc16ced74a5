import type { Place } from "../src/unstable.ts";

export type Target = "cuda" | "hip";

export interface Conditional {
  /** The `#if` expression under which the host has this; absent if it always does. */
  readonly condition?: string;
}

export interface Named extends Conditional {
  readonly name: string;
}

export interface HostFunction extends Named {
  readonly returnType: string;
  readonly parameterTypes: readonly string[];
  /** Outermost first. */
  readonly namespaces: readonly string[];
  readonly hasCLinkage: boolean;
  /** The calling convention and the exception specification as the header spells them, or empty. */
  readonly convention: string;
  readonly exceptions: string;
}

/** A header, reduced to what gets a device counterpart. */
export interface HostHeader {
  /** As written between the angle brackets of an `#include`. */
  readonly name: string;
  readonly functions: readonly HostFunction[];
  readonly constants: readonly Named[];
}

/** What stands between one MSVC toolset's `<complex>` and device code. */
export interface Toolset {
  readonly ymath: HostHeader;
  /** The headers that `<complex>` includes. */
  readonly includes: readonly Named[];
  /** The host-only functions that it calls outside `ymath.h`. */
  readonly helpers: readonly Named[];
  readonly takesClangForOldNvcc: boolean;
  readonly hasConstexprComparisons: boolean;
}

/** Something that stays host-only. It is a `warning` if device code is known to need it. */
export interface Gap {
  readonly place: Place;
  readonly severity: "warning" | "note";
  readonly message: string;
}

export interface GeneratedFile {
  /** Relative to the output folder, with forward slashes. */
  readonly name: string;
  readonly text: string;
}
