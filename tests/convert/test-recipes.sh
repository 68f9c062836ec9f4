#!/bin/bash
# Runs the commands of docs/recipes.md, replacing only what this machine lacks.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

section() {
    sed -n "/^## $1/,/^## /p" "$TESTS_ROOT/../docs/recipes.md"
}

# Stands in for the ffmpeg of a recipe, and keeps its log.
adapted_ffmpeg() {
    local args=()
    while [ $# -gt 0 ]; do
        case "$1 ${2:-}" in
        '-f x11grab') args+=(-f lavfi) ;;
        '-i :0') args+=(-i 'testsrc2=s=320x180:d=0.04,format=bgr0,crop=319:179') ;;
        '-c:v h264_nvenc') args+=(-frames:v 1 -an -c:v wrapped_avframe -f null) ;;
        '-f rawvideo')
            [ "$3" = -pixel_format ] || args+=(-frames:v 1)
            args+=("$1" "$2")
            ;;
        '-hwaccel_device '*) [ "$CUDA_DRIVER" = gpu ] || args+=("$1" "$2") ;;
        *)
            args+=("$1")
            shift
            continue
            ;;
        esac
        shift 2
    done
    STANDIN_DEVICES=2 "$TEST_BIN/ffmpeg" -nostdin -nostats -y "${args[@]}" 2>>"$BASHPID.log" || fail "$(cat ./*.log)"
}

SDR=setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709
HDR=format=yuv420p10le,setparams=range=tv:colorspace=bt2020nc:color_primaries=bt2020:color_trc=smpte2084

# make_input FILE SOURCE: one lossless frame.
make_input() {
    ffmpeg -v error -y -f lavfi -i "$2" -frames:v 1 -c:v ffv1 -f matroska "$1"
}

# Unless the test has made its own: a real clip where NVDEC can decode it; else a lossless one with
# the same size and tags.
make_inputs() {
    if [ -e input.mp4 ]; then
        return
    elif [ "$CUDA_DRIVER" = gpu ] && (get_clip h264.mp4) >/dev/null 2>&1; then
        mv h264.mp4 input.mp4
    else
        make_input input.mp4 "testsrc2=s=640x360,$SDR"
    fi
}

# run_recipe HEADING PATTERN...: each pattern must be in the log.
run_recipe() {
    local pattern
    make_inputs
    rm -f ./*.log
    # shellcheck disable=SC2016 # the backticks are Markdown's
    eval "$(section "$1" | sed -n '/^```sh/,/^```$/{/^```/d;s/^ffmpeg /adapted_ffmpeg /;p}')"
    cat ./*.log >log.txt
    for pattern in "${@:2}"; do
        expect_text log.txt "$pattern"
    done
}

# expect_outputs 'SIZE ASPECT'...: the last recipe gave its encoders such CUDA frames, in this order.
expect_outputs() {
    local found
    found=$(sed -En 's/.*Stream #([0-9]+):0.*wrapped_avframe, cuda.* ([0-9]+x[0-9]+) \[SAR [0-9:]+ DAR ([0-9:]+)\].*/\1 \2 \3/p' log.txt)
    expect_equal "$(sort -n <<<"$found" | cut -d ' ' -f 2- | xargs)" "$*"
}

test_screen_capture() {
    run_recipe 'Screen capture' 'cuda\(tv, bt709.* 320x180'
}

# recipe_colour HEADING SIZE INPUT...: the first pixel of luma and of chroma that its last filter makes.
recipe_colour() {
    local filter
    filter=$(section "$1" | tr -d '\\\n ' | grep -Eo "convert_cuda=nv12[^'-]*(-2[^'-]*)?" | tail -n 1)
    ffmpeg -v error -y -cuda "${@:3}" -vf "$filter" -frames:v 1 -f rawvideo out.nv12
    echo "$(od -An -tu1 -j $(($2 / 2 + 320)) -N 1 out.nv12) $(od -An -tu1 -j "$2" -N 2 out.nv12)" | xargs
}

