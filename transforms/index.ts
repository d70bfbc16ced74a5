import type { Transform } from "../src/unstable.ts";
import cmakeFlags from "./cmake/cmake-flags.ts";
import hccAttributes from "./hcc/hcc-attributes.ts";
import hccLaunch from "./hcc/hcc-launch.ts";
import hccLibrary from "./hcc/hcc-library.ts";
import hccMacros from "./hcc/hcc-macros.ts";
import hccRuntime from "./hcc/hcc-runtime.ts";
import hccTileStatic from "./hcc/hcc-tile-static.ts";
import builtinRedeclared from "./headers/builtin-redeclared.ts";
import deviceDeclval from "./headers/device-declval.ts";
import hostInDevicePass from "./headers/host-in-device-pass.ts";
import hostMath from "./headers/host-math.ts";
import internalHeader from "./headers/internal-header.ts";
import missingAtomic from "./headers/missing-atomic.ts";
import missingInclude from "./headers/missing-include.ts";
import missingIntrinsic from "./headers/missing-intrinsic.ts";
import annotateLambdas from "./host-device/annotate-lambdas/index.ts";
import archMacro from "./host-device/arch-macro/index.ts";
import deviceFunctionComparison from "./host-device/device-function-comparison.ts";
import deviceLaunch from "./host-device/device-launch.ts";
import devicePassBody from "./host-device/device-pass-body.ts";
import hostCallee from "./host-device/host-callee.ts";
import hostPassBranch from "./host-device/host-pass-branch.ts";
import hostPassFunction from "./host-device/host-pass-function.ts";
import inferDevice from "./host-device/infer-device/index.ts";
import matchDeclarations from "./host-device/match-declarations/index.ts";
import specialisationAttributes from "./host-device/specialisation-attributes/index.ts";
import splitHostDevice from "./host-device/split-host-device/index.ts";
import asmOperandCommas from "./nvcc-dialect/asm-operand-commas.ts";
import bracedLaunch from "./nvcc-dialect/braced-launch.ts";
import builtinVariable from "./nvcc-dialect/builtin-variable.ts";
import cudaccValue from "./nvcc-dialect/cudacc-value.ts";
import immediateOperand from "./nvcc-dialect/immediate-operand.ts";
import integerPower from "./nvcc-dialect/integer-power.ts";
import lostBranch from "./nvcc-dialect/lost-branch.ts";
import managedVariable from "./nvcc-dialect/managed-variable.ts";
import mathBuiltin from "./nvcc-dialect/math-builtin.ts";
import misplacedUnroll from "./nvcc-dialect/misplaced-unroll.ts";
import missingReturn from "./nvcc-dialect/missing-return.ts";
import nvccLeniency from "./nvcc-dialect/nvcc-leniency.ts";
import nvccMacro from "./nvcc-dialect/nvcc-macro.ts";
import pragmaInMacro from "./nvcc-dialect/pragma-in-macro.ts";
import promotedWarning from "./nvcc-dialect/promoted-warning.ts";
import ptxPercent from "./nvcc-dialect/ptx-percent.ts";
import sharedConstructor from "./nvcc-dialect/shared-constructor.ts";
import spacedChevrons from "./nvcc-dialect/spaced-chevrons.ts";
import toolkitVersion from "./nvcc-dialect/toolkit-version.ts";
import toolkitVersionValue from "./nvcc-dialect/toolkit-version-value.ts";
import unionPadding from "./nvcc-dialect/union-padding.ts";
import volatileAsm from "./nvcc-dialect/volatile-asm.ts";
import warpLock from "./nvcc-dialect/warp-lock.ts";
import allowExtension from "./standard-cxx/allow-extension.ts";
import autoParameter from "./standard-cxx/auto-parameter.ts";
import caseScope from "./standard-cxx/case-scope.ts";
import clangFixIt from "./standard-cxx/clang-fix-it.ts";
import completeBeforeUse from "./standard-cxx/complete-before-use.ts";
import declareBeforeUse from "./standard-cxx/declare-before-use.ts";
import defaultArgument from "./standard-cxx/default-argument.ts";
import dependentBase from "./standard-cxx/dependent-base.ts";
import dependentKeyword from "./standard-cxx/dependent-keyword.ts";
import dropRegister from "./standard-cxx/drop-register.ts";
import gotoScope from "./standard-cxx/goto-scope.ts";
import lateDefault from "./standard-cxx/late-default.ts";
import misplacedRestrict from "./standard-cxx/misplaced-restrict.ts";
import narrowing from "./standard-cxx/narrowing.ts";
import ownTemplateArguments from "./standard-cxx/own-template-arguments.ts";
import pointerComparison from "./standard-cxx/pointer-comparison.ts";
import pointerTruncation from "./standard-cxx/pointer-truncation.ts";
import temporaryDefault from "./standard-cxx/temporary-default.ts";
import thisInConstant from "./standard-cxx/this-in-constant.ts";
import typedefTag from "./standard-cxx/typedef-tag.ts";
import unusedTemplate from "./standard-cxx/unused-template.ts";
import variableArrayPointer from "./standard-cxx/variable-array-pointer.ts";
import variableLengthArray from "./standard-cxx/variable-length-array.ts";
import voidArithmetic from "./standard-cxx/void-arithmetic.ts";
import syclExternal from "./sycl/sycl-external.ts";

/** In the order in which they run: each sees what those before it wrote. */
const RULES: readonly Transform[] = [
  // Spelling: HCC's and nvcc's dialects.
  spacedChevrons,
  bracedLaunch,
  hccAttributes,
  hccTileStatic,
  hccLaunch,
  hccLibrary,
  hccMacros,
  hccRuntime,
  ptxPercent,
  asmOperandCommas,
  volatileAsm,
  dropRegister,
  cudaccValue,
  nvccMacro,
  toolkitVersion,
  lostBranch,
  pragmaInMacro,
  misplacedUnroll,
  sharedConstructor,
  managedVariable,
  missingReturn,
  warpLock,
  // Conditions and declarations.
  archMacro,
  matchDeclarations,
  // Attributes that follow from the whole program.
  annotateLambdas,
  inferDevice,
  deviceLaunch,
  syclExternal,
  typedefTag,
  // Overloads, which copy code and so come last.
  splitHostDevice,
  // Build files.
  cmakeFlags,
  // Repairs of clang's errors, most specific first.
  toolkitVersionValue,
  missingIntrinsic,
  missingAtomic,
  hostMath,
  deviceDeclval,
  hostInDevicePass,
  dependentKeyword,
  dependentBase,
  declareBeforeUse,
  missingInclude,
  narrowing,
  thisInConstant,
  variableLengthArray,
  variableArrayPointer,
  pointerComparison,
  pointerTruncation,
  voidArithmetic,
  caseScope,
  builtinVariable,
  builtinRedeclared,
  specialisationAttributes,
  deviceFunctionComparison,
  hostCallee,
  immediateOperand,
  mathBuiltin,
  integerPower,
  unionPadding,
  completeBeforeUse,
  defaultArgument,
  lateDefault,
  temporaryDefault,
  gotoScope,
  ownTemplateArguments,
  misplacedRestrict,
  autoParameter,
  internalHeader,
  clangFixIt,
  allowExtension,
  hostPassBranch,
  hostPassFunction,
  nvccLeniency,
  promotedWarning,
  devicePassBody,
  unusedTemplate,
];

/** A built-in rule must keep the code that nvcc and g++ generate, unless it says otherwise. */
export const transforms: readonly Transform[] = RULES.map((rule) => ({ keepsCode: true, ...rule }));
