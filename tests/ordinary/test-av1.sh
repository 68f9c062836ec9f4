#!/bin/bash
# Which decoder -cuda gives AV1. The tests are listed where the build has libdav1d:
# TEST_CONFIGURE_FLAGS='--enable-libdav1d --enable-decoder=libdav1d'.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"

# decoder_of CLIP OPTION...: with a GPU that claims 8-bit AV1 from 128x128 to 512x512.
decoder_of() {
    ln -sf "$TEST_BIN/standin/libcuda.so.1" libnvcuvid.so.1
    [ -f "$1" ] || get_clip "$1"
    { LD_LIBRARY_PATH=$PWD:$LD_LIBRARY_PATH ffmpeg -cuda "${@:2}" -i "$1" -f null - 2>&1 || true; } |
        sed -n 's/.*Stream #0:0 -> #0:0 (av1 (\([a-z0-9]*\)).*/\1/p'
}

if [[ $(ffmpeg -decoders) == *libdav1d* ]]; then
    test_converts_on_any_gpu() {
        get_clip av1-128x128-yuv420p.ivf
        run_both -cuda -i av1-128x128-yuv420p.ivf -vf hflip out.mkv
        expect_alike exact
        expect_work hflip 1
    }

    test_nvdec_gets_only_what_it_takes() {
        local clip
        require_standin
        expect_equal "$(decoder_of av1-128x128-yuv420p.ivf)" native
        expect_equal "$(decoder_of av1-128x128-yuv420p.ivf -c:v libdav1d)" libdav1d
        for clip in 128x128-yuv420p10le 128x128-yuv444p 128x64-yuv420p 640x128-yuv420p; do
            expect_equal "$clip $(decoder_of av1-$clip.ivf)" "$clip libdav1d"
        done
    }
fi

check_main "$@"