test_log_footage() {
    printf 'LUT_1D_SIZE 2\n1 1 1\n0 0 0\n' >look.cube
    make_input input.mp4 "$(flat 640x360 64 128 128),format=yuv422p10le"
    run_recipe 'Log footage' 'cuda\(tv, bt709.* 640x360'
    expect_equal "$(recipe_colour 'Log footage' $((640 * 360)) -i input.mp4)" '187 128 128'
}

test_raw_camera() {
    # 18% grey, as a sensor with those gains sees it
    local code='4096+61439*0.18/if(mod(X+Y\,2)\,1\,if(mod(Y\,2)\,1.6\,2))'
    ffmpeg -v error -f lavfi -i "nullsrc=s=640x360,format=gray16le,geq=$code" -frames:v 1 -f rawvideo camera.raw
    run_recipe 'Raw camera' 'cuda\(tv, bt709.* 640x360'
    [[ $(recipe_colour 'Raw camera' $((640 * 360)) -f rawvideo -pixel_format bayer_rggb16le -s 640x360 -i camera.raw) == 12[34]' 128 128' ]] ||
        fail "not 18% grey"
}

test_cinema_package() {
    make_input input.mp4 "$(flat 370x200 150 100 170),$SDR"
    run_recipe 'Cinema package' 'xyz12le.* 1998x1080' 'cuda\(tv, bt709.* 1280x692'
    [[ $(recipe_colour 'Cinema package' $((1280 * 692)) -i reel.nut) =~ ^(149|15[01])\ (99|10[01])\ (169|17[01])$ ]] ||
        fail "the colour has not come back"
}

test_ladder_keeps_the_shape() {
    make_input input.mp4 "testsrc2=s=1920x800,$SDR"
    run_recipe 'Transcoding ladder'
    expect_outputs '1920x800 12:5' '1280x534 12:5' '640x266 12:5'
}

test_ladder_never_enlarges() {
    run_recipe 'Transcoding ladder'
    expect_outputs '640x360 16:9' '640x360 16:9' '640x360 16:9'
}

test_ladder_turns_a_clip_upright() {
    ffmpeg -v error -f lavfi -i testsrc2=s=640x480:d=0.04 -c:v mpeg4 flat.mp4
    ffmpeg -v error -display_rotation 90 -i flat.mp4 -c copy input.mp4
    run_recipe 'Transcoding ladder'
    expect_outputs '480x640 3:4' '480x640 3:4' '270x360 3:4'
}

test_letterbox() {
    run_recipe 'Model input by letterbox' 'convert_cuda.y=140' 'convert_cuda.h=360'
    expect_equal "$(wc -c <letterbox.raw)" $((640 * 640 * 12))
}

test_centre_crop() {
    run_recipe 'Model input by centre crop' 'gbrpf32le.* 224x224 \[SAR 1:1'
    expect_equal "$(wc -c <crop.raw)" $((224 * 224 * 12))
}

test_hdr_to_sdr_keeps_the_shape_and_never_enlarges() {
    local sizes from to aspect
    for sizes in '1920x800 1920x800 12:5' '2400x1000 1920x800 12:5' '720x1280 608x1080 9:16' '320x180 320x180 16:9'; do
        read -r from to aspect <<<"$sizes"
        make_input input.mp4 "color=gray:s=$from,$HDR"
        run_recipe 'HDR to SDR'
        expect_outputs "$to $aspect"
    done
}

# expect_thumbnail SIZE R G B: as a viewer reads it, by JFIF's formulas and whatever FFmpeg would guess.
expect_thumbnail() {
    expect_equal "$(stream_of thumbnail.jpg width,height,pix_fmt)" "${1/x/,},yuvj420p"
    ffmpeg -v error -y -i thumbnail.jpg -vf crop=2:2 -f rawvideo centre.yuv
    od -An -v -tu1 centre.yuv | awk -v r="$2" -v g="$3" -v b="$4" '
        function is_near(value, wanted) { print value; return (value - wanted) ^ 2 <= 4 }
        { y = $1; cb = $5 - 128; cr = $6 - 128
          count = is_near(y + 1.402 * cr, r) + is_near(y - 0.344136 * cb - 0.714136 * cr, g) + is_near(y + 1.772 * cb, b) }
        END { exit count != 3 }' >seen.txt || fail "a viewer shows $(xargs <seen.txt), not ${*:2}"
}

