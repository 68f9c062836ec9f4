#!/bin/bash
# Fast math in --nvccflags, which some builds of FFmpeg ask for, does not change our kernels.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

root=$TESTS_ROOT/..
tree=$TEST_BIN/../slim

# Each statement compiles differently under one of the flags.
write_probe() {
    cat >probe.cu <<'END'
extern "C" __attribute__((global)) void probe(float *p)
{
    const float a = p[0], b = p[1], c = p[2];

    p[3] = a == a ? a : 0.0f;
    p[4] = a / b;
    p[5] = a * b + c;
    p[6] = (a + b) - a;
    p[7] = __builtin_sqrtf(a);
}
END
}

# expect_flags_lose COMMAND CONFIGURATION FLAG...: each FLAG changes the probe, unless ours follow.
expect_flags_lose() {
    local compile ours flag
    read -ra compile <<<"$1"
    command -v "${compile[0]}" >/dev/null || skip "needs ${compile[0]}"
    # shellcheck disable=SC2016 # make expands it
    read -ra ours < <(MAKEFLAGS='' make -s -f "$root/cuda/flags.mak" "$2" NVCCFLAGS="${compile[*]:1}" \
        --eval 'print: ; @echo $(CUDA_KERNEL_FLAGS)')
    write_probe
    "${compile[@]}" probe.cu -o plain.ptx
    for flag in "${@:3}"; do
        "${compile[@]}" "$flag" probe.cu -o fast.ptx
        ! cmp -s plain.ptx fast.ptx || fail "the probe does not show $flag"
        "${compile[@]}" "$flag" "${ours[@]}" probe.cu -o ours.ptx
        diff plain.ptx ours.ptx || fail "$flag wins"
    done
}

# check_clang CLANG FLAG...
check_clang() {
    expect_flags_lose "$1 --cuda-gpu-arch=sm_30 --cuda-path=/dev/null -O2 -ffp-contract=off -S -nocudalib -nocudainc --cuda-device-only" \
        CONFIG_CUDA_LLVM=yes -ffast-math -ffinite-math-only -funsafe-math-optimizations \
        -fcuda-flush-denormals-to-zero -ffp-contract=fast "${@:2}"
}

test_clang() { check_clang clang; }
test_clang_22() { check_clang clang-22 -fapprox-func -fdenormal-fp-math=preserve-sign; }

test_nvcc() {
    expect_flags_lose 'nvcc -gencode arch=compute_75,code=sm_75 -O2 -fmad=false -ptx' CONFIG_CUDA_NVCC=yes \
        --use_fast_math -ftz=true -prec-div=false -fmad=true
}

# The commands are those that make would run. To keep this short, only the one kernel with the
# least PTX that tests for NaN is compiled again.
test_built_kernels() {
    local fast=-ffast-math guard=-fno-fast-math kernel compile

    [ -f "$tree/.built" ] || skip "needs the build tree"
    if grep -q '^CONFIG_CUDA_NVCC=yes' "$tree/ffbuild/config.mak"; then
        fast=--use_fast_math guard=--ftz=false
    fi
    MAKEFLAGS='' make -C "$tree" -n -o config.h -o config_components.h -W ./cuda/flags.mak \
        -W cuda/flags.mak all V=1 | grep -E -- ' -o [^ ]*\.ptx .*cuda/.*\.cu$' >commands
    expect_equal "$(grep -c -- " $guard " commands)" "$(find "$root/cuda" -name '*.cu' | wc -l)"

    kernel=$(grep -lE 'setp\.(nan|num)\.f32' "$tree"/cuda/*/*.ptx | xargs -r ls -S | tail -n 1)
    read -ra compile < <(grep -F "/$(basename "$kernel") " commands | sed 's/ -o [^ ]*//')
    (cd "$tree" && "${compile[0]}" "$fast" "${compile[@]:1}" -o -) >fast.ptx
    cmp "$kernel" fast.ptx
}

check_main "$@"
