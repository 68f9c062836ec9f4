#!/bin/bash
# overwrite=1 replaces only a list or an empty file, and only with a complete list.
# shellcheck source=tests/crc32/common.sh
source "$TESTS_ROOT/crc32/common.sh"

COPY=(-map 0:v -c copy)
REPLACE=crc32=list:overwrite=1

# copy_video CHAIN [OPTION...]
copy_video() {
    ffmpeg -v warning -i in.nut "${COPY[@]}" -bsf "$@" -f null -
}

# Makes in.nut, two different lists of it named old and new, and a copy of old named list.
make_lists() {
    make_input
    copy_video crc32=old:algo=bzip2,crc32=new
    cp old list
}

expect_no_draft() {
    expect_equal "$(find . -name '*.crc32-draft')" ''
}

expect_replaced() {
    cmp new "$1"
    expect_no_draft
}

# expect_kept LOG
expect_kept() {
    cmp old list
    expect_text "$1" "'list' is left as it was"
    expect_no_draft
}

# Starts an endless run as $running, and returns once it has listed a packet. It reads keys from fd 3.
start_endless_run() {
    require_linux signals
    rm -f keys
    mkfifo keys
    exec 3<>keys
    "$TEST_BIN/ffmpeg" -stdin -v warning -re -stream_loop -1 -i in.nut "${COPY[@]}" -bsf "$REPLACE" \
        -f null - <keys 2>log &
    running=$!
    trap 'kill -KILL $running 2>/dev/null || true' EXIT
    until grep -qs '^0,' list.crc32-draft; do
        kill -0 $running || fail "the run has ended: $(cat log)"
        sleep 0.05
    done
}

test_other_files_are_refused() {
    local file
    make_input
    ln -s in.nut link
    echo '# Notes' >notes
    echo '#format: something else' >other
    ffmpeg -v error -i in.nut -c copy -f framecrc adler
    for file in in.nut link notes other adler; do
        cp "$file" before
        expect_error "'$file' exists and is not a list" copy_video "crc32=$file:overwrite=1"
        expect_error "'$file' exists and is not a list" copy_video "crc32=$file"
        cmp before "$file"
    done
    expect_no_draft
}

test_output_of_the_same_run_is_spared() {
    make_input
    ffmpeg -v error -i in.nut "${COPY[@]}" -bitexact expected.nut
    expect_error "Cannot replace '.*out.nut': something else has written" \
        ffmpeg -i in.nut "${COPY[@]}" -bsf crc32=out.nut:overwrite=1 -bitexact out.nut
    cmp expected.nut out.nut
    expect_text error.log "The new list is in '.*out.nut.crc32-draft'"
    expect_text out.nut.crc32-draft '^#total: 250 packets'
}

test_output_is_spared_by_an_input_filter() {
    make_input
    ffmpeg -v error -i in.nut "${COPY[@]}" -bitexact expected.nut
    ffmpeg -v error -bsf:a crc32=out.nut -i in.nut "${COPY[@]}" -bitexact -y out.nut 2>log || true
    cmp expected.nut out.nut
    rm out.nut
    ffmpeg -v error -bsf:v crc32=out.nut -i in.nut "${COPY[@]}" -flush_packets 1 -y out.nut 2>log || true
    expect_text log "Something else has written 'out.nut'"
    expect_equal "$(grep -ac '^#total' out.nut)" 0
}

test_no_packets_replace_nothing() {
    make_lists
    ffmpeg -v warning -bsf:a "$REPLACE" -i in.nut "${COPY[@]}" -f null - 2>log
    expect_kept log
    copy_video "$REPLACE" -ss 100 2>log
    expect_kept log
}

test_damaged_packets_replace_nothing() {
    local more
    make_lists
    for more in '' :keep_going=1; do
        copy_video "noise=amount=100,$REPLACE:verify=new$more" 2>log || true
        expect_kept log
    done
    copy_video "$REPLACE:verify=new" -t 1 2>log || true
    expect_kept log
}

test_a_draft_that_is_verified_against_stays() {
    make_lists
    cp new list.crc32-draft
    copy_video "$REPLACE:verify=list.crc32-draft"
    cmp new list
    cmp new list.crc32-draft
}

test_every_kind_of_list_is_replaced() {
    local file
    make_lists
    : >empty
    head -c 200 old >truncated
    { printf '\xEF\xBB\xBF# Tape 7\r\n\r\n' && sed 's/$/\r/' old; } >annotated
    framehash hashes -i in.nut -c copy
    for file in list empty truncated annotated hashes absent; do
        copy_video "crc32=$file:overwrite=1"
        expect_replaced $file
    done
}

