import { type Condition, type EditBuilder, indentationAt, type Place, startsLine } from "../../../src/unstable.ts";

/** The two overloads that take the place of one definition or declaration. */
export interface Pair {
  readonly extent: Place;
  readonly host: string;
  readonly device: string;
}

const separator = ({ host }: Pair): string => (host.includes("\n") && host.endsWith("}") ? "\n\n" : "\n");

export function writeGuarded(edit: EditBuilder, pair: Pair, guard: Condition): void {
  const { extent, host, device } = pair;
  edit
    .dependsOn(extent)
    .insertLinesBefore(extent, `#if ${guard.text}\n${host}${separator(pair)}${device}\n#else`)
    .insertLinesAfter(extent, "#endif");
}

/** `deviceGuard` keeps the device overload from compilers for which the project's macros are empty. */
export function writeBare(edit: EditBuilder, pair: Pair, deviceGuard: Condition | undefined): void {
  const { extent, host, device } = pair;
  const { text } = extent.file;
  const plainHost = deviceGuard ? host.replace(/\b__host__\s+|__attribute__\(\(unused\)\) /g, "") : host;
  const start = extent.start - (startsLine(text, extent.start) ? indentationAt(text, extent.start).length : 0);
  edit
    .dependsOn(extent)
    .replace(
      extent.file.place({ start, end: extent.end }),
      start < extent.start || startsLine(text, start) ? plainHost : plainHost.trimStart(),
    );
  edit.insertLinesAfter(
    extent,
    `${separator(pair).slice(1)}${deviceGuard ? `#if ${deviceGuard.text}\n${device}\n#endif` : device}`,
  );
}
