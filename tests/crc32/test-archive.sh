#!/bin/bash
# One list for a whole file, as an archivist uses it.
# shellcheck source=tests/crc32/common.sh
source "$TESTS_ROOT/crc32/common.sh"

# Most of these tests are about lists, not sums, and a GPU takes most of a second to start.
DEVICE=cpu

is_ffmpeg_7() {
    [[ $(ffmpeg -version) == 'ffmpeg version '?(n)7.* ]]
}

# FFmpeg 7.1 finds no key frame in FFV1 from MXF.
COPY=(-c copy)
allow_mxf() {
    if is_ffmpeg_7; then
        COPY+=(-copyinkf)
    fi
}

# run FILE OPTIONS [ARGUMENT...]
run() {
    ffmpeg -i "$1" -map 0 "${COPY[@]}" -bsf "crc32=$2:device=$DEVICE" "${@:3}" -f null -
}

# Makes the files of make-films, and film.crc of film.mkv.
make_films() {
    "$TESTS_ROOT/crc32/make-films"
    run film.mkv film.crc -v error
}

# expect_pass FILE LIST: leaves the messages in log.
expect_pass() {
    run "$1" "verify=$2" 2>log || fail "$(cat log)"
    expect_text log "Verification against ${2%%:*} passed"
}

# packet_position FILE STREAM INDEX
packet_position() {
    ffprobe -v error -select_streams "$2" -show_entries packet=pos -of default=nw=1:nk=1 "$1" | sed -n "$(($3 + 1))p"
}

