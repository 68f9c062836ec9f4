#!/bin/bash
# convert_cuda in the ffmpeg program: demands of encoders, other filters, and streams that change.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

# encode SOURCE OPTIONS FLAG...: one lossless yuv420p frame in out.mkv.
encode() {
    ffmpeg -v error -y -f lavfi -i "$1" -frames 1 -noauto_conversion_filters \
        -vf "$UPLOAD,convert_cuda=yuv420p:$2,hwdownload,format=yuv420p" -c:v rawvideo "${@:3}" out.mkv
}

# first_pixel FILE: Y, U and V of a 16x16 yuv420p picture.
first_pixel() {
    ffmpeg -v error -i "$1" -f rawvideo - | od -An -v -tu1 -w1 | sed -n '1p;257p;321p' | xargs
}

test_colorspace_flag_converts() {
    local red=color=red:s=16x16,format=bgr0

    encode "$red" "" -colorspace bt709
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_space)" "63 102 240 bt709"
    encode "$red" out_color_matrix=bt709
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_space)" "63 102 240 bt709"
    encode "$red" ""
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_space)" "81 90 240 bt470bg"
}

test_color_range_flag_converts() {
    encode "$(flat 16x16 235 128 128)" "" -color_range pc
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_range)" "255 128 128 pc"
    encode "$(flat 16x16 16 128 128)" out_range=pc
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_range)" "0 128 128 pc"
}

test_option_comes_before_a_demand() {
    local red=color=red:s=16x16,format=bgr0

    encode "$red" out_color_matrix=bt709 -colorspace bt470bg -v warning 2>log
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_space)" "63 102 240 bt709"
    expect_text log 'out_color_matrix is not what'
    encode "$red" out_color_matrix=smpte170m -colorspace smpte170m -v warning 2>log
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_space)$(cat log)" "81 90 240 smpte170m"
}

test_missing_download_is_an_error_without_automatic_conversion() {
    local rest

    for rest in rgb24,format=rgb24 nv12:out_range=pc,scale yuv420p:out_color_matrix=bt709,format=yuv420p; do
        expect_error 'Impossible to convert|automatic conversion' ffmpeg -noauto_conversion_filters \
            -f lavfi -i color=s=16x16:d=0.04 -vf "$UPLOAD,convert_cuda=$rest" -f null -
    done
}

# size_after FILTERS OPTIONS: the size of the rgb24 that a 64x48 picture becomes.
size_after() {
    ffmpeg -v error -f lavfi -i testsrc2=s=64x48:d=0.08 \
        -vf "$1,$UPLOAD,convert_cuda=rgb24:$2,hwdownload,format=rgb24" -f framecrc - |
        sed -n 's/^#dimensions 0: //p'
}

test_sizes_are_judged_when_they_are_known() {
    expect_equal "$(size_after setpts=PTS+10/TB 'crop_w=32:crop_x=(t-10)*20')" 32x48
    expect_equal "$(size_after null 20000:24:force_original_aspect_ratio=decrease)" 32x24
}

test_alpha_mode_without_alpha_is_idle() {
    ffmpeg -v error -f lavfi -i color=s=16x16:d=0.04 -frames 1 -noauto_conversion_filters \
        -vf "$UPLOAD,convert_cuda=rgb24:out_alpha_mode=premultiplied,hwdownload,format=rgb24" \
        -c:v png out.mkv
    expect_equal "$(stream_of out.mkv pix_fmt)" rgb24
}

test_wrong_tag_is_corrected() {
    local mistagged
    mistagged=$(flat 16x16 120 90 170),setparams=colorspace=bt470bg

    encode "$mistagged" in_color_matrix=bt709
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_space)" "120 90 170 bt709"
    encode "$mistagged" in_color_matrix=bt709 -colorspace bt470bg
    expect_equal "$(first_pixel out.mkv) $(stream_of out.mkv color_space)" "124 86 172 bt470bg"
}

# The scale filter after the download must take the frames for what they are.
test_rgb_on_to_software_scale() {
    ffmpeg -v error -f lavfi -i "$(flat 16x16 120 90 170)" -frames 1 -c:v ffv1 \
        -vf "$UPLOAD,convert_cuda=rgb24,hwdownload,format=rgb24,scale,format=yuv420p" out.mkv
    expect_equal "$(first_pixel out.mkv)" "120 90 170"
}

test_odd_sizes_uploaded() {
    local size
    for size in 321x241 3x3 1x1; do
        ffmpeg -v error -y -f lavfi -i "$(flat $size 120 90 170)" -frames 1 -f rawvideo \
            -vf "$UPLOAD,convert_cuda=rgb24,hwdownload,format=rgb24" out.rgb
        expect_equal "$(colours out.rgb 3) $(wc -c <out.rgb)" "188,102,44 $((3 * ${size/x/*}))"
    done
}

test_streams_that_change() {
    expect_changing_clip_converted 3 "$UPLOAD," -reinit_filter 1
    # hwupload_cuda itself cannot follow the third frame's new size without a new graph.
    expect_changing_clip_converted 2 "$UPLOAD," -reinit_filter 0 -bsf:v 'noise=amount=0:drop=gte(n\,2)'
}

