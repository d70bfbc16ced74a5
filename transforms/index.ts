import type { Transform } from "../src/index.ts";
import annotateLambdas from "./annotate-lambdas/index.ts";
import archMacro from "./arch-macro.ts";
import asmOperandCommas from "./asm-operand-commas.ts";
import builtinVariable from "./builtin-variable.ts";
import caseScope from "./case-scope.ts";
import clangFixIt from "./clang-fix-it.ts";
import declareBeforeUse from "./declare-before-use.ts";
import dependentBase from "./dependent-base.ts";
import dependentKeyword from "./dependent-keyword.ts";
import deviceLaunch from "./device-launch.ts";
import devicePassBody from "./device-pass-body.ts";
import dropRegister from "./drop-register.ts";
import hccAttributes from "./hcc-attributes.ts";
import hccLaunch from "./hcc-launch.ts";
import hccLibrary from "./hcc-library.ts";
import hccMacros from "./hcc-macros.ts";
import hccRuntime from "./hcc-runtime.ts";
import hccTileStatic from "./hcc-tile-static.ts";
import hostMath from "./host-math.ts";
import inferDevice from "./infer-device/index.ts";
import internalHeader from "./internal-header.ts";
import managedVariable from "./managed-variable.ts";
import matchDeclarations from "./match-declarations.ts";
import misplacedUnroll from "./misplaced-unroll.ts";
import missingInclude from "./missing-include.ts";
import missingIntrinsic from "./missing-intrinsic.ts";
import narrowing from "./narrowing.ts";
import nvccLeniency from "./nvcc-leniency.ts";
import nvccMacro from "./nvcc-macro.ts";
import pointerComparison from "./pointer-comparison.ts";
import pointerTruncation from "./pointer-truncation.ts";
import pragmaInMacro from "./pragma-in-macro.ts";
import ptxPercent from "./ptx-percent.ts";
import sharedConstructor from "./shared-constructor.ts";
import spacedChevrons from "./spaced-chevrons.ts";
import splitHostDevice from "./split-host-device/index.ts";
import syclExternal from "./sycl-external.ts";
import toolkitVersion from "./toolkit-version.ts";
import toolkitVersionValue from "./toolkit-version-value.ts";
import unusedTemplate from "./unused-template.ts";
import variableLengthArray from "./variable-length-array.ts";
import voidArithmetic from "./void-arithmetic.ts";

/** In the order in which they run: each sees what those before it wrote. */
export const transforms: readonly Transform[] = [
  // Spelling: HCC's and nvcc's dialects.
  spacedChevrons,
  hccAttributes,
  hccTileStatic,
  hccLaunch,
  hccLibrary,
  hccMacros,
  hccRuntime,
  ptxPercent,
  asmOperandCommas,
  dropRegister,
  nvccMacro,
  toolkitVersion,
  pragmaInMacro,
  misplacedUnroll,
  sharedConstructor,
  managedVariable,
  // Conditions and declarations.
  archMacro,
  matchDeclarations,
  // Attributes that follow from the whole program.
  annotateLambdas,
  inferDevice,
  deviceLaunch,
  syclExternal,
  // Overloads, which copy code and so come last.
  splitHostDevice,
  // Repairs of clang's errors, most specific first.
  toolkitVersionValue,
  missingIntrinsic,
  hostMath,
  dependentKeyword,
  dependentBase,
  declareBeforeUse,
  missingInclude,
  narrowing,
  variableLengthArray,
  pointerComparison,
  pointerTruncation,
  voidArithmetic,
  caseScope,
  builtinVariable,
  internalHeader,
  clangFixIt,
  nvccLeniency,
  devicePassBody,
  unusedTemplate,
];
