#!/bin/bash
# Bad input and faults on the command line, and the care of list files.
# shellcheck source=tests/crc32/common.sh
source "$TESTS_ROOT/crc32/common.sh"

# copy_video CHAIN [OPTION...]
copy_video() {
    ffmpeg -i in.nut -map 0:v -c copy -bsf "$@" -f null -
}

test_log_and_standard_output() {
    make_input
    copy_video crc32=list 2>/dev/null
    copy_video crc32=- 2>/dev/null | cmp - list
    copy_video crc32 2>&1 | sed -n 's/^\[crc32 @ [0-9a-fx]*\] //p' | cmp - list
}

test_no_device() {
    make_input
    expect_error 'Cannot open CUDA device 99' copy_video crc32=list:device=99
    CUDA_VISIBLE_DEVICES='' STANDIN_DEVICES=0 expect_error 'needs an NVIDIA GPU' copy_video crc32=list
    [ ! -e list ] || fail "a list was left behind"
}

test_no_driver() {
    make_input
    without_driver expect_error 'needs an NVIDIA GPU and its driver' copy_video crc32
}

test_unusable_files() {
    make_input
    expect_error "Cannot write the list 'no/list': No such file" copy_video crc32=no/list
    expect_error "Cannot read the list 'absent': No such file" copy_video crc32=verify=absent
    expect_error 'in.nut, line 1: not ASCII or UTF-8 text' copy_video crc32=verify=in.nut
    printf '%5000s' '' >long
    expect_error 'line 1: longer than' copy_video crc32=verify=long
}

test_full_device_and_folder() {
    require_linux "/dev/full, and opens no folder"
    make_input
    expect_error "Cannot write the list '/dev/full': No space" copy_video crc32=/dev/full
    expect_error 'line 1: Is a directory' copy_video crc32=verify=.
}

test_lists_are_not_destroyed() {
    make_input
    copy_video crc32=list:algo=bzip2 2>/dev/null
    cp list kept
    ln list alias
    expect_error "'list' exists.*overwrite=1" copy_video crc32=list
    expect_error 'never overwritten' copy_video crc32=alias:verify=list:overwrite=1:algo=bzip2
    expect_error 'never overwritten' copy_video crc32=verify=list:algo=bzip2,crc32=list:overwrite=1
    expect_error 'already the list' copy_video crc32=list:overwrite=1,crc32=verify=list:algo=bzip2
    expect_error 'already the list' ffmpeg -bsf:v crc32=list:overwrite=1 -i in.nut -map 0:v -c copy \
        -bsf crc32=verify=list:algo=bzip2 -f null -
    expect_error 'already the list' copy_video crc32=list:overwrite=1,crc32=list:overwrite=1
    expect_error 'has bzip2 sums, but algo is crc32' copy_video crc32=list:overwrite=1:verify=kept
    cmp list kept
    copy_video crc32=list:overwrite=1 -frames:v 3 2>/dev/null
    expect_text list '^#algorithm: crc32$'
    [ "$(wc -l <list)" -lt 20 ] || fail "the old list shows through"
}

test_streams_that_cannot_share_a_list() {
    make_input
    expect_error 'already the list of a stream with another algo' \
        ffmpeg -i in.nut -c copy -bsf:v crc32=list -bsf:a crc32=list:algo=bzip2 -f null -
    expect_error 'already the list of a stream with the same type and number' \
        copy_video crc32=list -f null - -map 0:v -c copy -bsf crc32=list
    [ ! -e list ] || fail "a list was left behind"
    ffmpeg -v error -i in.nut -c copy -bsf crc32=/dev/null -f null -
}

test_streams_of_framehash() {
    make_input
    framehash both -i in.nut -c copy
    ffmpeg -v error -i in.nut -c copy -output_ts_offset 7 shifted.nut
    ffmpeg -xerror -copyts -i shifted.nut -c copy -bsf:v crc32=verify=both -bsf:a crc32=verify=both:stream=1 -f null - 2>log
    expect_equal "$(grep -c 'All .* packets match both' log)" 2
    expect_error 'both has no stream 2' copy_video crc32=verify=both:stream=2
}

test_mismatch() {
    local copy=(-i in.nut -map 0:v -c copy) message
    make_input
    framehash expected "${copy[@]}" -bsf crc32=list
    message="Packet 7 differs: .* crc $(sums list | awk 'NR == 8 { print $2 }'), .* crc 12345678"
    sed '/^7,/s/........$/12345678/' list >wrong

    expect_error "$message" copy_video crc32=verify=wrong -xerror
    expect_error "$message" ffmpeg -bsf:v crc32=verify=wrong "${copy[@]}" -f null -
    expect_error "$message" framehash passed "${copy[@]}" -bsf crc32=verify=wrong
    expect_text error.log 'Invalid data found when processing input$'
    diff expected passed
    expect_error "$message" framehash kept -bsf:v crc32=verify=wrong:keep_going=1 "${copy[@]}"
    diff expected kept
}

test_missing_and_extra_packets() {
    make_input
    copy_video crc32=list 2>/dev/null
    expect_error 'Packet 249 of the list is missing' copy_video 'noise=drop=eq(n\,249),crc32=verify=list' -xerror
    grep -v '^249,' list >short
    expect_error 'Packet 249 is extra' copy_video crc32=verify=short -xerror
}

test_gpu_lost_in_mid_stream() {
    local copy=(-i in.nut -map 0:v -c copy)
    require_standin
    make_input
    framehash expected "${copy[@]}"
    STANDIN_FAIL=cuLaunchKernel:3+ expect_error 'Packet 249 has no sum' \
        framehash passed "${copy[@]}" -bsf crc32=list:batch=10
    diff expected passed
    diff <(sums expected | sed -n 1,10p) <(sums list)
    STANDIN_FAIL=cuLaunchKernel:3+ expect_error 'Packet 100 has no sum' copy_video crc32=batch=100 -xerror
}

# noise may itself refuse frames. frames.c alters them without its help.
test_altered_frames() {
    expect_error 'was copied or altered|AVFrame noising is unsupported' \
        ffmpeg -xerror -f lavfi -i testsrc2=s=64x48:d=1 -vf "$UPLOAD" -bsf:v noise=amount=1,crc32 -f null -
}

test_muxers_never_see_trusted_packets() {
    ffmpeg -v error -f lavfi -i testsrc2=s=64x48:d=0.2 -c:v wrapped_avframe -bsf:v crc32 -f framecrc flags
    expect_equal "$(grep -c '^0,' flags)" 5
    if grep F= flags; then
        fail "a flag other than the key frame's reached the muxer"
    fi
}

check_main "$@"
