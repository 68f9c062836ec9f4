#!/bin/bash
# The installed Python binding. Most tests are the test_NAME functions of two Python files, and are
# listed only where the build has shared libraries. BATCH_CLIP=file replaces the clip of torch_*.
# shellcheck source=tests/convert/common.sh
. "$TESTS_ROOT/convert/common.sh"

here=$TESTS_ROOT/build
prefix=$TEST_BIN/../slim-prefix

python() {
    command -v python3 >/dev/null || skip "needs python3"
    [ -d "$prefix" ] || skip "nothing was installed"
    PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 \
        PYTHONPATH=$prefix/lib/python:$here:$TESTS_ROOT/../docs/examples${PYTHONPATH:+:$PYTHONPATH} \
        python3 "$@"
}

test_structs_match_the_headers() {
    [ -d "$prefix/include" ] || skip "needs the installed headers"
    python "$here/binding_layout.py" >layout.c
    cc -I"$prefix/include" -fsyntax-only layout.c
}

# run_binding NAME
run_binding() {
    [[ $TEST_BIN != */sanitize-bin ]] ||
        skip "needs another build: Python is not instrumented, so it cannot load this stand-in"
    python -c "import binding_tests; binding_tests.run('$1')"
}

# run_torch NAME
run_torch() {
    require_gpu
    python -c 'import torch' || skip "needs PyTorch"
    if [ -z "${BATCH_CLIP:-}" ]; then
        get_clip h264.mp4
    elif [[ $BATCH_CLIP != /* ]]; then
        BATCH_CLIP=$TESTS_ROOT/../$BATCH_CLIP
    fi
    python -c "import sys, torch_tests; torch_tests.test_$1(sys.argv[1])" "${BATCH_CLIP:-h264.mp4}"
}

if compgen -G "$TEST_BIN/../slim-bin/libavfilter.so.*" >/dev/null || [ -e "$prefix/lib/libavfilter.so" ]; then
    for kind in binding torch; do
        while read -r name; do
            eval "test_${kind}_$name() { run_$kind $name; }"
        done < <(sed -n 's/^def test_\([a-z0-9_]*\)(.*/\1/p' "$here/${kind}_tests.py")
    done
else
    test_static_install_says_what_is_needed() {
        python -c 'import convert_cuda'
        expect_error 'libavutil.so is missing.*--enable-shared' \
            python -c 'import convert_cuda; convert_cuda.Converter("s=8x8")'
    }
fi

check_main "$@"
