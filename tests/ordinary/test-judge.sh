#!/bin/bash
# The comparison in compare.sh, on the inputs of inputs.sh, notices each kind of mistake. No CUDA is used.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"

# expect_noticed PATTERN RIGHT WRONG [OUTPUT...]: with those filters on clip.mkv.
expect_noticed() {
    local output=("${@:4}")
    [ $# -gt 3 ] || output=(out.mkv)
    must_run_in cpu -i clip.mkv -vf "$2" "${output[@]}"
    must_run_in gpu -i clip.mkv -vf "$3" "${output[@]}"
    differences close >found
    expect_text found "$1"
}

LOW='has [0-9.]+ dB'

test_wrong_orientation() {
    expect_noticed "$LOW" null hflip
    expect_noticed "$LOW" null vflip
    expect_noticed "$LOW" transpose=1 transpose=2
}

test_shift_of_one_pixel() {
    local at=format=yuv444p,crop=120:64
    expect_noticed "$LOW" $at:0:0 $at:1:0
    expect_noticed "$LOW" $at:0:0 $at:0:1
    expect_noticed "$LOW" $at:0:0,scale=60:32 $at:1:0,scale=60:32
    expect_noticed "$LOW" $at:0:0,scale=60:32 $at:0:1,scale=60:32
}

test_wrong_matrix_or_range() {
    expect_noticed "$LOW" scale scale=in_color_matrix=bt601 -frames 1 out.png
    expect_noticed "$LOW" scale scale=in_range=pc -f rawvideo -pix_fmt rgb24 out.raw
    expect_noticed "$LOW" scale=96:54:out_color_matrix=bt601 scale=96:54,setparams=colorspace=bt470bg
    expect_noticed "$LOW" scale=96:54:out_range=pc scale=96:54,setparams=range=pc out.y4m
}

test_one_wrong_frame() {
    expect_noticed "$LOW" null "drawbox=8:8:4:4:white:enable='eq(n,7)'"
}

test_wrong_description() {
    local wrong
    for wrong in crop=126:72 setsar=2 format=yuv422p trim=end_frame=9 setpts=2*PTS \
        setparams={colorspace=bt470bg,chroma_location=center,color_primaries=bt2020,color_trc=linear,field_mode=tff}; do
        expect_noticed '^[<>]' null "$wrong"
    done
    expect_noticed '^[<>]' null setparams=colorspace=bt470bg -f rawvideo out.raw
    expect_noticed '^[<>]' null setparams=range=pc out.y4m
}

test_wrong_display_matrix() {
    must_run_in cpu -i turned-0.mp4 -c copy out.mp4
    must_run_in gpu -i turned-180.mp4 -c copy out.mp4
    differences close >found
    expect_text found '^[<>]'
}

test_close_is_not_exact() {
    must_run_in cpu -i clip.mkv -vf scale=96:54 out.mkv
    must_run_in gpu -i clip.mkv -vf scale=96:54:flags=lanczos out.mkv
    expect_alike close
    differences exact >found
    expect_text found "$LOW"
}

check_main "$@"
