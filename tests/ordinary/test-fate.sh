#!/bin/bash
# FFmpeg's own tests of the filters that can move to the GPU. Each matches its reference without -cuda,
# and each of its commands gives the same result with it, but for the exceptions below.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"
# shellcheck source=tests/ordinary/fate.sh
source "$TESTS_ROOT/ordinary/fate.sh"

# is_exception NAME: its pictures may differ.
is_exception() {
    case $1 in
    # swscale changes a matrix by way of 8-bit RGB, which clips this test's saturated colours.
    sws-yuv-colorspace/*) ;;
    # Where it resizes to RGB, swscale gives each two pixels one chroma sample.
    filter-overlay_rgb) ;;
    # The samples are equal, but pad sets their unused bits in software, and swscale misreads those.
    filter-pixfmts-pad/yuv444p10msble) ;;
    *) return 1 ;;
    esac
}

# judge NAME ARGUMENT...: a command of FATE's. Its last argument is the output.
judge() {
    local name=$1 flagged=() argument
    for argument in "${@:2:$#-2}" -f rawvideo out.raw; do
        [ "$argument" != -i ] || flagged+=(-cuda)
        flagged+=("$argument")
    done
    if ! run_in cpu "${@:2:$#-2}" -f rawvideo out.raw; then
        [ "$name" = filter-scale-zero-dim ] || fail "$name: $(tail -n 5 cpu/log)"
        ! run_in gpu "${flagged[@]}" || fail "$name is accepted with -cuda"
        echo "$name: refused by both"
        return
    fi
    run_in gpu "${flagged[@]}" || fail "$name, with -cuda: $(tail -n 5 gpu/log)"
    differences close >found
    if [ -s found ] && is_exception "$name"; then
        echo "$name: exception, $(cat found)"
        sed -i '/ has [-0-9.]* dB$/d' found
    else
        echo "$name: on the GPU: $(on_gpu gpu)"
    fi
    [ ! -s found ] || fail "$name: $(cat found)"
}

check_tests() {
    local test tests command name
    fate_prepare
    tests=$(fate_tests "$1" | sample "${2:-1}")
    [ -n "$tests" ] || fail "no test matches $1"
    for test in $tests; do
        fate_run "$test"
        while IFS=$'\t' read -ra command; do
            name=$test
            [[ ! " ${command[*]}" =~ .*\ -pix_fmt\ ([a-z0-9_]+) ]] || name+=/${BASH_REMATCH[1]}
            [[ " ${command[*]}" != *' -i '* ]] || judge "$name" "${command[@]}"
        done <fate/commands
    done
}

test_crop_and_flips() { check_tests 'filter-(crop|vflip|feedback-hflip).*'; }
test_scale() { check_tests 'filter-(scale|lavd-scalenorm|thumbnail).*|sws-yuv-.*'; }
test_pad_and_transpose() { check_tests 'filter-(pad|transpose)'; }
test_scale_before_overlay() { check_tests 'filter-overlay.*' 3; }
test_pix_fmt_option() { check_tests 'pixfmt-[^-]*' 8; }
test_formats() { check_tests filter-pixfmts-null; }
test_formats_crop() { check_tests filter-pixfmts-crop; }
test_formats_hflip() { check_tests filter-pixfmts-hflip; }
test_formats_pad() { check_tests filter-pixfmts-pad; }
test_formats_scale() { check_tests filter-pixfmts-scale; }
test_formats_transpose() { check_tests filter-pixfmts-transpose; }
test_formats_vflip() { check_tests filter-pixfmts-vflip; }

check_main "$@"
