#!/bin/bash
# Each algorithm's list against its file in ref/, as FATE would run it. GEN=1 rewrites those.
# shellcheck source=tests/crc32/common.sh
source "$TESTS_ROOT/crc32/common.sh"

# Whole-number arithmetic makes the same pictures in every FFmpeg release.
PATTERN='nullsrc=s=134x38:d=0.2,format=yuv420p,geq=interpolation=nearest:lum=X+3*Y+N:cb=2*X+N:cr=5*Y'

sum_packets() {
    ffmpeg -v error -xerror -f lavfi -i "$PATTERN" -c:v rawvideo -bsf:v "crc32=$1" -f null -
}

# Frames in GPU memory give the same list as their raw packets.
check_algorithm() {
    sum_packets "packets:algo=$1"
    ffmpeg -v error -xerror -f lavfi -i "$PATTERN" -vf hwupload_cuda -bsf:v "crc32=frames:algo=$1" -f null -
    [ "${GEN:-0}" = 0 ] || cp packets "$TESTS_ROOT/crc32/ref/$1"
    diff "$TESTS_ROOT/crc32/ref/$1" packets
    diff "$TESTS_ROOT/crc32/ref/$1" frames
}

test_crc32() { check_algorithm crc32; }
test_crc32c() { check_algorithm crc32c; }
test_mpeg2() { check_algorithm mpeg2; }
test_bzip2() { check_algorithm bzip2; }

# This file is never to be rewritten: people keep lists like it.
test_version_1_still_verifies() {
    cp "$TESTS_ROOT/crc32/version-1.crc" .
    sum_packets verify=version-1.crc
    sed -i '/^2,/d' version-1.crc
    expect_error 'Packet 2 is extra' sum_packets verify=version-1.crc:keep_going=1
}

sum_file() {
    printf 123456789 >notes.txt
    ffmpeg -v warning -f lavfi -i "$PATTERN" -f lavfi -i sine=f=2000:r=8000:d=0.384 -attach notes.txt \
        -c:v rawvideo -c:a pcm_s16le -bsf "crc32=$1" -f null -
}

# Nor is this one.
test_version_2_still_verifies() {
    cp "$TESTS_ROOT/crc32/version-2.crc" .
    sum_file new.crc:verify=version-2.crc
    diff version-2.crc new.crc
    sed -i s/cbf43926/cbf43927/ version-2.crc
    expect_error 'attachment.* differs' sum_file verify=version-2.crc
}

check_main "$@"