# flip FILE OFFSET: changes the lowest bit of a byte.
flip() {
    printf '%b' "\\$(printf %03o $(($(od -An -tu1 -j "$2" -N 1 "$1") ^ 1)))" |
        dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# flip_packet FILE STREAM INDEX
flip_packet() {
    flip "$1" $(($(packet_position "$@") + 9))
}

# offset_of FILE BYTES
offset_of() {
    LC_ALL=C grep -obUaP -m 1 "$2" "$1" | head -n 1 | cut -d : -f 1
}

test_two_commands_serve_any_file() {
    local film
    make_films
    allow_mxf
    DEVICE=0
    for film in film.mkv:5 film.mov:4 film.mxf:3; do
        run "${film%:*}" list:overwrite=1 -v error
        expect_equal "$(grep -c '^#stream' list) $(tail -n 1 list)" "${film#*:} #end: complete"
        framehash hashes -y -i "${film%:*}" -map 0 "${COPY[@]}"
        sort -s -t , -k 1,1 hashes | expect_same_sums list -
        expect_pass "${film%:*}" list
        expect_equal "$(grep -Ec 'Stream [0-9] .*match|Verification|crc ' log)" $((${film#*:} + 1))
        DEVICE=cpu expect_pass "${film%:*}" hashes
    done
}

test_list_is_the_same_on_every_run() {
    make_films
    DEVICE=0 run film.mkv gpu.crc:batch=3 -v error
    cmp film.crc gpu.crc
    run film.mkv - -v error | cmp film.crc -
    ffmpeg -v error -bsf crc32=input.crc:device=cpu -i film.mkv -map 0 -c copy -f null -
    expect_same_sums film.crc input.crc
    expect_pass film.mkv input.crc
}

test_one_stream_writes_version_1() {
    make_films
    ffmpeg -v error -i film.mkv -map 0:v -c copy -bsf crc32=list:device=cpu -f null -
    expect_text list '^#version: 1$'
    expect_text list '^#extradata: [0-9]+ bytes, crc [0-9a-f]{8}$'
    tail -n 1 list | grep -q '^#total'
}

test_extradata_and_attachments() {
    local list
    make_films
    framehash hashes -i film.mkv -map 0 -c copy
    cp film.mkv attachment.mkv
    flip attachment.mkv "$(offset_of film.mkv 'reel 4')"
    cp film.mkv header.mkv
    # This element holds the codec's private data, in some releases after a header of 40 bytes.
    flip header.mkv $(($(offset_of film.mkv '\x63\xA2') + 44))
    for list in film.crc hashes; do
        expect_error 'Stream 4 \(t:0\): The attachment.* differs' run attachment.mkv verify=$list
        expect_error 'Stream 0 \(v:0\): The extradata differs.*remuxing' run header.mkv verify=$list
        expect_pass attachment.mkv $list:extradata=0
    done
}

test_every_damaged_stream_is_reported() {
    local more stream
    make_films
    cp film.mkv bad.mkv
    flip_packet bad.mkv v:0 10
    flip_packet bad.mkv a:0 3
    flip_packet bad.mkv a:1 20
    for more in '' :keep_going=1; do
        expect_error "Stream 0 \(v:0\) at 0.400 s, file position $(packet_position film.mkv v:0 10): Packet 10 differs" \
            run bad.mkv "verify=film.crc$more"
        for stream in 0 1 2; do
            expect_text error.log "Stream $stream .* failed verification against film.crc, with 1 fault"
        done
        expect_text error.log 'Stream 3 \(s:0\): All 2 packets match'
        expect_text error.log 'Verification against film.crc FAILED'
    done
    expect_error FAILED ffmpeg -bsf crc32=verify=film.crc:keep_going=1:device=cpu -i bad.mkv -map 0 -c copy -f null -
    expect_equal "$(grep -c 'failed verification' error.log)" 3
}

test_lost_and_added_streams() {
    make_films
    ffmpeg -v error -i film.mkv -map 0 -map -0:v -c copy blind.mkv
    expect_error 'Stream 0 \(v:0\) of film.crc is missing' run blind.mkv verify=film.crc
    expect_text error.log 'Stream 0 \(a:0\): All'
    ffmpeg -v error -i film.mkv -map 0 -map -0:t -c copy bare.mkv
    expect_error 'Stream 4 \(t:0\) of film.crc is missing' run bare.mkv verify=film.crc
    ffmpeg -v error -i film.mkv -map 0:v -map 0:a -map 0:a:0 -map 0:s -map 0:t -c copy more.mkv
    expect_error 'Stream 3 \(a:2\): The stream is extra' run more.mkv verify=film.crc

    ffmpeg -v error -i film.mkv -c copy -bsf:v crc32=video.crc:device=cpu -f null -
    expect_error 'video.crc is missing' ffmpeg -i blind.mkv -c copy -bsf:v crc32=verify=video.crc -f null -
    expect_error 'video.crc is missing' ffmpeg -bsf:v crc32=verify=video.crc -i blind.mkv -c copy -f null -
}

test_a_good_copy_does_not_cover_for_a_bad_one() {
    local check=(-bsf crc32=verify=film.crc:device=cpu)
    make_films
    ffmpeg -v error -i film.mkv -map 0:v -c copy mute.mkv
    expect_error 'Stream 1 \(a:0\) of film.crc is missing' ffmpeg -i film.mkv -i mute.mkv \
        -map 0 -c copy "${check[@]}" -f null - -map 1 -c copy "${check[@]}" -f null -
    expect_error 'Stream 1 \(a:0\) of film.crc is missing' ffmpeg "${check[@]}" -i film.mkv \
        "${check[@]}" -i mute.mkv -map 0 -map 1 -c copy -f null -
}

test_streams_that_are_not_read() {
    make_films
    ffmpeg -bsf crc32=some.crc:device=cpu -i film.mkv -map 0:v -map 0:a:1 -c copy -f null - 2>log
    expect_text log 'Stream 1 \(a:0\) is not read'
    expect_equal "$(grep '^#stream' some.crc | xargs)" '#stream: 0, v:0, ffv1 #stream: 1, a:1, pcm_s16le'
    ffmpeg -bsf crc32=verify=some.crc:device=cpu -i film.mkv -map 0:v -map 0:a:1 -c copy -f null - 2>log
    expect_text log 'some.crc passed'
    expect_error 'Stream 1 \(a:1\) of some.crc is missing' \
        ffmpeg -bsf crc32=verify=some.crc:device=cpu -i film.mkv -map 0:v -c copy -f null -
}

test_first_stream_of_framehash() {
    local filter=crc32=device=cpu:verify=hashes
    make_films
    framehash hashes -i film.mov -c copy
    ffmpeg -i film.mov -map 0 -c copy -bsf crc32=/dev/null:device=cpu -bsf:v $filter -f null - 2>log
    expect_text log 'Stream 1 \(a:0\) of hashes was not checked'
    ffmpeg -v error -i film.mov -map 0:v -c copy mute.mov
    expect_error 'Stream 1 \(a:0\) of hashes is missing' ffmpeg -i mute.mov -c copy -bsf $filter -f null -

    # An option that matches no stream asks for its own stream of the list alone.
    ffmpeg -v error -i film.mov -c copy -bsf:a $filter:stream=1 -bsf:s $filter:stream=5 -bsf:t unknown,crc32 -f null -
    expect_error 'Stream 1 \(a:0\) of hashes is missing' ffmpeg -i mute.mov -c copy -bsf:a $filter:stream=1 -f null -
}

test_attachment_alone_replaces_no_list() {
    make_films
    cp film.crc kept.crc
    run film.mkv film.crc:overwrite=1 -ss 100 2>log
    expect_text log 'is left as it was'
    cmp film.crc kept.crc
}

test_remuxes_pass() {
    local from to
    make_films
    allow_mxf
    for from in mkv mxf; do
        ffmpeg -v error -y -i film.$from -map 0:v -map 0:a:0 "${COPY[@]}" master.$from
        run master.$from $from.crc -v error
        for to in mkv mov nut avi mxf; do
            ffmpeg -v error -y -i master.$from -map 0 "${COPY[@]}" copy.$to
            expect_pass copy.$to $from.crc
        done
    done
    ffmpeg -v error -y -i master.mxf -map 0:a -map 0:v "${COPY[@]}" -r 25 -timecode 01:00:00:00 copy.mov
    expect_pass copy.mov mxf.crc
    expect_text log 'They are cut differently, but join to the same bytes'
    expect_text log 'A muxer may have added it'
    flip_packet copy.mov a:0 2
    expect_error 'Stream 0 \(a:0\) at .* differs' run copy.mov verify=mxf.crc
}

test_packets_before_the_first_key_frame() {
    make_input
    ffmpeg -v error -i in.nut -map 0:v -ss 0.1 -c copy -copyinkf late.nut
    run late.nut some.crc 2>log
    expect_equal "$(grep -c 'give -copyinkf' log)" 1
    run late.nut all.crc -copyinkf -v warning 2>log
    expect_equal "$(cat log)" ''
    flip_packet late.nut v:0 0
    expect_error 'Packet 0 differs' run late.nut verify=all.crc -copyinkf

    ffmpeg -v error -i late.nut -frames:v 3 -c copy -copyinkf keyless.nut
    expect_error 'crc32 saw none of its packets' run keyless.nut all.crc:overwrite=1
    expect_text error.log 'is left as it was'
}

test_flac_summed_as_it_is_written() {
    ffmpeg -v error -f lavfi -i sine=d=1 -c:a flac -bsf crc32=list:device=cpu out.mkv
    expect_pass out.mkv list
}

test_flac_against_framehash_of_its_encoding() {
    local status=0
    ffmpeg -v error -f lavfi -i sine=d=1 -c:a flac out.mkv
    # The encoder's last packet is empty, and the C version of av_crc() reads its null pointer.
    framehash hashes -f lavfi -i sine=d=1 -c:a flac || status=$?
    [ "$status" != "$(is_under_wine && echo 5 || echo 139)" ] ||
        skip "needs another build: FFmpeg's framehash crashes on an empty packet"
    expect_equal "$status" 0
    expect_pass out.mkv hashes
}

test_list_says_whether_its_run_was_whole() {
    make_films
    run film.mkv short.crc -v error -t 0.2
    expect_equal "$(tail -n 1 short.crc)" '#end: incomplete, the run had a limit'
    run film.mkv verify=short.crc -t 0.2 2>log
    expect_text log 'Verification against short.crc is incomplete'
    expect_error 'is extra' run film.mkv verify=short.crc
    expect_error 'This run had a limit, so' run film.mkv verify=film.crc -t 0.2
    sed '/^#extradata/s/crc ./crc /' film.crc >blurred.crc
    run film.mkv verify=blurred.crc 2>log
    expect_text log 'Verification against blurred.crc is incomplete'
    sed '$d' film.crc >cut.crc
    run film.mkv verify=cut.crc 2>log
    expect_text log "cut.crc is incomplete: it has no '#end' line"
}

# start_slow_run FILE OPTIONS ARGUMENT...: starts an endless run as $running, which reads keys from fd 3.
start_slow_run() {
    require_linux signals
    rm -f keys log
    mkfifo keys
    exec 3<>keys
    "$TEST_BIN/ffmpeg" -stdin -re -stream_loop -1 -i "$1" -map 0:v -c copy -bsf "crc32=$2:device=cpu" \
        "${@:3}" <keys 2>log &
    running=$!
    trap 'kill -KILL $running 2>/dev/null || true' EXIT
}

# wait_for FILE PATTERN
wait_for() {
    until grep -qs "$2" "$1"; do
        kill -0 "$running" || fail "the run has ended: $(cat log)"
        sleep 0.05
    done
}

test_interrupted_copy_is_not_taken_for_whole() {
    make_films
    start_slow_run film.mkv list copy.mkv
    wait_for list '^3,'
    kill -INT "$running"
    wait "$running" || true
    run copy.mkv verify=list 2>log
    expect_text log 'Verification against list is incomplete'
}

test_quitting_after_a_mismatch() {
    make_input
    ffmpeg -v error -i in.nut -map 0:v -c copy -bsf crc32=list:device=cpu -f null -
    sed -i '/^1,/s/........$/12345678/' list
    start_slow_run in.nut verify=list:keep_going=1 -f null -
    wait_for log 'Packet 1 differs'
    printf q >&3
    if wait "$running"; then
        fail "exit status 0"
    fi
    expect_error 'Packet 1 differs' ffmpeg -i in.nut -map 0:v -c copy -frames:v 5 \
        -bsf crc32=verify=list:keep_going=1:device=cpu -f null -
}

test_two_processes_and_one_list() {
    make_films
    start_slow_run film.mkv new.crc -f null -
    wait_for new.crc '^0,'
    expect_error "Another process is writing 'new.crc'" run film.mkv new.crc:overwrite=1
    kill -KILL "$running"
    cp film.crc kept.crc
    start_slow_run film.mkv film.crc:overwrite=1 -f null -
    wait_for film.crc.crc32-draft '^0,'
    expect_error "Another process is writing 'film.crc'" run film.mkv film.crc:overwrite=1
    expect_pass film.mkv film.crc
    cmp film.crc kept.crc
}

test_full_disk_keeps_the_list_of_a_file() {
    require_linux ulimit
    local blocks
    make_films
    cp film.crc kept.crc
    # The first is too little for a stream's temporary file, and the second for the list.
    for blocks in 1 2; do
        (trap '' XFSZ && ulimit -f $blocks && expect_error 'File too large' run film.mkv film.crc:overwrite=1 -v warning)
        cmp film.crc kept.crc
    done
}

test_cpu_loads_no_cuda() {
    make_films
    LD_DEBUG=files expect_pass film.mkv film.crc
    expect_text log 'file=libc\.so'
    if grep libcuda log; then
        fail "the driver was loaded"
    fi
    without_driver expect_pass film.mkv film.crc
    DEVICE=0 without_driver expect_error 'device=cpu' run film.mkv verify=film.crc
    expect_text error.log 'Verification against film.crc could not be done'
}

test_names_that_need_escaping() {
    make_input
    ffmpeg -v error -i in.nut -c copy -bsf:v "crc32=it\\\\\\'s.crc:device=cpu" -bsf:a 'crc32=12\\:30.crc:device=cpu' -f null -
    expect_text "it's.crc" '^#total'
    expect_text 12:30.crc '^#total'
}

check_main "$@"
