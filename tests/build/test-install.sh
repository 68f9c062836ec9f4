#!/bin/bash
# What `make install` leaves, used as applications use it.
# shellcheck source=tests/convert/common.sh
. "$TESTS_ROOT/convert/common.sh"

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

# Each box lies in one quarter of the picture, whose grey is different in each frame.
test_batch_example() {
    local luma='if(lt(X,64),if(lt(Y,32),235,0),if(lt(Y,32),126,180))-N*73'

    ffmpeg -v error -f lavfi -i "nullsrc=s=128x64:r=2:d=1,format=yuv420p,geq=lum='$luma':cb=128:cr=128" \
        -c:v ffv1 clip.mkv
    example batch clip.mkv crops.rgb >placements
    for _ in 0 1; do
        echo '0,0 to 64,32 is at 0,24 to 96,72'
        echo '96,0 to 128,32 is at 0,0 to 96,96'
        echo '64,48 to 128,64 is at 0,36 to 96,60'
    done | diff - placements
    # Runs of whole rows, as ROWSxGREY. Padding is 0, and a grey is (luma - 16) * 255 / 219.
    od -An -v -tu1 -w1 crops.rgb | uniq -c | awk '{ print $1 / (96 * 3) "x" $2 }' >runs
    expect_equal "$(xargs <runs)" \
        '24x0 48x255 24x0 96x128 36x0 24x191 60x0 48x170 24x0 96x43 36x0 24x106 36x0'
}

# H.264 decodes exactly, and NVDEC lacks FFV1, whose frames are uploaded.
test_batch_example_with_nvdec() {
    require_gpu
    get_clip h264.mp4
    ffmpeg -v error -i h264.mp4 -c:v ffv1 same.mkv
    example batch h264.mp4 decoded.rgb >/dev/null
    example batch same.mkv uploaded.rgb >/dev/null
    expect_equal "$(wc -c <decoded.rgb)" $((100 * 3 * 96 * 96 * 3))
    expect_equal "$(wc -c <uploaded.rgb)" "$(wc -c <decoded.rgb)"
    # The two have different layouts, so a value that is half a code may round either way.
    { cmp -l decoded.rgb uploaded.rgb || true; } | while read -r _ one other; do
        ((8#$one - 8#$other <= 1 && 8#$other - 8#$one <= 1)) || fail "octal $one against $other"
    done
}

test_callers_of_batches_in_the_docs_compile() {
    local include=$TEST_BIN/../slim-prefix/include

    [ -d "$include" ] || skip "needs the installed headers"
    cat >callers.c <<'END'
#include <string.h>
#include <libavfilter/convert_cuda.h>
AVConvertCUDA *ctx, *to_detector, *to_classifier;
struct AVFrame *frame, *frames[16];
struct CUstream_st *stream;
uint64_t input, input_size, tensor, tensor_size, detections;
float box[4];
int ret;
void run_detector(uint64_t, const AVConvertCUDAPlacement *, uint64_t, struct CUstream_st *);
END
    awk '/^```c$/ { print "int caller" ++n "(void) {"; inside = 1; next }
        inside && /^```/ { print "}"; inside = 0 } inside' "$TESTS_ROOT/../docs/batches.md" >>callers.c
    expect_text callers.c caller3
    cc -Wall -Werror -I"$include" -fsyntax-only callers.c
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
