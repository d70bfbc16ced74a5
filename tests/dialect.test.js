import { fixture } from "./support/fixtures.js";

const fixesClang = { fixes: ["cuda"], keeps: ["nvcc"] };

fixture("dialect/spelling", {
  rules: ["spaced-chevrons", "ptx-percent", "asm-operand-commas", "drop-register"],
  ...fixesClang,
});
fixture("dialect/unroll", { rules: ["pragma-in-macro", "misplaced-unroll"], ...fixesClang });
fixture("dialect/shared", { rules: ["shared-constructor"], ...fixesClang });
fixture("dialect/shared-left", {
  rules: ["shared-constructor"],
  open: ["2 needs-variable", "5 needs-variable", "12 needs-variable"],
});
fixture("dialect/tests", {
  rules: ["nvcc-macro", "toolkit-version"],
  fixes: ["cuda"],
  keeps: ["nvcc", "g++"],
  open: ["either.cu:2 old-branch-works"],
});
