#!/bin/bash
# Sums on the command line, against FFmpeg's own framehash and hash muxers.
# shellcheck source=tests/crc32/common.sh
source "$TESTS_ROOT/crc32/common.sh"

NVDEC=(-hwaccel cuda -hwaccel_output_format cuda)

# check_packets FILE STREAM: as input and as output filter, the total, and what comes out.
check_packets() {
    local copy=(-i "$1" -map "0:$2" -c copy) total
    framehash expected "${copy[@]}"
    framehash passed "-bsf:$2" crc32=input "${copy[@]}" -bsf crc32=output:verify=expected -xerror
    diff expected passed
    expect_same_sums expected input
    expect_same_sums expected output
    total=$(ffmpeg -v error "${copy[@]}" -f hash -hash crc32 -)
    expect_text output "^#total: $(sums expected | awk '{ n += $1 } END { print NR " packets, " n }') bytes, crc ${total#*=}$"
}

test_h264() {
    get_clip h264.mp4
    check_packets h264.mp4 v
}

test_hevc() {
    get_clip hdr10.mkv
    check_packets hdr10.mkv v
}

test_audio() {
    make_input
    check_packets in.nut a
}

test_columns_are_spelled_as_framehash() {
    make_input
    framehash expected -i in.nut -map 0:v -c copy -bsf crc32=list
    diff <(grep -v '^#' expected | cut -d, -f2-) <(grep -v '^#' list | cut -d, -f2-)
}

test_muxed_file_is_unchanged() {
    make_input
    ffmpeg -v error -i in.nut -c copy -bitexact plain.mkv
    ffmpeg -v error -i in.nut -c copy -bitexact -bsf:v crc32=video -bsf:a crc32=audio summed.mkv
    cmp plain.mkv summed.mkv
}

test_stream_loop() {
    local copy=(-i in.nut -map 0:v -c copy -xerror)
    make_input
    framehash once "${copy[@]}"
    framehash expected -stream_loop 2 "${copy[@]}"
    framehash passed -stream_loop 2 -bsf:v crc32=input:verify=once "${copy[@]}" -bsf crc32=output
    expect_same_sums expected passed
    expect_same_sums expected input
    expect_same_sums expected output
    expect_equal "$(tail -n 1 input)" "$(tail -n 1 output)"
    ffmpeg -stream_loop 2 -bsf:v crc32=verify=input "${copy[@]}" -f null - 2>log
    expect_text log 'All 750 packets match input'
}

test_software_frames() {
    local source=(-f lavfi -i 'testsrc2=s=322x242:d=1')
    framehash expected "${source[@]}"
    ffmpeg -v error -xerror -bsf:v crc32=input "${source[@]}" -bsf:v crc32=output -f null -
    expect_same_sums expected input
    expect_same_sums expected output
}

test_frames_of_convert_cuda() {
    local source=(-f lavfi -i 'testsrc2=s=322x242:d=1') filters=$UPLOAD,convert_cuda=rgb24:161:97
    framehash expected "${source[@]}" -vf "$filters,hwdownload,format=rgb24"
    ffmpeg -v error -xerror "${source[@]}" -vf "$filters" -bsf:v crc32=list -f null -
    expect_same_sums expected list
}

# check_nvdec CLIP FORMAT [OPTION...]: both codecs decode exactly, so the CPU is the reference.
check_nvdec() {
    require_gpu
    get_clip "$1"
    framehash expected -i "$1" -pix_fmt "$2"
    ffmpeg -v error -xerror "${NVDEC[@]}" "${@:3}" -i "$1" -bsf:v crc32=list -f null -
    expect_same_sums expected list
}

test_nvdec_h264() {
    check_nvdec h264.mp4 nv12
}

test_nvdec_hevc() {
    check_nvdec hdr10.mkv p010le
}

# The extra surfaces are for ffmpeg's queues, which fill while the filter loads its kernels.
test_nvdec_mapped_surfaces() {
    check_nvdec h264.mp4 nv12 -hwaccel_flags unsafe_output -threads 1 -extra_hw_frames 12
}

test_metadata_reaches_frames() {
    make_input
    framehash expected -i in.nut -map 0:v -c copy
    ffmpeg -v error -bsf:v crc32=metadata=1 -i in.nut -an -vf metadata=print:file=printed -f null -
    diff <(sums expected | cut -d ' ' -f 2) <(sed -n 's/^lavc.crc32=//p' printed)
}

check_main "$@"
