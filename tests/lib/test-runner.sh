#!/bin/bash
# tests/run: which skips it expects, that any other fails the run, and that its log is whole.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

# write_suite: puts a copy of tests/run here, whose one suite is the script on standard input.
write_suite() {
    mkdir -p tests/area
    cp "$TESTS_ROOT/run" tests
    cat >tests/area/test-suite.sh
    chmod +x tests/area/test-suite.sh
}

# expect_run RESULT COMMAND VARIABLE=VALUE...: runs a suite of one test that passes and one that is
# COMMAND. RESULT is what must become of the second: skipped or failed.
expect_run() {
    local result=$1 command=$2 status=0
    write_suite <<END
#!/bin/bash
. "\$TESTS_ROOT/lib/check.sh"
test_first() { true; }
test_second() { $command; }
check_main "\$@"
END
    env -u TEST_MAY_SKIP "${@:3}" tests/run >log || status=$?
    expect_text log "^$result +area/suite/second"
    expect_equal "$status" "$([ "$result" = failed ] && echo 1 || echo 0)"
}

test_only_the_other_driver_is_a_reason() {
    expect_run skipped require_gpu CUDA_DRIVER=standin TEST_MAY_SKIP=
    expect_run skipped require_standin CUDA_DRIVER=gpu TEST_MAY_SKIP=
    expect_run failed 'skip needs a GPU' CUDA_DRIVER=gpu
    expect_run failed 'skip needs the CPU stand-in' CUDA_DRIVER=standin
}

test_a_missing_tool_is_shown_or_fails() {
    expect_run skipped 'skip needs a hammer'
    expect_text log 'needs a hammer'
    expect_run failed 'skip needs a hammer' TEST_MAY_SKIP=build
}

test_another_build_is_a_kind_of_its_own() {
    expect_run skipped 'skip needs another build: too old'
    expect_run skipped 'skip needs another build: too old' TEST_MAY_SKIP=build
    expect_run failed 'skip needs another build: too old' TEST_MAY_SKIP=tool
}

test_a_skip_needs_a_reason() {
    expect_run failed 'exit 77'
}

# Each test waits for the last to start, so that they all end together.
test_tests_that_end_together_are_all_reported() {
    local count=200
    write_suite <<END
#!/bin/bash
[ "\$1" != --list ] || exec seq $count
[ "\$1" != $count ] || touch '$PWD/go'
until [ -f '$PWD/go' ]; do sleep 0.2; done
END
    JOBS=$count tests/run >log
    expect_equal "$(grep -c '^passed  area/suite/' log)" $count
}

check_main "$@"
