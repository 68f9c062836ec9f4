#!/bin/bash
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

# On a GPU the demo goes on to time itself, which is no work for a test.
demo() {
    require_standin
    "$TESTS_ROOT/demo/run" out "$@" >demo.log
}

# Fails unless the picture holds the frame that has the first sum in the list.
expect_picture_in_list() {
    local sum
    sum=$(ffmpeg -v error -i out/picture.* -pix_fmt rgb24 -f framehash -hash crc32 - | tail -n 1)
    expect_text out/frames.crc "^ *0,.*, *$1, *${sum##* }\$"
}

test_test_pattern() {
    demo
    expect_picture_in_list $((1280 * 720 * 3))
    expect_text demo.log 'gives the same sums'
}

test_input_file() {
    ffmpeg -v error -f lavfi -i testsrc2=s=98x66:d=0.2 -f lavfi -i sine=d=0.2 -c:v mpeg4 -c:a flac \
        'my clip.mkv'
    demo 'my clip.mkv'
    expect_picture_in_list $((98 * 66 * 3))
}

test_printed_command_can_be_pasted() {
    ffmpeg -v error -f lavfi -i testsrc2=s=98x66:d=0.2 -c:v mpeg4 "it's a clip.mkv"
    demo "it's a clip.mkv"
    mv out/picture.* expected
    eval "$(sed -n 's|^\$ tests/with-cuda ||p' demo.log | head -n 1)"
    cmp expected out/picture.*
}

test_unreadable_input_is_explained() {
    echo text >clip.mxf
    require_standin
    expect_error 'small FFmpeg reads H.264' demo clip.mxf
}

check_main "$@"
