// nvcc defines `__NVCC__` for plain C and C++ too. clang has no macro there that a test could be widened to.
import type { Finding } from "../engine/change-set.ts";
import type { Workspace } from "../engine/workspace.ts";
import { displayPath } from "../text/paths.ts";
import { withFlags } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { Checks } from "./checks.ts";
import type { Failures } from "./errors.ts";

const TEST = /^[ \t]*#[ \t]*(?:el)?if.*\b__NVCC__\b/m;

/** By file, a finding for each plain source that clang refuses only for want of that macro. */
export async function sourcesThatNeedNvccMacro(
  failures: Failures,
  version: Overlay,
  checks: Checks,
  workspace: Workspace,
): Promise<Map<string, Finding>> {
  const findings = new Map<string, Finding>();
  for (const pass of failures.keys()) {
    const { file, language, command } = pass.unit;
    if (language !== "plain" || command.driver !== "nvcc") continue;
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
      help: `Add -D__NVCC__ to the build's flags: nvcc ignores it, and clangify passes it on to plain sources alone. Or test a macro of the project's own in its place.`,
      blocks: [name],
      related: others.map((place) => ({ ...place, message: "the source reads this test too" })),
    });
  }
  return findings;
}
