# shellcheck shell=bash
# Which CUDA toolkit suits this machine's driver and GPU. Sourced after common.sh, not run.

# The architecture to compile for: the user's choice, else the first GPU's, else Hopper's.
gpu_architecture() {
    local installed architecture
    installed=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader --id=0 2>/dev/null) || installed=9.0
    architecture=${XCUDA_ARCH:-${installed/./}}
    ((${architecture%%[!0-9]*} + 0 >= 75)) ||
        fail "The GPU architecture is $architecture; xcuda needs 75 (Turing) or later. XCUDA_ARCH chooses another."
    echo "$architecture"
}

# The major part of a version that the driver reports, or nothing.
driver_reports() {
    nvidia-smi --query 2>/dev/null | sed -n "s/^$1 Version *: \([0-9]*\).*/\1/p" || true
}

# The newest major version of CUDA that may be used, or nothing if any may. A driver runs every minor version's cubins.
# Its own word comes before its release number, because NVIDIA's cuda-compat package lets an old one run a later CUDA.
cuda_limit() {
    local limit release
    if [[ ${XCUDA_CUDA:-} ]]; then
        [[ $XCUDA_CUDA == 1[23] ]] || fail "XCUDA_CUDA is $XCUDA_CUDA; it must be 12 or 13."
        echo "$XCUDA_CUDA"
        return
    fi
    limit=$(driver_reports CUDA)
    release=$(driver_reports Driver)
    ((${limit:-0} >= 12 || ${release:-525} >= 525)) ||
        fail "The NVIDIA driver, R$release, is too old: xcuda needs R525 or later, for CUDA 12. Update it, or set" \
            "XCUDA_CUDA=12 to build for the CPU or for another machine."
    echo "$limit"
}

find_nvcc() {
    local nvcc
    nvcc=$(PATH=$PATH:/usr/local/cuda/bin command -v "${CUDACXX:-nvcc}") && realpath "$nvcc"
}

nvcc_version() {
    "$1" --version | sed -n 's/.*, V\([0-9.]*\)$/\1/p'
}

# Why an nvcc does not suit an architecture and a cuda_limit, or nothing if it does.
objection_to() {
    local nvcc=$1 architecture=${2%%[!0-9]*} limit=$3 version major
    version=$(nvcc_version "$nvcc")
    major=${version%%.*}
    if ((major < 12)); then
        echo "$nvcc is CUDA $version, and xcuda needs 12 or later."
    elif ((major > ${limit:-major})); then
        echo "$nvcc is CUDA $version, and the NVIDIA driver runs nothing after CUDA $limit${XCUDA_CUDA:+ (XCUDA_CUDA)}."
    elif ! "$nvcc" --list-gpu-code | grep -x "sm_$architecture" >/dev/null; then
        echo "$nvcc is CUDA $version, which cannot compile for sm_$architecture."
    fi
}
