#!/bin/bash
# Each row of framecrc.txt against its file in ref/, as FATE would run it. GEN=1 rewrites the file.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

# low_byte EXPRESSION. Whole-number arithmetic makes the same pattern in every FFmpeg release.
low_byte() {
    echo "$1-256*trunc(($1)/256)"
}

check_row() {
    local name=$1 input=$2 output=$3 options=$4 pattern
    pattern="nullsrc=s=134x38:d=0.08,format=yuva444p,geq=interpolation=nearest"
    pattern+=":lum=$(low_byte 'X*X+3*Y*Y+7*N'):cb=$(low_byte 'X*Y+90'):cr=$(low_byte '5*X+Y*Y'):a=$(low_byte '9*X+Y')"

    ffmpeg -v error -f lavfi -i "$pattern" -noauto_conversion_filters -bitexact -f framecrc \
        -vf "$UPLOAD,convert_cuda=$input,convert_cuda=$output:$options,hwdownload,format=$output" sums.txt
    [ "${GEN:-0}" = 0 ] || cp sums.txt "$TESTS_ROOT/convert/ref/$name"
    diff "$TESTS_ROOT/convert/ref/$name" sums.txt
}

table=$TESTS_ROOT/convert/framecrc.txt
if [ "$1" = --list ]; then
    awk '!/^#/ { print $1 }' "$table"
else
    read -r -a row < <(grep "^$1 " "$table")
    check_row "${row[@]}"
fi
