# shellcheck shell=bash
# Runs FFmpeg's own tests from its source tree, in fate/, and records the commands that they are made of.

TREE=$(dirname "$TEST_BIN")/slim

fate_make() {
    MAKEFLAGS='' make -s -C fate -f "$TESTS_ROOT/ordinary/fate.mk" TREE="$TREE" "$@"
}

fate_prepare() {
    [ -f "$TREE/tests/fate-run.sh" ] || skip "needs another build: these programs came without FFmpeg's tree"
    command -v make >/dev/null || skip "needs make"
    mkdir -p fate/tests fate/libavfilter/tests
    ln -s "$TEST_BIN/videogen" fate/tests
    cat >fate/ffmpeg <<'EOF'
#!/bin/bash
(IFS=$'\t' && echo "$*") >>commands
exec "$TEST_BIN/ffmpeg" "$@"
EOF
    # The real one lists a filter's formats. This lists those of the reference, which may be a sample.
    cat >fate/libavfilter/tests/filtfmts <<'EOF'
#!/bin/bash
awk '{ print "INPUT 0 fmt:" $1; print "OUTPUT 0 fmt:" $1 }' reference
EOF
    chmod +x fate/ffmpeg fate/libavfilter/tests/filtfmts
}

# fate_tests PATTERN: those that this build can run with no sample suite.
fate_tests() {
    fate_make fate-list | sed 's/^fate-//' | grep -Ex "$1"
}

# sample STEP: one line in so many, or all with FATE_ALL=1. Each test starts elsewhere.
sample() {
    local start
    start=$(echo "${2:-}" | cksum | cut -d ' ' -f 1)
    awk -v step="$1" -v start="$start" -v all="${FATE_ALL:-}" 'all || (NR + start) % step == 0'
}

# fate_run TEST: it must match its reference. Its commands go to fate/commands, with tabs between arguments.
fate_run() {
    local variables=()
    if [[ $1 == filter-pixfmts-* ]]; then
        sample 16 "$1" <"$TREE/tests/ref/fate/$1" >fate/reference
        variables=(REF=reference)
    fi
    : >fate/commands
    fate_make "fate-$1" "${variables[@]}" >fate/log 2>&1 || fail "without -cuda: $(cat fate/log)"
}
