#!/bin/bash
# Frames straight from NVDEC.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

NVDEC=(-hwaccel cuda -hwaccel_output_format cuda)

# H.264 and HEVC decode exactly, so NVDEC's frames must convert as uploaded ones do.
expect_same_as_uploaded() {
    local clip=$1 filters="convert_cuda=$2:$3,hwdownload,format=$2"
    require_gpu
    get_clip "$clip"
    ffmpeg -v error "${NVDEC[@]}" -i "$clip" -vf "$filters" -f framecrc nvdec.txt
    ffmpeg -v error -i "$clip" -vf "$UPLOAD,$filters" -f framecrc uploaded.txt
    expect_text nvdec.txt '^0,'
    diff uploaded.txt nvdec.txt
}

test_h264_to_rgb() {
    expect_same_as_uploaded h264.mp4 rgb24 ""
}

test_hdr10_to_sdr() {
    expect_same_as_uploaded hdr10.mkv nv12 out_transfer=bt709:out_primaries=bt709:w=320:h=180
}

test_dolby_vision() {
    expect_same_as_uploaded dolby-vision.hevc nv12 out_transfer=bt709:out_primaries=bt709
    ffmpeg -v verbose "${NVDEC[@]}" -i dolby-vision.hevc -vf convert_cuda=rgb48le -f null - 2>log
    expect_text log 'p010le.*Dolby Vision applied'
}

test_odd_vp9() {
    require_gpu
    get_clip odd-vp9.mkv
    ffmpeg -v error "${NVDEC[@]}" -i odd-vp9.mkv -vf convert_cuda=rgb24,hwdownload,format=rgb24 -f rawvideo out.rgb
    expect_equal "$(colours out.rgb 3)" 188,102,44
}

test_streams_that_change() {
    require_gpu
    expect_changing_clip_converted 3 "" "${NVDEC[@]}" -reinit_filter 1
    expect_changing_clip_converted 3 "" "${NVDEC[@]}" -reinit_filter 0
}

# reverse holds all 100 frames, and the decoder maps at most 64 surfaces.
test_surfaces_do_not_run_out() {
    local rest=reverse,hwdownload,format=nv12
    require_gpu
    get_clip h264.mp4
    ffmpeg -v error "${NVDEC[@]}" -hwaccel_flags unsafe_output -i h264.mp4 \
        -vf "convert_cuda=passthrough=0,$rest" -f framecrc copied.txt
    ffmpeg -v error "${NVDEC[@]}" -i h264.mp4 -vf "$rest" -f framecrc plain.txt
    expect_equal "$(grep -c '^0,' copied.txt)" 100
    diff plain.txt copied.txt
}

check_main "$@"
