#!/bin/bash
# The benchmark of everyday commands runs. Nothing here depends on a time.
# shellcheck source=tests/ordinary/inputs.sh
source "$TESTS_ROOT/ordinary/inputs.sh"

bench() {
    RUNS=1 "$TESTS_ROOT/bench-commands/run" "$@"
}

test_three_commands_are_tabled() {
    make_input clip.mp4
    bench clip.mp4 >out.md
    expect_text out.md '^10 frames of 128x72 yuv420p mpeg4,'
    expect_equal "$(grep -Ec '( [0-9]+\.[0-9]+ \|){6}$' out.md)" 3
}

test_failed_command_fails_the_run() {
    make_input clip.mp4
    STANDIN_DEVICES=0 CUDA_VISIBLE_DEVICES='' expect_error '^Failed: ffmpeg -cuda' bench clip.mp4
    expect_error 'No such file' bench missing.mp4
}

check_main "$@"
