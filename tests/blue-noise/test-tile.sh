#!/bin/bash
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

test_is_what_the_program_makes() {
    "$TEST_BIN/blue-noise" >rows
    grep -E '^[ 0-9,]+$' "$TESTS_ROOT/../libavfilter/convert_cuda/plan/blue_noise.c" | diff - rows
}

check_main "$@"
