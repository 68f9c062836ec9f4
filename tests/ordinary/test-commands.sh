#!/bin/bash
# Put -cuda before -i in a command that works, and it gives the same result. A test for each row of commands.sh.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"

wanted=$1
found=

row() {
    if [ "$wanted" = --list ]; then
        echo "$1"
    elif [ "$wanted" = "$1" ]; then
        found=yes
        run_both "${@:5}"
        expect_alike "$4"
        expect_work "$2" "$3"
        expect_equal "$(on_gpu cpu)" ''
    fi
}

# shellcheck source=tests/ordinary/commands.sh
source "$TESTS_ROOT/ordinary/commands.sh"
[ "$wanted" = --list ] || [ -n "$found" ] || fail "no such row: $wanted"
