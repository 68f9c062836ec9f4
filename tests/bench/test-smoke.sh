#!/bin/bash
# The benchmark runs every section and checks its pixels. Nothing here depends on a time.
# shellcheck source=tests/lib/check.sh
. "$TESTS_ROOT/lib/check.sh"

bench() {
    "$TEST_BIN/bench" --smoke --no-peers "$@"
}

rows_right() {
    grep -c '| right |$' "$1"
}

test_conversions_are_tabled_and_charted() {
    bench --out . convert
    expect_equal "$(rows_right bench.md)" 30
    expect_equal "$(grep -c '≤ 1.08 × copy' bench.md)" 10
    expect_equal "$(grep -c '→' bench.svg)" 10
}

test_sweep() {
    bench --out . sweep
    expect_text bench.md 'geometric mean'
    expect_equal "$(rows_right bench.md)" 10
    expect_equal "$(rows_right sweep.md)" 12
}

test_real_work_is_drawn_by_seed() {
    bench --out . real
    expect_equal "$(rows_right real.md)" 120
    expect_text bench.md '^\| thumbnails \| 8 \|'
    expect_text bench.md '^\| turns \| 8 \|'
    mkdir other
    bench --no-check --seed 7 --out other real
    expect_text other/bench.md 'Seed 7'
    ! cmp -s <(cut -d '|' -f 2,3 real.md) <(cut -d '|' -f 2,3 other/real.md) || fail "the seed drew the same jobs"
}

test_resizing_and_tone_mapping() {
    bench resize hdr >out.md
    expect_equal "$(rows_right out.md)" 12
}

test_grading() {
    head -c 20000 "$TEST_BIN/ffmpeg" >footage.raw
    bench --footage footage.raw grading >out.md
    expect_equal "$(rows_right out.md)" 16
}

test_turns() {
    bench turns >out.md
    expect_equal "$(rows_right out.md)" 12
    expect_equal "$(grep -c '≤ 1.3 × copy' out.md)" 2
    expect_equal "$(grep -c '≤ 1.1 × copy' out.md)" 3
    expect_equal "$(grep -Ec '[0-9)] \| ≤ 1.2 × no turn' out.md)" 4
}

test_costs() {
    bench host memory startup >out.md
    expect_equal "$(grep -Ec '\| (met|\*\*missed\*\*) \|$' out.md)" 33
    expect_equal "$(grep -Ec '^\| (64 boxes|16 frames) .*\| [0-9.]+ \| \|  \|$' out.md)" 2
}

test_changes_compile_and_wait_for_nothing() {
    bench changes >out.md
    expect_equal "$(grep -c '| 0 | 0 | 0 | host' out.md)" 4
    expect_text out.md 'a new RPU.*\| 0 \| 0 \| [1-9][0-9]* \| host'
}

test_transfers() {
    bench transfers >out.md
    expect_equal "$(grep -Ec '^\| hw(download|upload_cuda) \|' out.md)" 12
    expect_equal "$(grep -Ec 'GB/s: (met|\*\*missed\*\*)\. \|$' out.md)" 6
}

test_batches() {
    bench --out . batches
    expect_equal "$(rows_right bench.md)" 13
    expect_equal "$(grep -c 'Host ≤ 15 µs' bench.md)" 13
    expect_equal "$(grep -c '≤ 35 µs' bench.md)" 2
    expect_equal "$(grep -c '≤ 1.5 × copy' bench.md)" 3
    expect_equal "$(grep -Ec '^([0-9]+ ){3}[0-9]+$' boxes.txt)" 64
}

test_jobs_are_chosen_by_name() {
    bench --only 'float32, letterboxed' convert batches >out.md
    expect_equal "$(rows_right out.md)" 2
}

# Tall enough to be checked in several strips, whose seams must not show.
test_jobs_from_arguments_and_files() {
    bench job nv12 32x500 rgb24 p010le 32x900 nv12:16:600:interp_algo=lanczos >out.md
    expect_equal "$(rows_right out.md)" 2
    printf '# a comment\n\nrgb24 16x16 nv12\n' >jobs.txt
    bench --no-check jobs jobs.txt >out.md
    expect_text out.md '^\| rgb24 → nv12 \| 16x16 \|.*\|  \|$'
}

# The strips of the input are then columns, or are counted from its end.
test_turned_jobs_are_checked_in_strips() {
    bench job nv12 500x32 rgb24:rotate=90 nv12 504x32 nv12:rotate=270 nv12 501x32 nv12:rotate=270 \
        nv12 32x504 nv12:vflip=1:interl=1 p010le 960x32 nv12:16:640:rotate=270 >out.md
    expect_equal "$(rows_right out.md)" 5
}

test_failed_job_fails_the_run() {
    expect_error '\*\*failed\*\*' bench job nv12 16x16 nv12:gain=2
    expect_error '^usage' bench nonsense
}

check_main "$@"
