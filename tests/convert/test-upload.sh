#!/bin/bash
# all_formats uploads a format as it is, and without it uploads negotiate as in unpatched FFmpeg.
# FFmpeg's own CUDA filters are right on such a format, or refuse it.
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

# filter_upload FORMAT FILTERS
filter_upload() {
    ffmpeg -v error -f lavfi -i "testsrc2=s=64x48:d=0.2,format=$1" -vf "$UPLOAD,$2" -f null -
}

# expect_accepted FORMAT FILTERS: the stand-in lacks FFmpeg's kernels, which are sought after the check.
expect_accepted() {
    if [ "$CUDA_DRIVER" = gpu ]; then
        filter_upload "$@"
    else
        expect_error 'cuModuleGetFunction.*failed' filter_upload "$@"
    fi
}

test_deinterlacers_refuse_by_name() {
    local filter pair
    for filter in bwdif_cuda yadif_cuda; do
        for pair in rgb555le:gbrp rgb24:gbrp bgra:gbrap x2rgb10le:gbrp16 gbrpf32le:gbrp16 \
            yuyv422:yuv444p yuv420p10be:yuv444p16 yuva420p16be:yuva444p16; do
            expect_error "format: ${pair%:*}\. Put convert_cuda=${pair#*:} before" filter_upload "${pair%:*}" $filter
            expect_accepted "${pair%:*}" "convert_cuda=${pair#*:},$filter"
        done
    done
}

test_deinterlacers_accept_planes() {
    local filter format
    for filter in bwdif_cuda yadif_cuda; do
        for format in nv12 nv16 p010le yuv420p yuva420p yuv444p16le yuv420p12le gbrp gray; do
            expect_accepted $format $filter
        done
        expect_accepted bgra $filter=deint=interlaced
    done
}

test_deinterlacers_pass_progressive_frames_of_any_format() {
    local filter
    require_gpu
    for filter in bwdif_cuda yadif_cuda; do
        filter_upload bgra "setparams=field_mode=prog,$filter=deint=interlaced"
        expect_error 'format: bgra\. Put' filter_upload bgra "setparams=field_mode=tff,$filter=deint=interlaced"
    done
}

# expect_planes_alike FILTER FORMAT GRAY PLANE...: each plane comes out as it does alone, as GRAY.
expect_planes_alike() {
    local source=(-v error -y -f lavfi -i "testsrc2=s=64x48:d=0.2:alpha=128,format=$2") plane
    for plane in "${@:4}"; do
        ffmpeg "${source[@]}" -vf "$UPLOAD,$1,hwdownload,format=$2,extractplanes=$plane" -f rawvideo together
        ffmpeg "${source[@]}" -vf "extractplanes=$plane,$UPLOAD,$1,hwdownload,format=$3" -f rawvideo alone
        cmp together alone
    done
}

test_deinterlacers_write_every_plane() {
    local filter
    require_gpu
    for filter in bwdif_cuda yadif_cuda; do
        expect_planes_alike $filter gbrp gray r g b
        expect_planes_alike $filter yuva420p gray y u v a
        expect_planes_alike $filter gbrap12le gray12le r g b a
    done
}

# A ramp of rows is its own interpolation, also where the low byte wraps.
test_deinterlacers_keep_deep_samples_whole() {
    local ramp='nullsrc=s=64x48:d=0.2,format=gray12le,geq=lum=1000+50*Y+300*N:interpolation=nearest' filter
    local middle=(-vf 'crop=32:24' -f rawvideo)
    require_gpu
    ffmpeg -v error -f lavfi -i "$ramp" "${middle[@]}" expected
    for filter in bwdif_cuda yadif_cuda; do
        ffmpeg -v error -f lavfi -i "$ramp,$UPLOAD,$filter,hwdownload,format=gray12le" "${middle[@]}" $filter
        cmp expected $filter
    done
}

test_other_filters_refuse() {
    local filters=(bilateral_cuda chromakey_cuda colorspace_cuda=range=pc scale_cuda=32:24
        'split,overlay_cuda' thumbnail_cuda) filter format
    ffmpeg -filters >filters
    for filter in pad_cuda transpose_cuda; do
        ! grep -qw $filter filters || filters+=("$filter")
    done
    for filter in "${filters[@]}"; do
        for format in gbrp rgb555le yuv420p12le; do
            expect_error 'Unsupported .*format' filter_upload $format "$filter"
        done
    done
}

check_main "$@"
