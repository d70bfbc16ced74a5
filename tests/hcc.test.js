import { fixture } from "./support/fixtures.js";

const hcc = {
  options: ["--target", "hip"],
  rules: ["hcc-attributes", "hcc-tile-static", "hcc-launch", "hcc-library", "hcc-macros", "hcc-runtime"],
};

fixture("hcc/attributes", { ...hcc, fixes: ["hip"], flags: ["-Werror=unknown-attributes", "-Werror=gcc-compat"] });
fixture("hcc/launches", { ...hcc, fixes: ["hip"] });
fixture("hcc/library", { ...hcc, fixes: ["hip"] });
fixture("hcc/runtime", {
  ...hcc,
  open: [
    "5 hc-runtime",
    "6 hc-runtime",
    "6 hc-runtime",
    "9 needs-hcc",
    "10 hc-runtime",
    "12 hcc-version",
    "15 hcc-value",
  ],
});
