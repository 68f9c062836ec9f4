#!/bin/bash
# Each row of framecrc.txt against its file in ref/, as FATE would run it. GEN=1 rewrites the file.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

# low_byte EXPRESSION. Whole-number arithmetic makes the same pattern in every FFmpeg release.
low_byte() {
    echo "$1-256*trunc(($1)/256)"
}

# arguments NAME: what ffmpeg is given for that row, one to a line.
arguments() {
    local input output options pattern words
    read -r _ input output options < <(grep "^$1 " "$table")
    pattern="nullsrc=s=134x38:d=0.08,format=yuva444p,geq=interpolation=nearest"
    pattern+=":lum=$(low_byte 'X*X+3*Y*Y+7*N'):cb=$(low_byte 'X*Y+90'):cr=$(low_byte '5*X+Y*Y'):a=$(low_byte '9*X+Y')"

    if [ "$input" = - ]; then
        read -ra words <<<"$output ${options//PATTERN/$pattern}"
        printf '%s\n' "${words[@]}"
    else
        printf '%s\n' -f lavfi -i "$pattern" \
            -vf "$UPLOAD,convert_cuda=$input,convert_cuda=$output:$options,hwdownload,format=$output"
    fi
}

check_row() {
    local row
    mapfile -t row < <(arguments "$1")
    # Where FATE has them
    mkdir -p tests/data
    [[ ${row[*]} != *vsynth1.yuv* ]] || "$TEST_BIN/videogen" tests/data/vsynth1.yuv
    cp "$TESTS_ROOT/convert/cuda-look.cube" tests/data

    ffmpeg -v error -noauto_conversion_filters "${row[@]}" -bitexact -f framecrc sums.txt
    [ "${GEN:-0}" = 0 ] || cp sums.txt "$TESTS_ROOT/convert/ref/$1"
    diff "$TESTS_ROOT/convert/ref/$1" sums.txt
}

table=$TESTS_ROOT/convert/framecrc.txt
case $1 in
--list) awk '/^[a-z]/ { print $1 }' "$table" ;;
--arguments) arguments "$2" ;; # for the FATE tests of `make dist`
*) check_row "$1" ;;
esac
