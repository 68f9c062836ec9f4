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

# make_in_copy DIR ARGUMENT...: runs make as a user would, in a copy of the project with no build.
make_in_copy() {
    [ -d "$1" ] || { mkdir -p "$1" && cp -r "$root"/{Makefile,cuda,libav*,patches,tests,docs,.ci} "$1"; }
    env -i PATH="$PATH" make -C "$@"
}

test_paths_with_spaces_are_refused() {
    expect_error 'a path with a space' make_in_copy 'my code'
    expect_error 'a PREFIX with a space' make_in_copy copy install PREFIX='/my tools'
}

test_tarball_placed_by_hand_is_checked() {
    local target
    make_in_copy copy clean
    mkdir -p copy/build/downloads
    echo mine | tee copy/build/downloads/9.0.tar >copy/build/downloads/ffnvcodec.tar
    for target in build/9.0/slim/.unpacked build/ffnvcodec/.installed; do
        expect_error 'its SHA-256 differs' make_in_copy copy CUDA_COMPILER=sh "$target"
    done
    expect_equal "$(cat copy/build/downloads/9.0.tar)" mine
}

# make is told that the tree is built, and then asked what it would do.
test_install_takes_the_last_build() {
    local flags="--extra-cflags='-DA -DB' --enable-shared"
    make_in_copy copy -o build/8.1/full/.built FFMPEG_VERSION=8.1 CONFIGURE_FLAGS="$flags"
    make_in_copy copy -qp install -o build/8.1/full/.built -o install >last || true
    expect_text last "^FLAGS_full := .* $flags\$"
    expect_text last '^install: build/8.1/full/.built'
    expect_text last '^build/8.1/%.detected:$'
    make_in_copy copy -qp install -o install FFMPEG_VERSION=7.1 >given || true
    expect_text given '^FLAGS_full := .*--enable-nvenc *$'
    expect_text given '^install: build/7.1/full/.built'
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
