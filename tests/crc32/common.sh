# shellcheck shell=bash
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

# sums [FILE]: the size and sum of each packet in a list, or in the output of framehash.
sums() {
    awk -F ' *, *' '/^[0-9]/ { print $5, $6; found = 1 } END { exit !found }' "$@"
}

# expect_same_sums LIST LIST
expect_same_sums() {
    sums "$1" >first.sums
    sums "$2" >second.sums
    diff first.sums second.sums
}

# Makes in.nut: 250 packets of video, which is more than the filter holds back, and some of audio.
make_input() {
    ffmpeg -v error -f lavfi -i testsrc2=s=64x48:d=10 -f lavfi -i sine=d=10 -c:v mpeg4 -c:a flac in.nut
}

# framehash OUTPUT ARGUMENT...
framehash() {
    ffmpeg -v error "${@:2}" -f framehash -hash crc32 "$1"
}