# expect_library_file SIZE ASPECT THUMBNAIL R G B: both recipes, on input.mp4.
expect_library_file() {
    run_recipe 'HDR to SDR' 'cuda\(tv, bt709[,)]'
    expect_outputs "$1 $2"
    run_recipe Thumbnail
    expect_thumbnail "${@:3}"
}

test_library_sdr() {
    make_input input.mp4 "$(flat 64x48 77 118 175),$SDR,setsar=4/3"
    expect_library_file 64x48 16:9 64x36 155 49 50
    # With no tags, HD is BT.709 and the rest BT.601.
    make_input input.mp4 "$(flat 1280x64 133 63 52)"
    expect_library_file 1280x64 20:1 640x32 0 191 0
    make_input input.mp4 "$(flat 64x48 112 72 58)"
    expect_library_file 64x48 4:3 64x48 0 191 0
    # Upright, this one is as high as HD.
    make_input flat.mkv "$(flat 640x64 112 72 58)"
    ffmpeg -v error -y -display_rotation 90 -i flat.mkv -c copy -f mov input.mp4
    expect_library_file 64x640 1:10 64x640 0 191 0
}

# The tone curve gives 55 nits the code 118, and 203 nits 173.
test_library_hdr10_and_hlg() {
    local grey=nullsrc=s=960x400,format=yuv420p10le,geq=cb=512:cr=512:lum
    make_input input.mp4 "$grey=458,$HDR"
    expect_library_file 960x400 12:5 640x267 118 118 118
    make_input flat.mkv "$grey=721,${HDR/smpte2084/arib-std-b67}"
    ffmpeg -v error -y -display_rotation 90 -i flat.mkv -c copy -f mov input.mp4
    expect_library_file 400x960 5:12 267x640 173 173 173
}

test_library_dolby_vision() {
    get_clip dolby-vision.hevc
    mv dolby-vision.hevc input.mp4
    expect_library_file 640x360 16:9 640x360 118 118 118
}

test_archive() {
    run_recipe 'Verifying an archive' 'Verification against input.crc passed'
}

test_lossless_copy() {
    ffmpeg -v error -f lavfi -i testsrc2=s=64x48:d=0.2 -pix_fmt uyvy422 -c:v rawvideo master.mov
    run_recipe 'Checking a lossless copy' 'ffv1.* yuv422p\(' 'All 5 packets match pictures.crc'
    ffmpeg -v error -i master.mov -pix_fmt yuv420p -c:v ffv1 lossy.mkv
    expect_error FAILED ffmpeg -i lossy.mkv -vf "$UPLOAD,convert_cuda=yuv422p16le" -bsf crc32=verify=pictures.crc -f null -
}

test_several_gpus() {
    run_recipe 'Several GPUs' 'cuda\(.* 320x180' 'cuda\(.* 160x90'
}

# run_table HEADING SED: runs each row that SED turns into "INPUT OPTIONS", all in one graph.
run_table() {
    local input options graph=''
    while read -r input options; do
        graph+="testsrc2=s=64x36:d=0.04,format=$input,hwupload,convert_cuda=$options;"
    done < <(section "$1" | sed -En "$2")
    ffmpeg -init_hw_device cuda=g:0,all_formats=1 -filter_complex "${graph%;}" -f null - 2>log.txt || fail "$(cat log.txt)"
    # All rows but the heading.
    expect_equal "$(grep -c 'wrapped_avframe, cuda' log.txt)" $(($(section "$1" | grep -c '^| ') - 1))
}

# shellcheck disable=SC2016 # the backticks are Markdown's
test_tables() {
    run_table 'Moving from' 's/^\| `[^`]*` \| `([^`]*)` \|$/nv12 \1/p'
    run_table 'Replacing' 's/^\|[^|]*\| `([^`]*)` \| `([^`]*)` \|.*/\1 \2/p'
}

check_main "$@"
