# shellcheck shell=bash
# Runs a command on software frames and on CUDA frames, and judges what the two wrote.
# shellcheck source=tests/ordinary/inputs.sh
source "$TESTS_ROOT/ordinary/inputs.sh"

MIN_DB=38

# run_in FOLDER ARGUMENT...: ffmpeg, in a new folder that has links to the files here. Outputs must be
# named out*, and Matroska ones are made lossless. The messages go to FOLDER/log.
run_in() {
    local folder=$1 arguments=() argument
    shift
    for argument; do
        [[ $argument != out*.mkv ]] || arguments+=(-c:v ffv1)
        arguments+=("$argument")
    done
    rm -rf "$folder"
    mkdir "$folder"
    find . -maxdepth 1 -type f -name '*.*' -printf '../%P\0' | xargs -0r ln -s -t "$folder"
    (cd "$folder" && ffmpeg -v level+verbose "${arguments[@]}" 2>log)
}

# must_run_in FOLDER ARGUMENT...
must_run_in() {
    make_inputs "$@"
    run_in "$@" || fail "ffmpeg ${*:2}: $(grep -Ev '\[(verbose|info)\]' "$1/log" | head -n 8 | cut -c -200)"
}

# run_both ARGUMENT...: in cpu/ without the -cuda among them, and in gpu/ as they are.
run_both() {
    local plain=() argument
    for argument; do
        [ "$argument" = -cuda ] || plain+=("$argument")
    done
    must_run_in cpu "${plain[@]}"
    must_run_in gpu "$@"
}

# Threads can break into each other's lines, so what reads the log matches no more than one av_log() call.

# on_gpu FOLDER: the filters that ran there. Graphs start in any order, so they are sorted.
on_gpu() {
    sed -n 's/.*Filters on the GPU: \([^.]*\)\..*/\1/p' "$1/log" | LC_ALL=C sort | paste -sd /
}

# launches FOLDER: those of one frame, summed over all plans that were made.
launches() {
    awk '/Pass [0-9]+ of [0-9]+: / && !/no sample changes/ { n++ } END { print n + 0 }' "$1/log"
}

# encoder_inputs FOLDER: the format, tags, size and aspect that each video encoder was given.
encoder_inputs() {
    sed -n 's/.*: Video: \(.*\), q=[0-9].*/\1/p' "$1/log" | LC_ALL=C sort
}

# describe FILE: all that is in it but the samples of its pictures.
describe() {
    local tags=width,height,sample_aspect_ratio,pix_fmt,color_range,color_space,color_primaries
    tags+=,color_transfer,chroma_location
    if [[ $1 == *.raw ]]; then
        wc -c <"$1"
        return
    fi
    ffprobe -v error -select_streams v -of compact "$1" -show_entries \
        "stream=$tags,field_order:stream_side_data:frame=$tags,pts,interlaced_frame,top_field_first:frame_side_data"
    ffprobe -v error -select_streams a -of compact "$1" -show_data_hash crc32 -show_entries packet=pts,data_hash
}

describe_folder() {
    local file
    encoder_inputs "$1"
    for file in "$1"/out*; do
        echo "${file#*/}"
        describe "$file"
    done
}

# worst_db FILE: the PSNR of the worst frame of gpu/FILE against cpu/FILE, or inf.
worst_db() {
    local read=(-noautorotate) layout=', (0?[a-z][a-z0-9_]*)[(,].* ([0-9]+x[0-9]+)\b'
    if cmp -s "cpu/$1" "gpu/$1"; then
        echo inf
        return
    fi
    if [[ $1 == *.raw ]]; then
        [[ $(encoder_inputs cpu | grep ^rawvideo) =~ $layout ]] || fail "no layout for $1"
        read=(-f rawvideo -pixel_format "${BASH_REMATCH[1]}" -video_size "${BASH_REMATCH[2]}")
    fi
    ffmpeg "${read[@]}" -i "cpu/$1" "${read[@]}" -i "gpu/$1" -lavfi psnr -an -f null - 2>&1 |
        sed -n 's/.* PSNR .* min:\([^ ]*\) .*/\1/p'
}

# at_least DB LEAST: either may be inf.
at_least() {
    [ "$1" = inf ] || { [ "$2" != inf ] && awk -v db="$1" -v least="$2" 'BEGIN { exit !(db + 0 >= least) }'; }
}

# differences exact|close: prints how gpu/ falls short of cpu/, if it does.
differences() {
    local least=$MIN_DB file db
    [ "$1" = close ] || least=inf
    describe_folder cpu >cpu/description
    describe_folder gpu >gpu/description
    if ! cmp -s {cpu,gpu}/description; then
        diff {cpu,gpu}/description | grep '^[<>]' | awk 'n[$1]++ < 3' || true
        return
    fi
    for file in cpu/out*; do
        db=$(worst_db "${file#*/}")
        [ -s "$file" ] || echo "${file#*/} is empty"
        at_least "$db" "$least" || echo "${file#*/} has ${db:-no} dB"
    done
}

# expect_alike exact|close
expect_alike() {
    differences "$1" >found
    [ ! -s found ] || fail "software (<) and CUDA (>) differ:"$'\n'"$(cat found)"
}

# expect_work FILTERS LAUNCHES: what ran on the GPU in gpu/.
expect_work() {
    expect_equal "$(on_gpu gpu) in $(launches gpu)" "$1 in $2"
}
