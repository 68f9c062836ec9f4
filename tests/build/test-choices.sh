#!/bin/bash
# What a build is made of: its optional libraries, its headers and its downloads.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

root=$TESTS_ROOT/..
scripts=$root/patches/scripts
unset GPL TARGET_OS FFMPEG_SHA256 PKG_CONFIG_PATH

# install_only MODULE...: pkg-config then finds those and no others.
install_only() {
    local module
    command -v pkg-config >/dev/null || skip "needs pkg-config"
    mkdir modules
    for module; do
        printf '%s\n' "Name: $module" 'Description: none' 'Version: 1' >"modules/$module.pc"
    done
    export PKG_CONFIG_LIBDIR=$PWD/modules TARGET_CC=false
}

# mock NAME COMMANDS: puts a program first on PATH.
mock() {
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

# A tree whose configure keeps its flags, and refuses some libraries in the words of FFmpeg's.
make_tree() {
    mkdir -p tree/ffbuild
    cat >tree/configure <<'END'
#!/bin/sh
case $* in
*--enable-libsvtav1*) echo 'ERROR: SvtAv1Enc >= 0.9.0 not found using pkg-config' && exit 1 ;;
*--enable-gnutls*--enable-openssl*) echo 'GnuTLS and OpenSSL must not be enabled at the same time.' && exit 1 ;;
*--enable-libx264*) echo 'ERROR: X264_BUILD >= 155 not satisfied' && exit 1 ;;
esac
printf '%s\n' CONVERT_CUDA_FILTER "$@" | sed 's/--enable-//; s/.*/CONFIG_\U&\E=yes/' >ffbuild/config.mak
END
    chmod +x tree/configure
}

dry_run() {
    env -i PATH="$PATH" make -C "$root" "$@"
}

test_installed_libraries_are_enabled() {
    install_only dav1d x264 gnutls
    expect_equal "$("$scripts/libraries" flags)" '--enable-libdav1d --enable-gnutls '
    expect_equal "$(GPL=1 "$scripts/libraries" flags)" '--enable-libdav1d --enable-gnutls --enable-libx264 '
    expect_equal "$(TARGET_OS=windows "$scripts/libraries" flags)" '--enable-libdav1d '
}

test_refused_libraries_are_left_out_and_named() {
    install_only dav1d SvtAv1Enc x264
    make_tree
    export GPL=1
    "$scripts/configure" tree /nowhere "$("$scripts/libraries" flags)" --enable-gpl
    "$scripts/libraries" report tree >said
    expect_equal "$(grep -c 'dav1d\|GPL=1' said)" 0
    expect_text said '^  libsvtav1: .*installed, but'
    expect_text said '^  libass: burning in subtitles$'
    expect_equal "$(grep -c apt-get said)" 1
    expect_text said 'apt-get install.* libass-dev .* libx265-dev$'
    expect_equal "$(grep -c 'libsvtav1enc-dev\|libx264-dev' said)" 0
}

test_library_that_was_asked_for_is_not_dropped() {
    make_tree
    expect_error 'X264_BUILD >= 155' "$scripts/configure" tree /nowhere --enable-libx264 --enable-libx264
}

test_library_that_was_asked_for_beats_its_rival() {
    make_tree
    "$scripts/configure" tree /nowhere --enable-gnutls --enable-openssl
    expect_equal "$(grep 'TLS\|SSL' tree/ffbuild/config.mak)" CONFIG_OPENSSL=yes
}

test_library_with_no_pkg_config_file_is_found() {
    install_only
    mkdir lame
    touch lame/lame.h
    expect_equal "$(TARGET_CC='cc -I.' "$scripts/libraries" flags)" '--enable-libmp3lame '
}

# make_dll PATH IMPORT...: as the mock of objdump reads it.
make_dll() {
    mkdir -p "$(dirname "$1")"
    printf 'DLL Name: %s\n' "${@:2}" >"$1"
}

test_foreign_dlls_are_found_once_and_never_replace_ours() {
    # shellcheck disable=SC2016 # the mocks expand them
    mock compiler 'echo "${1#*=}"' && mock objdump 'shift; cat "$@"'
    make_dll tree/ffmpeg.exe avcodec-63.dll KERNEL32.dll
    make_dll tree/libavcodec/avcodec-63.dll freetype.dll
    make_dll prefix/bin/avcodec-63.dll KERNEL32.dll
    make_dll prefix/bin/freetype.dll harfbuzz.dll
    make_dll prefix/bin/harfbuzz.dll freetype.dll
    mkdir -p tree/ffbuild prefix/lib/pkgconfig
    echo CC=compiler >tree/ffbuild/config.mak
    expect_equal "$(PKG_CONFIG_PATH=prefix/lib/pkgconfig "$scripts/foreign-dlls" tree | xargs)" \
        "$PWD/prefix/bin/freetype.dll $PWD/prefix/bin/harfbuzz.dll"
}

test_readme_installs_every_library() {
    local package
    # libass-dev brings the font libraries.
    awk '!/^#/ && !/drawtext/ { print $3 }' "$root/patches/libraries.txt" | while read -r package; do
        expect_text "$root/README.md" " $package( |\$)"
    done
}

test_bad_choices_are_refused() {
    expect_error 'NVCODEC_VERSION is one of 12.1 12.2 13.0' dry_run -n NVCODEC_VERSION=11.1
    expect_error 'GPL is 0 or 1' dry_run -n GPL=yes
    expect_error 'FFMPEG_SHA256 goes with a point release' dry_run -n FFMPEG_SHA256=12
    expect_error '6\.1\.2 is not supported' dry_run -n FFMPEG_VERSION=6.1.2
}

test_point_release_takes_its_releases_patches() {
    dry_run -qp clean FFMPEG_VERSION=7.1.9 >variables || true
    expect_text variables '^PATCHES := .* patches/7.1/0055-'
    expect_text variables '^BUILD := build/7.1.9$'
}

# No test reaches the network: every source is a mock.
test_point_release_needs_its_checksum() {
    # shellcheck disable=SC2016 # the mock expands them
    mock curl 'while [ "$1" != -o ]; do shift; done; echo "$3" >"$2"'
    mock apt-get false
    expect_error 'needs FFMPEG_SHA256' "$scripts/fetch" 9.0.99 .
    FFMPEG_SHA256=$(printf %064d 0) expect_error 'has another SHA-256' "$scripts/fetch" 9.0.99 .
    [ ! -e 9.0.99.tar ] || fail "a wrong tarball was kept"

    echo https://ffmpeg.org/releases/ffmpeg-9.0.99.tar.xz >expected
    FFMPEG_SHA256=$(sha256sum <expected | cut -c -64) "$scripts/fetch" 9.0.99 .
    cmp expected 9.0.99.tar
}

test_failed_download_says_what_to_do() {
    local program
    for program in curl wget apt-get micromamba; do
        mock $program false
    done
    expect_error '^Save https://ffmpeg.org/releases/ffmpeg-8\.1\.[0-9]*\.tar\.xz as ./8.1.tar' "$scripts/fetch" 8.1 .
    expect_text error.log 'make FFMPEG_VERSION=8.1.N FFMPEG_SHA256='
    expect_error '^Save https://github.com/FFmpeg/.*13\.0.* as ./ffnvcodec-13.0.tar' "$scripts/fetch" ffnvcodec-13.0 .
}

check_main "$@"
