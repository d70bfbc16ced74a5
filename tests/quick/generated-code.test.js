import { expect, test } from "@jest/globals";
import { sameCode, symbolsOf } from "../../src/toolchain/generated-code.ts";

const kernelWith = (instruction) => symbolsOf([`.target sm_80\n.visible .entry k()\n{\n\t${instruction};\n}\n`], "");

test.each([
  ["mad.lo.s32 \t%r7, %r5, %r2, %r1", "mad.lo.s32 \t%r7, %r2, %r5, %r1", true],
  ["add.f32 \t%f3, %f2, %f1", "add.f32 \t%f3, %f1, %f2", true],
  ["mad.lo.s32 \t%r7, %r5, %r2, %r1", "mad.lo.s32 \t%r7, %r5, %r1, %r2", false],
  ["add.s32 \t%r3, %r2, %r1", "add.s32 \t%r2, %r3, %r1", false],
  ["sub.s32 \t%r3, %r2, %r1", "sub.s32 \t%r3, %r1, %r2", false],
])("%j is the same code as %j: %j", (before, after, isSame) => {
  expect(sameCode(kernelWith(before), kernelWith(after))).toBe(isSame);
});
