# shellcheck shell=bash
# Sourced by test scripts, which define test_NAME functions and end with `check_main "$@"`.
set -euo pipefail

ffmpeg() {
    "$TEST_BIN/ffmpeg" -nostdin -hide_banner -nostats "$@"
}

ffprobe() {
    "$TEST_BIN/ffprobe" -hide_banner "$@"
}

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# skip REASON: the wording decides which runs expect the skip. tests/run lists the kinds.
skip() {
    echo "SKIP: $*" >&2
    exit 77
}

require_gpu() {
    [ "$CUDA_DRIVER" = gpu ] || skip "needs a GPU"
}

require_standin() {
    [ "$CUDA_DRIVER" = standin ] || skip "needs the CPU stand-in"
}

# LINUX_BIN then has the same programs for Linux.
is_under_wine() {
    [ -f "$TEST_BIN/ffmpeg.exe" ]
}

# require_linux WHAT_WINDOWS_LACKS
require_linux() {
    ! is_under_wine || skip "needs another build: Windows has no $1"
}

# without_driver COMMAND...: as on a machine that has none.
without_driver() {
    mkdir -p no-driver
    touch no-driver/libcuda.so.1
    LD_LIBRARY_PATH=$PWD/no-driver:${LD_LIBRARY_PATH:-} WINEDLLOVERRIDES=nvcuda= "$@"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [ "$1" = "$2" ] || fail "got '$1', expected '$2'"
}

# expect_text FILE PATTERN
expect_text() {
    grep -Eq -- "$2" "$1" || fail "no '$2' in: $(cat "$1")"
}

# expect_error PATTERN COMMAND...: the command fails without crashing or leaking, and says why.
expect_error() {
    local pattern=$1 status=0
    shift
    "$@" >error.log 2>&1 || status=$?
    [ "$status" -ne 0 ] || fail "no error from: $*"
    if [ "$status" -eq 134 ] || [ "$status" -eq 139 ] || grep -Eq 'CUDA stand-in:|Sanitizer' error.log; then
        fail "crash or leak: $(cat error.log)"
    fi
    expect_text error.log "$pattern"
}

check_main() {
    if [ "$1" = --list ]; then
        declare -F | sed -n 's/^declare -f test_//p'
    else
        "test_$1"
    fi
}
