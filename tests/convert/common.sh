# shellcheck shell=bash
# What the scripts in this folder share.
# shellcheck source=tests/lib/check.sh
source "$TESTS_ROOT/lib/check.sh"

# shellcheck disable=SC2034 # for the scripts that source this
UPLOAD=hwupload_cuda=all_formats=1

# flat SIZE Y U V: a lavfi source of one yuv420p colour, without tags.
flat() {
    echo "nullsrc=s=$1:d=1,format=yuv420p,geq=lum=$2:cb=$3:cr=$4"
}

# colours FILE BYTES: the distinct pixels of a packed 8-bit picture, as "1,2,3 4,5,6".
colours() {
    od -An -v -tu1 -w"$2" "$1" | uniq | tr -s ' ' , | cut -c2- | sort -u | paste -sd ' '
}

# stream_of FILE FIELDS: what ffprobe says of the first stream, separated by commas.
stream_of() {
    ffprobe -v error -select_streams 0 -show_entries "stream=$2" -of csv=p=0 "$1"
}

# get_clip NAME: puts a clip of make-clips here, from $TEST_CLIPS or newly encoded; else skips.
get_clip() {
    if [ -f "${TEST_CLIPS:-}/$1" ]; then
        cp "$TEST_CLIPS/$1" .
    else
        "$TESTS_ROOT/convert/make-clips" . "$1" ||
            skip "needs $1 in \$TEST_CLIPS, or an ffmpeg on PATH that can encode it"
    fi
}

# expect_changing_clip_converted FRAMES FILTERS FLAG...: the second frame has another matrix tag than
# the first, and the third another size too. FILTERS come first, and FLAGs are for the input.
expect_changing_clip_converted() {
    local expected=("188,102,44" "196,107,41" "192,101,40") frame
    get_clip changing.h264
    ffmpeg -v error -y "${@:3}" -i changing.h264 -fps_mode passthrough -f rawvideo \
        -vf "$2convert_cuda=rgb24:64:32,hwdownload,format=rgb24" out.rgb
    rm -f frame*
    split -d -b $((64 * 32 * 3)) out.rgb frame
    expect_equal "$(for frame in frame*; do colours "$frame" 3; done | xargs)" "${expected[*]:0:$1}"
}