test_hdr_side_data_leaves_the_file() {
    local options=yuv420p10le:w=64:h=36
    get_clip hdr10.mkv
    ffmpeg -v error -i hdr10.mkv -frames 1 -c:v ffv1 \
        -vf "$UPLOAD,convert_cuda=$options,hwdownload,format=yuv420p10le" hdr.mkv
    ffprobe -v error -show_streams hdr.mkv >hdr.txt
    expect_text hdr.txt 'Mastering display'

    options+=:out_transfer=bt709:out_primaries=bt709
    ffmpeg -v error -i hdr10.mkv -frames 1 -c:v ffv1 \
        -vf "$UPLOAD,convert_cuda=$options,hwdownload,format=yuv420p10le" sdr.mkv
    expect_equal "$(stream_of sdr.mkv color_space,color_transfer,color_primaries)" bt709,bt709,bt709
    expect_equal "$(ffprobe -v error -show_streams -show_frames sdr.mkv | grep -Ec 'Mastering|light level')" 0
}

test_commands_from_sendcmd() {
    ffmpeg -v error -f lavfi -i "$(flat 2x2 126 90 170)" -frames 3 -f rawvideo \
        -vf "sendcmd=c='0.03 convert_cuda saturation 0',$UPLOAD,convert_cuda=rgb24,hwdownload,format=rgb24" out.rgb
    tail -c 24 out.rgb >after.rgb
    expect_equal "$(colours after.rgb 3)" 128,128,128
    expect_equal "$(colours out.rgb 3)" "128,128,128 195,109,51"
}

# Half-transparent red on black, and the same black on a second branch.
test_overlay_cuda() {
    local to_709=out_color_matrix=bt709:out_range=tv
    require_gpu
    ffmpeg -v error -init_hw_device cuda=g:0,all_formats=1 -filter_hw_device g -filter_complex "
        color=black:s=1920x1080:d=0.04,format=bgr0,hwupload,convert_cuda=yuv420p:$to_709,split[main][other];
        color=red@0.502:s=1920x1080:d=0.04,format=rgba,hwupload,convert_cuda=yuva420p:${to_709}[logo];
        [main][logo]overlay_cuda,convert_cuda=rgb24,hwdownload,format=rgb24[mixed];
        [other]convert_cuda=rgb24,hwdownload,format=rgb24[plain]" \
        -map '[mixed]' -f rawvideo mixed.rgb -map '[plain]' -f rawvideo plain.rgb
    expect_equal "$(wc -c <mixed.rgb) $(wc -c <plain.rgb)" "$((1920 * 1080 * 3)) $((1920 * 1080 * 3))"
    expect_equal "$(colours plain.rgb 3)" 0,0,0
    # overlay_cuda truncates each of Y, U and V.
    [[ $(colours mixed.rgb 3) =~ ^12[5-9],[01],[01]$ ]] || fail "mixed: $(colours mixed.rgb 3)"
}

test_starts_without_a_cache() {
    local setting
    # Not even root can write in /proc.
    for setting in CUDA_CACHE_DISABLE=1 HOME=/proc; do
        env -u CUDA_CACHE_PATH "$setting" "$TEST_BIN/ffmpeg" -v error -y -f lavfi -i "$(flat 8x8 120 90 170)" -frames 1 \
            -vf "$UPLOAD,convert_cuda=rgb24,hwdownload,format=rgb24" -f rawvideo out.rgb
        expect_equal "$(colours out.rgb 3)" 188,102,44
    done
}

# A driver refuses PTX that is newer than itself, whatever the PTX does.
test_ptx_suits_old_drivers() {
    local options graph=$UPLOAD
    require_standin
    ! ffmpeg -buildconf | grep -q cuda-nvcc ||
        skip "needs another build: nvcc asks for its own version"
    for options in rgb24:chroma_filter=bicubic nv12 nv12:out_transfer=linear nv12:4:4:out_transfer=bt709 nv12:400:400 nv12:2:2 \
        in_transfer=pq:out_transfer=bt709:peak_source=measure; do
        graph+=,convert_cuda=$options
    done
    STANDIN_SM=30 STANDIN_PTX_DIR=$PWD ffmpeg -v error -xerror -f lavfi -i "$(flat 8x8 120 90 170)" -frames 1 \
        -vf "$graph" -bsf:v crc32 -f null -
    # No command line reaches the batch kernel.
    STANDIN_SM=30 STANDIN_PTX_DIR=$PWD "${LINUX_BIN:-$TEST_BIN}/convert" batch_on_a_stream_of_the_caller
    expect_equal "$(grep -ho 'entry convert_[a-z_]*' ./*.ptx | sort -u | wc -l)" "$(find "$TESTS_ROOT/../cuda" -name 'convert_*.cu' | wc -l)"
    expect_equal "$(grep -hE '^\.(version|target)' ./*.ptx | sort -u | xargs)" '.target sm_30 .version 6.0'
}

test_bad_option_fails_the_run() {
    expect_error gain ffmpeg -f lavfi -i testsrc2=d=0.04 -vf "$UPLOAD,convert_cuda=rgb24:gain=255" -f null -
}

check_main "$@"
