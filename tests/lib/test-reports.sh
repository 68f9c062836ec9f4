#!/bin/bash
# What tests/run writes to its log.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

# Each test waits for the last to start, so that they all end together.
test_tests_that_end_together_are_all_reported() {
    local count=200
    mkdir -p tests/area
    cp "$TESTS_ROOT/run" tests
    cat >tests/area/test-suite.sh <<END
#!/bin/bash
[ "\$1" != --list ] || exec seq $count
[ "\$1" != $count ] || touch '$PWD/go'
until [ -f '$PWD/go' ]; do sleep 0.2; done
END
    chmod +x tests/area/test-suite.sh
    JOBS=$count tests/run >log
    expect_equal "$(grep -c '^passed  area/suite/' log)" $count
}

check_main "$@"
