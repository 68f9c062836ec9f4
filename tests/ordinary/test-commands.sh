#!/bin/bash
# Put -cuda before -i in a command that works, and it gives the same result. A test for each row of commands.sh.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"

# check_row FILTERS LAUNCHES PICTURE ARGUMENT...
check_row() {
    run_both "${@:4}"
    expect_alike "$3"
    expect_work "$1" "$2"
    expect_equal "$(on_gpu cpu)" ''
}

# Under wine a row with work for the GPU must give just what it gives on Linux, where it is judged as above.
# FFmpeg's assembly rounds otherwise than its C, and the Windows build of the tests has none.
compare_row_with_linux() {
    local windows_bin=$TEST_BIN TEST_BIN=$LINUX_BIN

    must_run_in cpu -cpuflags 0 "${@:4}"
    TEST_BIN=$windows_bin must_run_in gpu "${@:4}"
    expect_alike exact
    expect_work "$1" "$2"
}

wanted=$1
found=

row() {
    if [ "$wanted" = --list ]; then
        echo "$1"
    elif [ "$wanted" = "$1" ]; then
        found=yes
        if is_under_wine && [ "$2" != none ]; then
            compare_row_with_linux "${@:2}"
        else
            check_row "${@:2}"
        fi
    fi
}

# shellcheck source=tests/ordinary/commands.sh
source "$TESTS_ROOT/ordinary/commands.sh"
[ "$wanted" = --list ] || [ -n "$found" ] || fail "no such row: $wanted"
