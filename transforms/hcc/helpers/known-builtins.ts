// HCC had builtins that clang has dropped or never got.
import { wordSet } from "../../../src/unstable.ts";
import { isOnDevice } from "../../helpers/device-library.ts";

/** What clang 16 and 22 have for GCN and RDNA alike. */
const OF_AMD = wordSet(`
  alignbit alignbyte class classf cosf dispatch_ptr ds_bpermute ds_permute ds_swizzle fcmp fcmpf fence fmed3f fract fractf
  frexp_exp frexp_expf frexp_mant frexp_mantf kernarg_segment_ptr ldexp ldexpf mbcnt_hi mbcnt_lo mov_dpp perm rcp rcpf
  read_exec read_exec_hi read_exec_lo readfirstlane readlane rsq rsqf s_barrier s_getreg s_sleep s_waitcnt sbfe sicmp
  sicmpl sinf sqrt sqrtf ubfe uicmp uicmpl update_dpp wave_barrier`);

/** Whether the name is a compiler's builtin that clang is not known to have. */
export function isUnknownBuiltin(name: string): boolean {
  if (!/^__(?:builtin|llvm)_/.test(name) || name === "__llvm_amdgcn_move_dpp") return false;
  const ofAmd = /^__builtin_amdgcn_(\w+)/.exec(name)?.[1];
  if (ofAmd) return !OF_AMD.has(ofAmd) && !/^(?:work(?:item|group)_id|(?:workgroup|grid)_size)_[xyz]$/.test(ofAmd);
  return !isOnDevice(name, false);
}
