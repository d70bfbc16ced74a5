#!/usr/bin/env bash
# Installs what the tests need and is not there yet: Debian packages, and CUDA and DPC++ from conda-forge.
set -euo pipefail

toolchains=${CLANGIFY_TOOLCHAINS:-$HOME/.cache/clangify}
cuda=${CUDA_ENV:-$toolchains/cuda}
icpx=${ICPX:-$toolchains/sycl/bin/icpx}

packages=(
  g++ make cmake ninja-build git
  clang-16 clang-22 lld-22 llvm-22 clang-tools-22 libomp-22-dev libamdhip64-dev rocm-device-libs
  libcub-dev libthrust-dev libeigen3-dev libglm-dev
  chromium firefox-esr
)

missing=()
for package in "${packages[@]}"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
done
if ((${#missing[@]})); then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

create_environment() {
  local manager
  manager=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "The tests take CUDA and DPC++ from conda-forge: install micromamba, or set CUDA_ENV and ICPX." >&2
    exit 2
  }
  "$manager" create -y -q -c conda-forge -p "$@"
}

[[ -x $cuda/bin/cuobjdump ]] || create_environment "$cuda" cuda-version=12.9 \
  cuda-nvcc-impl cuda-nvcc-tools cuda-cudart-dev cuda-cccl libcurand-dev libcublas-dev cuda-cuobjdump cuda-nvdisasm
[[ -x $icpx ]] || create_environment "$toolchains/sycl" dpcpp_impl_linux-64