test_input_filters_and_chains_replace() {
    make_lists
    ffmpeg -v error -bsf:v "$REPLACE" -i in.nut "${COPY[@]}" -f null -
    expect_text list '^#algorithm: crc32$'
    expect_same_sums new list
    cp old list
    copy_video "null,$REPLACE,null"
    expect_replaced list
    ffmpeg -v error -stream_loop 1 -bsf:v "$REPLACE" -i in.nut "${COPY[@]}" -f null -
    expect_equal "$(sed -n 's/^#total: \([0-9]*\) .*/\1/p' list | xargs)" '250 500'
}

test_a_limit_that_was_asked_for_replaces() {
    make_lists
    copy_video "null,$REPLACE" -t 1
    expect_text list '^#total: 25 packets'
    cp old list
    copy_video "$REPLACE:batch=1" -frames:v 3
    expect_text list '^#algorithm: crc32$'
    expect_text list '^#total: [0-9] packets'
}

# hwdownload refuses software frames once the first has been decoded. By then the filter has packets.
test_failed_graph() {
    local failing=(-map 0:v -vf hwdownload -f null -) chain
    make_lists
    for chain in "$REPLACE" "null,$REPLACE"; do
        expect_error 'Impossible to convert|hardware' ffmpeg -bsf:v "$chain" -i in.nut "${failing[@]}"
        expect_kept error.log
        expect_error 'Impossible to convert|hardware' ffmpeg -i in.nut "${COPY[@]}" -bsf "$chain" -f null - "${failing[@]}"
        expect_kept error.log
    done
}

# ffmpeg exits with 0 after this error.
test_unreadable_input() {
    make_lists
    printf 'file %s\n' in.nut absent.nut >playlist
    ffmpeg -f concat -i playlist "${COPY[@]}" -bsf "$REPLACE" -f null - 2>log
    expect_kept log
}

test_lost_gpu() {
    require_standin
    make_lists
    STANDIN_FAIL=cuLaunchKernel:3+ expect_error 'has no sum' copy_video "$REPLACE:batch=10"
    expect_kept error.log
}

test_full_disk() {
    require_linux ulimit
    make_lists
    (trap '' XFSZ && ulimit -f 4 && expect_error "Cannot write the list 'list': File too large" copy_video "$REPLACE")
    expect_kept error.log
}

test_interrupted() {
    local signal
    make_lists
    for signal in INT TERM; do
        start_endless_run
        kill -$signal $running
        wait $running || true
        expect_kept log
    done
    start_endless_run
    printf q >&3
    wait $running
    expect_kept log
}

test_killed() {
    make_lists
    start_endless_run
    kill -KILL $running
    wait $running || true
    cmp old list
    copy_video "$REPLACE"
    expect_replaced list
}

test_links_and_modes_stay() {
    require_linux "modes of files"
    local inode
    make_lists
    mkdir folder
    ln -s ../list folder/link
    chmod 660 list
    inode=$(stat -c %i list)
    copy_video crc32=folder/link:overwrite=1
    expect_replaced list
    expect_equal "$(readlink folder/link) $(stat -c %a list)" '../list 660'
    [ "$(stat -c %i list)" != "$inode" ] || fail "the list was not replaced in one step"

    cat old old >list
    ln list alias
    copy_video "$REPLACE"
    expect_replaced list
    expect_replaced alias
}

test_no_room_for_a_draft_beside_the_list() {
    local longest
    make_lists
    longest=$(printf "%0$(getconf NAME_MAX .)d" 0)
    cp old "$longest"
    copy_video "crc32=$longest:overwrite=1"
    expect_replaced "$longest"

    echo mine >list.crc32-draft
    copy_video "$REPLACE"
    cmp new list
    expect_equal "$(cat list.crc32-draft)" mine
}

test_pipes_and_devices() {
    require_linux /dev/stdout
    make_lists
    copy_video crc32=/dev/null:overwrite=1
    copy_video crc32=/dev/stdout:overwrite=1 | cmp - new
    { copy_video crc32=/dev/stdout:overwrite=1 >&4 && cmp - new <&4; } 4<>redirected
    mkfifo fifo
    cmp fifo new &
    copy_video crc32=fifo:overwrite=1
    wait $!
    expect_no_draft
}

check_main "$@"
