// clang gives a union the fields of one member. A device function that returns or takes it by value moves only those.
import type { Clang } from "../toolchain/clang.ts";
import { type Compilation, frontEnd } from "../toolchain/compilation.ts";
import { DebugInfo } from "../toolchain/debug-info.ts";
import { type Layout, layoutsIn, MOST_BYTES, TYPE_NAME } from "../toolchain/ir-layout.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";

export const MAY_HAVE_UNION = /\bunion\b|\b(?:variant|expected)\s*</;

const UNOPTIMIZED = frontEnd("-disable-llvm-passes");
const WITH_TYPES = frontEnd("-debug-info-kind=standalone");
const UNION_OF_RECORD = /^%"?union\..* = type <?\{ (?:\[\d+ x )*%/m;
const DEFINITION = /^define (?<head>.*?)@(?<name>[^(]*)(?<rest>.*) !dbg (?<subprogram>!\d+)/gm;
const RESULT = new RegExp(`(${TYPE_NAME.source}) $`);
const BY_VALUE = new RegExp(`(?<=byval\\()${TYPE_NAME.source}`, "g");

interface Loss {
  readonly how: "returned" | "passed";
  readonly byte: number;
  readonly type: string;
  readonly subprogram: string;
}

/** clang also emits a host/device function that only the host calls. Other units may call one of relocatable code. */
function lossesIn(ir: string, info: DebugInfo, isRelocatable: boolean): Loss[] {
  const used = new Set(ir.replace(/^define .*/gm, "").match(/(?<=@)[\w$.]+/g));
  const layoutOf = layoutsIn(ir);
  const firstLost = (type: string, { size, bytes }: Layout): number | undefined => {
    const kept = new Set(bytes);
    return size > MOST_BYTES ? undefined : info.usedBytes(type).find((byte) => !kept.has(byte));
  };
  return [...ir.matchAll(DEFINITION)].flatMap(({ groups = {} }) => {
    const { head = "", name = "", rest = "", subprogram = "" } = groups;
    // A kernel gets its parameters as bytes.
    if (head.includes("ptx_kernel") || !(isRelocatable || used.has(name))) return [];
    const [result = "", ...parameters] = info.signature(subprogram);
    // The IR lacks some parameters and has others, so they are matched by size.
    const loss = (how: Loss["how"], irType: string, types: readonly string[]): Loss[] => {
      const layout = layoutOf(irType);
      const fitting = types.filter((type) => info.isRecord(type) && info.size(type) === layout.size);
      const bytes = fitting.map((type) => firstLost(type, layout));
      const [[type], [byte]] = [fitting, bytes];
      return type && byte !== undefined && !bytes.includes(undefined) ? [{ how, byte, type, subprogram }] : [];
    };
    const returned = RESULT.exec(head)?.[1];
    return [
      ...(returned ? loss("returned", returned, [result]) : []),
      ...(rest.match(BY_VALUE) ?? []).flatMap((irType) => loss("passed", irType, parameters)),
    ];
  });
}

/** One error for each type, at its definition or else at a function, if that is among the `own` files. */
export async function lostBytes(
  clang: Clang,
  pass: Compilation,
  version: Overlay,
  own: ReadonlySet<string>,
): Promise<CompilerError[]> {
  // Debug information makes the IR many times as large.
  if (!UNION_OF_RECORD.test((await clang.ir(pass, version, UNOPTIMIZED)) ?? "")) return [];
  const ir = (await clang.ir(pass, version, [...UNOPTIMIZED, ...WITH_TYPES])) ?? "";
  const info = new DebugInfo(ir);
  const errors = new Map<string, CompilerError>();
  for (const { how, byte, type, subprogram } of lossesIn(ir, info, pass.unit.flags.includes("-fgpu-rdc"))) {
    if (errors.has(type) && how === "passed") continue;
    const place = [type, subprogram].map((node) => info.placeOf(node)).find(({ path }) => own.has(path));
    const start = place && version.offset(place.path, place.line, 1);
    if (!place || start === undefined) continue;
    const at = { path: place.path, start, end: start };
    errors.set(type, { message: `byte ${byte} is lost if ${how} by value`, at, ranges: [], fixIts: [], notes: [] });
  }
  return [...errors.values()];
}
