import { fixture } from "./support/fixtures.js";

const options = ["--target", "sycl"];

fixture("sycl-external/units", { options, fixes: ["sycl"], keeps: ["g++"] });
fixture("sycl-external/limits", {
  options,
  open: [
    "main.cpp:7 variadic",
    "main.cpp:8 virtual",
    "parts.cpp:3 recursion",
    "parts.cpp:4 variable",
    "parts.h:6 restricted",
    "parts.h:8 no-definition",
    "parts.h:9 ambiguous",
  ],
});
fixture("sycl-external/old", {
  options: [...options, "--sycl-version", "1.2.1"],
  open: ["parts.cpp:2 raw-pointer", "parts.cpp:3 work-item"],
});
