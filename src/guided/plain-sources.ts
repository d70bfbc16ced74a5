// nvcc defines `__NVCC__` for plain C and C++ too. clang has no macro there that a test could be widened to.
import { partingsIn } from "../compare/branches.ts";
import type { Finding } from "../engine/change-set.ts";
import type { Workspace } from "../engine/workspace.ts";
import type { Branch, SourceFile } from "../syntax/model.ts";
import { displayPath } from "../text/paths.ts";
import type { Clang } from "../toolchain/clang.ts";
import { withFlags } from "../toolchain/compilation.ts";
import { definesMacro } from "../toolchain/options.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import { preprocessByClang } from "../toolchain/preprocessed.ts";
import type { Unit } from "../toolchain/unit.ts";
import type { Checks } from "./checks.ts";
import type { Failures } from "./errors.ts";

const HELP =
  "Add -D__NVCC__ to the build's flags: nvcc ignores it, and clangify passes it on to plain sources alone. Or test a macro of the project's own in its place.";
const TEST = /^[ \t]*#[ \t]*(?:el)?if.*\b__NVCC__\b/m;
/** `lost-branch` reports a `#pragma pack`. */
const ALIGNS = /\b_*(?:align(?:as|ed)?|packed)_*\b/;

const hasCode = (branch: Branch): boolean =>
  branch.file.tokensIn(branch).some(({ text }) => !/^#\s*pragma\s+(?!pack)/.test(text));
const aligns = (branch: Branch): boolean => branch.file.tokensIn(branch).some(({ text }) => ALIGNS.test(text));

const lacksNvccMacro = ({ language, command, flags }: Unit): boolean =>
  language === "plain" && command.driver === "nvcc" && !definesMacro(flags, "__NVCC__");

/** By file, a finding for each plain source that clang refuses only for want of that macro. */
export async function sourcesThatNeedNvccMacro(
  failures: Failures,
  version: Overlay,
  checks: Checks,
  workspace: Workspace,
): Promise<Map<string, Finding>> {
  const findings = new Map<string, Finding>();
  for (const pass of failures.keys()) {
    const { file } = pass.unit;
    if (!lacksNvccMacro(pass.unit)) continue;
    const [test, ...others] = [...new Set([file, ...(checks.latest(pass)?.files ?? [])])].flatMap((path) => {
      const document = workspace.documents.get(path);
      const found = document && TEST.exec(document.source.text);
      return found ? [document.locate(found.index)] : [];
    });
    if (!test || (await checks.aside(withFlags(pass, ["-D__NVCC__"]), version)).errors.length > 0) continue;
    const name = displayPath(file);
    findings.set(file, {
      rule: "clang",
      ...test,
      severity: "error",
      message: `clang refuses the plain source ${name} only because it lacks __NVCC__, which nvcc defines there too (blocks 1 unit)`,
      fixed: false,
      reason: "plain-nvcc-macro",
      help: HELP,
      blocks: [name],
      related: others.map((place) => ({ ...place, message: "the source reads this test too" })),
    });
  }
  return findings;
}

/**
 * By file, the tests in plain sources that clang decides otherwise for want of that macro. A header's tests are mostly
 * for nvcc's front end, which never reads such a source, so they count only where they change a type's layout.
 * The workspace's files must be as they were read.
 */
export async function branchesLostInPlainSources(
  units: readonly Unit[],
  workspace: Workspace,
  clang: Clang,
): Promise<Map<string, Finding[]>> {
  const findings = new Map<string, Finding[]>();
  const { project } = workspace;
  const plain = units.filter(lacksNvccMacro);
  const testing = (plain.length > 0 ? project.files : []).filter(
    (file) => workspace.canEdit(file) && TEST.test(file.text),
  );
  const aligning = new Set(testing.filter(({ text }) => ALIGNS.test(text)));
  const reported = new Set<Branch>();
  for (const unit of plain) {
    const files = testing.filter(
      (file) => file.path === unit.file || (aligning.has(file) && project.includes.includersOf(file).has(unit.file)),
    );
    if (files.length === 0) continue;
    const pass = { unit, side: "host" } as const;
    const fileAt = (path: string): SourceFile | undefined => files.find((file) => file.path === path);
    const isOwn = (path: string): boolean => fileAt(path) !== undefined;
    const nvcc = await preprocessByClang(withFlags(pass, ["-D__NVCC__"]), clang, isOwn);
    const both = { side: pass.side, nvcc, clang: await preprocessByClang(pass, clang, isOwn) };
    const lost = partingsIn(both, fileAt).filter(
      ({ isRoot, deliberate, taken, branch }) =>
        isRoot &&
        !reported.has(branch) &&
        (branch.file.path === unit.file ? !deliberate && taken.some(hasCode) : taken.filter(aligns).length === 1),
    );
    for (const { branch } of lost) reported.add(branch);
    findings.set(
      unit.file,
      lost.map(({ branch }) => ({
        rule: "clang",
        ...workspace.locate(branch.directive),
        severity: "warning",
        message: "clang takes another branch here, since only nvcc defines __NVCC__ for a plain source",
        fixed: false,
        reason: "plain-nvcc-macro",
        help: HELP,
      })),
    );
  }
  return findings;
}
