#!/bin/bash
# Runs the commands of docs/recipes.md, replacing only what this machine lacks.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

section() {
    sed -n "/^## $1/,/^## /p" "$TESTS_ROOT/../docs/recipes.md"
}

# Stands in for the ffmpeg of a recipe, and keeps its log.
adapted_ffmpeg() {
    local args=() upload='' device=0
    while [ $# -gt 0 ]; do
        case "$1 ${2:-}" in
        '-f x11grab') args+=(-f lavfi) ;;
        '-i :0') args+=(-i 'testsrc2=s=320x180:d=0.04,format=bgr0,crop=319:179') ;;
        '-c:v h264_nvenc') args+=(-frames:v 1 -c:v wrapped_avframe -f null) ;;
        '-f rawvideo') args+=(-frames:v 1 "$1" "$2") ;;
        '-hwaccel_device '*) [ "$CUDA_DRIVER" = gpu ] || device=$2 ;;
        '-hwaccel'*) if [ -e use-nvdec ]; then args+=("$1" "$2"); else upload=1; fi ;;
        '-vf hwupload,'*) args+=("$1" "$2") ;;
        '-vf '* | '-filter_complex '*) args+=("$1" "${upload:+$UPLOAD:device=$device,}$2") ;;
        *)
            args+=("$1")
            shift
            continue
            ;;
        esac
        shift 2
    done
    STANDIN_DEVICES=2 "$TEST_BIN/ffmpeg" -nostdin -nostats "${args[@]}" 2>>"$BASHPID.log" || fail "$(cat ./*.log)"
}

# Real clips where NVDEC can decode them; else lossless ones with the same size and tags.
make_inputs() {
    if [ "$CUDA_DRIVER" = gpu ] && (get_clip h264.mp4 && get_clip hdr10.mkv) >/dev/null 2>&1; then
        mv h264.mp4 input.mp4
        touch use-nvdec
    else
        ffmpeg -v error -y -f lavfi -i testsrc2=s=640x360:d=0.04 -c:v ffv1 \
            -vf setparams=range=tv:colorspace=bt709 -f matroska input.mp4 -c:v ffv1 \
            -vf format=yuv420p10le,setparams=range=tv:colorspace=bt2020nc:color_primaries=bt2020:color_trc=smpte2084 hdr10.mkv
    fi
}

# run_recipe HEADING PATTERN...: each pattern must be in the log.
run_recipe() {
    local pattern
    make_inputs
    # shellcheck disable=SC2016 # the backticks are Markdown's
    eval "$(section "$1" | sed -n '/^```sh/,/^```$/{/^```/d;s/^ffmpeg /adapted_ffmpeg /;p}')"
    cat ./*.log >log.txt
    for pattern in "${@:2}"; do
        expect_text log.txt "$pattern"
    done
}

test_screen_capture() {
    run_recipe 'Screen capture' 'cuda\(tv, bt709.* 320x180'
}

test_any_codec() {
    run_recipe 'Any codec' 'rgb24.* 640x360'
    expect_equal "$(wc -c <any.raw)" $((640 * 360 * 3))
}

test_ladder() {
    run_recipe 'Transcoding ladder' 'cuda\(.* 1920x1080' 'cuda\(.* 1280x720' 'cuda\(.* 640x360'
}

test_letterbox() {
    run_recipe 'Model input by letterbox' 'convert_cuda.y=140' 'convert_cuda.h=360'
    expect_equal "$(wc -c <letterbox.raw)" $((640 * 640 * 12))
}

test_centre_crop() {
    run_recipe 'Model input by centre crop' 'gbrpf32le.* 224x224 \[SAR 1:1'
    expect_equal "$(wc -c <crop.raw)" $((224 * 224 * 12))
}

test_hdr_to_sdr() {
    run_recipe 'HDR to SDR' 'cuda\(tv, bt709[,)]'
}

test_archive() {
    run_recipe 'Verifying an archive' 'All [0-9]+ packets match video.crc'
}

test_several_gpus() {
    run_recipe 'Several GPUs' 'cuda\(.* 1280x720' 'cuda\(.* 640x360'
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
