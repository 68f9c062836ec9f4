#!/bin/bash
# Against zscale, an independent implementation, where the ffmpeg on PATH has it.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

WIDTH=96
HEIGHT=64
# zimg mirrors at the edges, where we repeat.
BORDER=8

# compare PATTERN IN OUT OURS THEIRS TOLERANCE: planar 16-bit pictures, in codes, inside the border.
compare() {
    local pattern=$1 in=$2 out=$3 ours=$4 theirs=$5 tolerance=$6 worst
    local raw=(-f rawvideo -pix_fmt "$in" -s "${WIDTH}x$HEIGHT" -i in.raw -f rawvideo)
    local inner="crop=iw-2*$BORDER:ih-2*$BORDER"

    ffmpeg -v error -y -f lavfi -i "nullsrc=s=${WIDTH}x$HEIGHT,format=$in,geq=$pattern" -frames 1 -f rawvideo in.raw
    ffmpeg -v error -y "${raw[@]}" -vf "$UPLOAD,convert_cuda=$out:$ours,hwdownload,format=$out,$inner" ours.raw
    command ffmpeg -nostdin -v error -y "${raw[@]}" -vf "zscale=$theirs,format=$out,$inner" theirs.raw
    [ -s ours.raw ] || fail "no picture"
    expect_equal "$(wc -c <ours.raw)" "$(wc -c <theirs.raw)"
    worst=$(paste <(od -An -v -tu2 -w2 ours.raw) <(od -An -v -tu2 -w2 theirs.raw) |
        awk '{ d = $1 > $2 ? $1 - $2 : $2 - $1; if (d > worst) worst = d } END { print worst + 0 }')
    [ "$worst" -le "$tolerance" ] || fail "$ours is up to $worst codes from zscale=$theirs"
}

require_zscale() {
    command ffmpeg -hide_banner -filters >filters.txt 2>&1 || true
    grep -q ' zscale ' filters.txt || skip "needs an ffmpeg with zscale on PATH"
}

# noise KEY KEY KEY LOW SPAN: a geq pattern.
noise() {
    echo "$1=$4+$5*random(0):$2=$4+$5*random(1)*random(1):$3=$4+$5*sqrt(random(2))"
}

# Each side rounds once, and zimg's 16-bit filters have 14-bit weights, so the samples use 10 bits.
test_chroma() {
    local pattern location
    require_zscale
    pattern=$(noise lum cb cr 200 600)
    for location in left center topleft top bottomleft bottom; do
        compare "$pattern" yuv420p10le yuv444p10le "in_chroma_loc=$location" "chromalin=$location:f=bilinear" 1
        compare "$pattern" yuv444p10le yuv420p10le "out_chroma_loc=$location" "chromal=$location:f=bilinear" 1
    done
}

test_resize() {
    local pattern size kernel
    require_zscale
    pattern=$(noise r g b 200 600)
    for size in w=40:h=30 w=150:h=100; do
        for kernel in bilinear bicubic lanczos; do
            compare "$pattern" gbrp10le gbrp10le "$size:interp_algo=$kernel" "$size:f=$kernel" 1
        done
    done
}

# Our one code, and half of one for zimg's rounding, make at most one between whole numbers.
test_transfers_and_primaries() {
    local pattern row from to from_primaries to_primaries
    require_zscale
    pattern=$(noise r g b 20 1000)
    for row in "bt709 smpte2084 bt709 bt2020" "iec61966-2-1 bt709 bt709 bt709" "smpte2084 bt709 bt2020 bt2020" \
        "bt709 linear bt2020 bt709" "bt709 bt709 smpte431 bt2020" "bt470bg bt470m bt470m bt2020"; do
        read -r from to from_primaries to_primaries <<<"$row"
        compare "$pattern" gbrp10le gbrp10le \
            "in_transfer=$from:out_transfer=$to:in_primaries=$from_primaries:out_primaries=$to_primaries:tonemap=none" \
            "tin=$from:t=$to:pin=$from_primaries:p=$to_primaries:npl=203:agamma=0" 1
    done
}

check_main "$@"
