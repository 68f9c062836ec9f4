#!/bin/bash
# What `make install` leaves, used as applications use it.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

example() {
    local program=$TEST_BIN/examples/$1
    shift
    [ -x "$program" ] || skip "the examples need pkg-config"
    "$program" "$@"
}

# expect_tensors PROGRAM
expect_tensors() {
    local plane=$((224 * 224 * 4)) frame index
    local options='gbrpf32le:224:224:letterbox=1:mean=0.485|0.456|0.406:std=0.229|0.224|0.225'

    ffmpeg -v error -f lavfi -i testsrc2=s=96x54:r=2:d=1 -c:v ffv1 clip.mkv
    example "$1" clip.mkv tensors.raw
    ffmpeg -v error -i clip.mkv -vf "hwupload_cuda,convert_cuda=$options,hwdownload,format=gbrpf32le" \
        -f rawvideo planes.raw
    # A raw frame is G, B, R.
    for frame in 0 3; do
        for index in 2 0 1; do
            dd if=planes.raw bs=$plane skip=$((frame + index)) count=1 status=none
        done
    done >expected.raw
    expect_equal "$(wc -c <tensors.raw)" $((2 * 3 * plane))
    cmp tensors.raw expected.raw
}

test_model_input_example() {
    expect_tensors model_input
}

test_model_input_example_with_primary_context_active() {
    expect_tensors model_input_in_runtime
}

test_crc32_buffer_example() {
    example crc32_buffer 123456789 >sum
    expect_equal "$(cat sum)" cbf43926
}

test_installed_program_has_both_filters() {
    local program=$TEST_BIN/../slim-prefix/bin/ffmpeg

    [ -x "$program" ] || skip "nothing was installed"
    [[ $TEST_BIN != */sanitize-bin ]] ||
        skip "needs another build: it is not instrumented, so it cannot load this stand-in"
    "$program" -v error -f lavfi -i color=white:s=16x16,format=nv12 -frames:v 1 \
        -vf hwupload_cuda,convert_cuda=rgb24 -bsf:v crc32=- -f null - >list
    head -c $((16 * 16 * 3)) /dev/zero | tr '\0' '\377' |
        ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 16x16 -i pipe: -c copy -f hash -hash crc32 white
    expect_text list ", *768, *$(cut -d= -f2 white)\$"
}

check_main "$@"
