#!/bin/bash
# An edit rebuilds what uses the file, kernels included, and nothing else of FFmpeg's. Make is only
# asked what it would do, so the tree is not touched.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

root=$TESTS_ROOT/..
tree=$TEST_BIN/../slim

# Lists every C and kernel source of ours, each beside every file of ours that it reads.
list_uses() {
    local source
    [ -f "$tree/.built" ] || skip "needs the build tree"
    (
        cd "$root"
        find cuda libavcodec libavfilter -name '*.c' -o -name '*.cu' | while read -r source; do
            # Our sources find FFmpeg's headers in the tree, and only ours are wanted here.
            cc -x c -undef -MM -MG -I. "$source" | tr -s ' \\\n' '\n' | tail -n +2 |
                xargs realpath -qe --relative-to=. | sed "s|^|$source |" || true
        done
    ) | sort -u >uses
}

# rebuilt_after [FILE]: the sources that would be compiled. Dependency files spell a path as the
# #include did, so every spelling of FILE counts as edited.
rebuilt_after() {
    local edits=()
    if [ $# -gt 0 ]; then
        mapfile -t edits < <(awk -v file="$1" '$2 == file { print "-W" $1 }' spellings)
        edits+=("-W$1" "-Wlibavcodec/../$1" "-Wlibavfilter/../$1")
    fi
    MAKEFLAGS='' make -C "$tree" -n -o config.h -o config_components.h "${edits[@]}" all V=1 | grep -E -- ' -o [^ ]*\.(o|ptx) ' |
        grep -Eo '[^ ]+\.(c|cu)( |$)' | sed '/\.ptx\.c/d' | xargs -r realpath -sm --relative-to=. |
        sort -u || true
}

list_spellings() {
    (
        cd "$tree"
        find cuda libavcodec libavfilter -name '*.d' -exec cat {} + | tr -s ' \\\n' '\n' |
            sed -n 's/:$//; /\.\.\//p' | sort -u >"$OLDPWD/spelled"
        xargs -r realpath -sm --relative-to=. <"$OLDPWD/spelled"
    ) >resolved
    paste spelled resolved >spellings
}

# patched_users FILE: FFmpeg's own sources that a patch makes include it, or include a header that does.
patched_users() {
    local user
    awk -v short="+#include \"${1#*/}\"" -v long="+#include \"$1\"" '/^\+\+\+ b\// { source = substr($2, 3) }
        $0 == short || $0 == long { print source }' "$root"/patches/*.patch | while read -r user; do
        case $user in
        *.h) (cd "$tree" && grep -rlF --include='*.d' "$user" "${user%%/*}") | sed 's/d$/c/' ;;
        *) echo "$user" ;;
        esac
    done | sort -u
}

test_nothing_without_an_edit() {
    list_uses
    expect_equal "$(rebuilt_after)" ''
}

test_each_edit_rebuilds_its_users() {
    local file missed extra

    list_uses
    list_spellings
    grep -q '\.cu cuda/device\.cuh$' uses || fail "no kernel was found"
    while read -r file; do
        rebuilt_after "$file" >rebuilt
        missed=$(awk -v file="$file" '$2 == file { print $1 }' uses | comm -23 - rebuilt)
        [ -z "$missed" ] || fail "an edit of $file leaves stale: $missed"
        extra=$(cut -d ' ' -f 1 uses | sort -u | comm -13 - rebuilt | comm -23 - <(patched_users "$file"))
        [ -z "$extra" ] || fail "an edit of $file rebuilds FFmpeg's own $extra"
        case $file in
        *.c | *.cu) expect_equal "$(cat rebuilt)" "$file" ;;
        esac
    done < <(cut -d ' ' -f 2 uses | sort -u)
}

check_main "$@"
