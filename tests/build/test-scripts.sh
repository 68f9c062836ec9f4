#!/bin/bash
# The steps between a tarball and a patched tree.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

root=$TESTS_ROOT/..
scripts=$root/patches/scripts
release=$(basename "$(dirname "$TEST_BIN")")

require_download() {
    [ -f "$root/build/downloads/$1.tar" ] || skip "needs the downloaded tarballs"
}

# write_patch FILE OLD NEW: FILE.patch changes the one line of FILE.
write_patch() {
    printf -- '--- a/%s\n+++ b/%s\n@@ -1 +1 @@\n-%s\n+%s\n' "$1" "$1" "$2" "$3" >"$1.patch"
}

test_changing_a_patch_dates_only_its_files() {
    mkdir tree
    echo old | tee tree/one >tree/two
    write_patch one old new
    write_patch two old new
    "$scripts/apply" tree one.patch two.patch
    touch -d @1000 tree/one tree/two

    write_patch two old newer
    "$scripts/apply" tree one.patch two.patch
    expect_equal "$(cat tree/one tree/two | xargs)" 'new newer'
    expect_equal "$(find tree/one tree/two -newermt @1000)" tree/two

    "$scripts/apply" tree one.patch
    expect_equal "$(cat tree/two)" old
    write_patch two other new
    expect_error 'two.patch does not apply' "$scripts/apply" tree one.patch two.patch
}

test_missing_tool_is_named_with_its_package() {
    expect_error 'apt-get install some-package$' "$scripts/require" sh no-such-tool:some-package
}

test_unknown_release_is_refused() {
    MAKEFLAGS='' expect_error '6\.1 is not supported' make -n -C "$root" FFMPEG_VERSION=6.1
}

test_own_source_is_recognised_and_left_alone() {
    require_download "$release"
    mkdir source
    tar -xf "$root/build/downloads/$release.tar" -C source --strip-components=1
    find source -printf '%p %s %T@\n' >before
    env -u FFMPEG_VERSION MAKEFLAGS='' make -s -C "$root" FFMPEG_SRC="$PWD/source" \
        "BUILD=$PWD/\$(FFMPEG_VERSION)" "$PWD/$release/full/.patched"
    expect_text "$release/full/libavfilter/allfilters.c" ff_vf_convert_cuda
    find source -printf '%p %s %T@\n' | cmp - before
}

check_main "$@"
