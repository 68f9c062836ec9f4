#!/bin/bash
# FFmpeg's own NVENC code, on a stand-in for the encoder that describes each picture as NVENC would
# read it. CUDA frames must give what nvenc.c makes of the same software frames.
# shellcheck source=tests/ordinary/inputs.sh
source "$TESTS_ROOT/ordinary/inputs.sh"

# encode FILE ARGUMENT...
encode() {
    require_standin
    make_inputs "$@"
    ln -sf "$TEST_BIN/standin/libcuda.so.1" libnvidia-encode.so.1
    LD_LIBRARY_PATH=$PWD:$LD_LIBRARY_PATH ffmpeg -v error -y "${@:2}" -c:v hevc_nvenc -f rawvideo "$1"
}

# The file gpu is of pictures on the GPU, and otherwise the same as the file host.
expect_same_pictures() {
    expect_text host '^host '
    sed 's/^host /gpu /' host | diff - gpu || fail "NVENC gets other pictures from: $*"
}

formats_of_the_encoder() {
    ffmpeg -h encoder=hevc_nvenc | sed -n 's/.*Supported pixel formats: \(.*\) cuda.*/\1/p'
}

test_every_format_that_it_takes() {
    local format formats
    formats=$(formats_of_the_encoder)
    [[ $formats == *p010le* ]] || fail "no formats were found"
    for format in $formats; do
        encode gpu -cuda -i clip.mkv -vf "convert_cuda=$format:134:38"
        encode host -cuda -i clip.mkv -vf "convert_cuda=$format:134:38,hwdownload"
        expect_same_pictures "$format"
    done
}

test_ordinary_commands() {
    local input filters
    for input in clip.mkv nv12.nut screen.mkv; do
        for filters in crop=100:50:6:4 crop=100:50:0:0 vflip transpose=1 pad=140:80:4:2; do
            encode gpu -cuda -i $input -vf $filters
            encode host -i $input -vf $filters
            expect_same_pictures $input $filters
        done
    done
}

# Only the 13.0 headers, with FFmpeg 8 or later, have a place for the metadata.
test_hdr_metadata() {
    local metadata='HDR 0 0'
    [[ $(formats_of_the_encoder) != *p210le* ]] || metadata='HDR 10000000 900'
    encode gpu -cuda -i hdr10.mkv -vf scale=128:72
    expect_text gpu "^gpu 128x72 .* $metadata\$"
    encode gpu -cuda -i hdr10.mkv -vf convert_cuda=nv12:128:72:out_transfer=bt709:out_primaries=bt709
    expect_text gpu '^gpu 128x72 .* HDR 0 0$'
}

check_main "$@"
