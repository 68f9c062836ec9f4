#!/bin/bash
# all_formats uploads a format as it is, and without it uploads negotiate as in unpatched FFmpeg.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

# uploaded_as FORMAT FILTER [DEVICE OPTIONS]: the format in which FILTER receives such a source.
uploaded_as() {
    ffmpeg -init_hw_device "cuda=g:0${3:+,$3}" -filter_hw_device g -f lavfi -i "nullsrc=s=16x16,format=$1" \
        -vf "scale,showinfo=checksum=0,$2" -frames 1 -f null - 2>&1 |
        sed -n 's/.*showinfo.* fmt:\([a-z0-9]*\) .*/\1/p' | head -n 1
}

test_default_is_unchanged() {
    local filter
    for filter in hwupload_cuda hwupload; do
        expect_equal "$(uploaded_as rgb24 $filter)" rgb0
        expect_equal "$(uploaded_as yuvj420p $filter)" yuv420p
        expect_equal "$(uploaded_as nv12 $filter)" nv12
    done
}

test_all_formats() {
    local format
    for format in rgb24 yuvj420p gbrpf32le; do
        expect_equal "$(uploaded_as $format hwupload_cuda=all_formats=1)" $format
        expect_equal "$(uploaded_as $format hwupload all_formats=1)" $format
    done
}

# vflip hands on, and hands out, frames with negative linesizes.
test_flipped_frames() {
    local source=(-v error -f lavfi -i 'testsrc2=s=64x48:d=0.08,format=yuv420p,crop=61:47:exact=1')
    local there_and_back=$UPLOAD,hwdownload,format=yuv420p
    ffmpeg "${source[@]}" -vf vflip -f framecrc expected
    ffmpeg "${source[@]}" -vf "vflip,$there_and_back" -f framecrc before
    ffmpeg "${source[@]}" -vf "$there_and_back,vflip" -f framecrc after
    diff expected before
    diff expected after
}

check_main "$@"
