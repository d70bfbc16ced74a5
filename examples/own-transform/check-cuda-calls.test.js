// Run with: node --test
import { defineInlineTest, defineTest } from "clangify/testing";

const transform = new URL("check-cuda-calls.ts", import.meta.url);

defineTest(transform, new URL("__testfixtures__/upload.input.cu", import.meta.url));

const withoutMacro = "void wait() { cudaDeviceSynchronize(); }";
defineInlineTest(transform, "without the macro, a call is reported", withoutMacro, withoutMacro, { openLines: [1] });
