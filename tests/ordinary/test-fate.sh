#!/bin/bash
# FFmpeg's own tests of the filters that can move to the GPU. Each matches its reference without -cuda,
# and each of its commands gives the same result with it, but for those in fate-exceptions.txt.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"
# shellcheck source=tests/ordinary/fate.sh
source "$TESTS_ROOT/ordinary/fate.sh"

# judge NAME ARGUMENT...
judge() {
    local name=$1 plain=("${@:2:$#-2}" -f rawvideo out.raw) flagged=() argument
    for argument in "${plain[@]}"; do
        [ "$argument" != -i ] || flagged+=(-cuda)
        flagged+=("$argument")
    done
    if ! run_in cpu "${plain[@]}"; then
        ! run_in gpu "${flagged[@]}" || echo "MISS $name works only with -cuda"
    elif ! run_in gpu "${flagged[@]}"; then
        echo "MISS $name $(grep -m 1 -F '[error]' gpu/log)"
    else
        echo "RES $name [$(on_gpu gpu)] $(launches gpu) $(worst_db out.raw) $(differences close | grep -v 'has .* dB' | xargs)"
    fi
}

check_tests() {
    local test command name
    fate_prepare
    for test in $(fate_tests "$1" | sample "${2:-1}"); do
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
