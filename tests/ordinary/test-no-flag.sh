#!/bin/bash
# CUDA frames in ordinary commands, without -cuda.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"

SOFTWARE=$(scene),format=yuv420p,$(tags bt709 bt709 bt709)
CUDA=$SOFTWARE,hwupload_cuda
NVDEC=(-hwaccel cuda -hwaccel_output_format cuda)

# expect_as_software FILTERS LAUNCHES PICTURE OUTPUT...: for an input of CUDA frames. See commands.sh.
expect_as_software() {
    must_run_in cpu -f lavfi -i "$SOFTWARE" "${@:4}"
    must_run_in gpu -f lavfi -i "$CUDA" "${@:4}"
    expect_alike "$3"
    expect_work "$1" "$2"
}

# expect_graphs_alike PICTURE FILTERS OTHER_FILTERS [OUTPUT...]: on clip.mkv, in cpu/ and gpu/.
expect_graphs_alike() {
    local output=("${@:4}")
    [ $# -gt 3 ] || output=(out.mkv)
    must_run_in cpu -i clip.mkv -vf "$2" "${output[@]}"
    must_run_in gpu -i clip.mkv -vf "$3" "${output[@]}"
    expect_alike "$1"
}

# expect_encoder_gets PATTERN: in gpu/.
expect_encoder_gets() {
    encoder_inputs gpu >encoder
    expect_text encoder "$1"
}

test_software_encoder() {
    expect_as_software none 0 exact -c:v mpeg4 out.mp4
    expect_as_software scale 1 close -frames 1 out.png
}

test_output_options() {
    expect_as_software scale 1 close -pix_fmt yuv444p out.mkv
    expect_as_software scale 1 close -s 96x54 out.mkv
}

test_colour_options() {
    expect_as_software scale 1 close -color_range pc out.y4m
    expect_as_software scale 1 close -colorspace bt470bg out.mkv
}

test_scale_and_format() {
    expect_as_software scale 1 close -vf format=gray out.mkv
    expect_as_software scale 1 close -vf scale=-2:40 out.mkv
}

test_flips() {
    expect_as_software hflip 1 exact -vf hflip out.mkv
    expect_as_software vflip 1 exact -vf vflip out.mkv
}

test_crop_turn_and_pad() {
    expect_as_software crop 1 exact -vf crop=64:40:10:6 out.mkv
    expect_as_software 'transpose, pad' 1 exact -vf transpose=1,pad=96:144:4:8 out.mkv
}

test_upload_in_the_graph() {
    expect_graphs_alike close scale=96:54,hflip,unsharp hwupload_cuda,scale=96:54,hflip,unsharp
    expect_work 'scale, hflip' 1
    expect_text gpu/log 'Filters on the GPU: scale, hflip\. Frames leave it before [^ ]*unsharp'
}

test_after_convert_cuda() {
    expect_graphs_alike close scale=96:54:out_chroma_loc=left,transpose hwupload_cuda,convert_cuda=w=96:h=54,transpose
}

test_vflip_around_convert_cuda() {
    local download=hwdownload,format=nv12 raw=(-f rawvideo out.raw)
    local software=vflip,format=nv12,setparams=chroma_location=left
    expect_graphs_alike exact $software hwupload_cuda,vflip,convert_cuda=nv12,$download "${raw[@]}"
    expect_graphs_alike exact $software hwupload_cuda,convert_cuda=nv12,vflip,$download "${raw[@]}"
}

test_filters_that_would_misread_cuda_frames() {
    local filter
    for filter in showinfo field separatefields; do
        expect_as_software none 0 exact -vf $filter out.mkv
    done
    must_run_in gpu -f lavfi -i "$CUDA" -vf showinfo=checksum=0 -f null -
    expect_encoder_gets ' cuda\('
}

test_vflip_before_crc32() {
    must_run_in cpu -i clip.mkv -vf vflip,hwupload_cuda -bsf:v crc32=sums -f null -
    must_run_in gpu -i clip.mkv -vf hwupload_cuda,vflip -bsf:v crc32=sums -f null -
    diff {cpu,gpu}/sums
}

test_frames_stay_for_an_encoder_that_takes_them() {
    must_run_in gpu -f lavfi -i "$CUDA" -vf scale=96:54,hflip -f null -
    expect_text gpu/log 'Filters on the GPU: scale, hflip\. Frames stay there\.'
    expect_encoder_gets ' cuda\(.* 96x54\b'
}

test_size_option_with_pix_fmt_cuda() {
    must_run_in gpu -f lavfi -i "$CUDA" -s 96x54 -pix_fmt cuda -f null -
    expect_equal "$(launches gpu)" 1
    expect_encoder_gets ' cuda\(.* 96x54\b'
}

test_stream_that_changes_shape() {
    local filters=hwupload_cuda,convert_cuda=nv12:-2:36
    must_run_in gpu -i changing.avi -vf $filters -f rawvideo out.raw
    expect_equal "$(wc -c <gpu/out.raw)" $((8 * 64 * 36 * 3 / 2))
    # crc32 lists the size of each frame that reaches it.
    must_run_in gpu -i changing.avi -vf $filters -bsf:v crc32=sums -f null -
    expect_equal "$(grep -Ec "[ ,]$((64 * 36 * 3 / 2))," gpu/sums)" 8
}

# The scale of FFmpeg 7.1 leaves this tag on frames that have no subsampled chroma.
NO_LOCATION=setparams=chroma_location=unspecified

test_hwdownload_needs_no_format() {
    expect_graphs_alike close "format=rgb24,$NO_LOCATION" hwupload_cuda,convert_cuda=rgb24,hwdownload -frames 1 out.png
    expect_graphs_alike exact null hwupload_cuda,hwdownload
}

test_hwdownload_to_another_format() {
    expect_graphs_alike close "format=yuv444p,$NO_LOCATION" hwupload_cuda,hwdownload,format=yuv444p
    expect_graphs_alike close "format=rgb24,$NO_LOCATION" hwupload_cuda,hwdownload -frames 1 out.png
}

test_hwdownload_to_a_format_that_the_gpu_lacks() {
    expect_graphs_alike exact null hwupload_cuda,hwdownload -frames 1 -pix_fmt pal8 out.png
}

test_software_frames_meet_convert_cuda() {
    local input
    for input in webcam.avi photo.png; do
        must_run_in cpu -i $input -vf "$UPLOAD,convert_cuda=yuv420p:96:54,hwdownload,format=yuv420p" out.mkv
        must_run_in gpu -init_hw_device cuda -i $input -vf convert_cuda=yuv420p:96:54 out.mkv
        expect_alike exact
    done
}

test_software_frames_without_a_device_say_what_to_type() {
    make_input clip.mkv
    expect_error 'hwupload_cuda|-init_hw_device|-cuda' ffmpeg -v error -i clip.mkv -vf convert_cuda=rgb24 -f null -
}

test_habits_from_scale() {
    local graph=hwupload_cuda,convert_cuda
    expect_graphs_alike exact $graph=w=96:h=54:interp_algo=lanczos $graph=s=96x54:flags=lanczos
    if run_in gpu -i clip.mkv -vf $graph=nv12:96x54 -f null -; then
        expect_encoder_gets ' 96x54\b'
    else
        expect_text gpu/log '\[error\].*(s=96x54|96:54|w=96)'
    fi
}

# rotation FILE
rotation() {
    ffprobe -v error -show_entries stream_side_data=rotation -of default=nw=1:nk=1 "$1"
}

rotation_warnings() {
    grep -e -cuda gpu/log | grep -c rotate=auto
}

# expect_unturned SIZE ARGUMENT...: the input has a display matrix of 90 degrees.
expect_unturned() {
    must_run_in gpu -v warning "${@:2}" -frames 3 -c:v mpeg4 out.mp4
    stream_of gpu/out.mp4 width,height >size
    expect_text size "^${1/x/,}\b"
    expect_equal "$(rotation gpu/out.mp4)" 90
    expect_equal "$(rotation_warnings)" 1
}

# expect_turned FILTERS: they stand for the turn that software frames get unasked.
expect_turned() {
    # Only centred chroma lies after a turn where it did before.
    local centred=setparams=chroma_location=center
    must_run_in cpu -display_rotation 90 -f lavfi -i "$SOFTWARE,$centred" out.mkv
    must_run_in gpu -display_rotation 90 -f lavfi -i "$CUDA,$centred" -vf "$1" out.mkv
    expect_alike exact
    expect_equal "$(rotation_warnings)" 0
}

test_display_matrix_reaches_the_file() {
    expect_unturned 128x72 -display_rotation 90 -f lavfi -i "$CUDA"
    expect_unturned 96x54 -display_rotation 90 -f lavfi -i "$CUDA" -vf convert_cuda=w=96:h=54,hwdownload,format=yuv420p
}

test_graph_that_turns_with_transpose() {
    expect_turned transpose=cclock
}

test_graph_that_turns_with_convert_cuda() {
    expect_turned convert_cuda=rotate=auto
}

test_noautorotate_is_not_warned() {
    must_run_in cpu -noautorotate -display_rotation 90 -f lavfi -i "$SOFTWARE" out.mkv
    must_run_in gpu -noautorotate -display_rotation 90 -f lavfi -i "$CUDA" out.mkv
    expect_alike exact
    expect_equal "$(rotation_warnings)" 0
}

test_nvdec_display_matrix() {
    require_gpu
    expect_unturned 640x360 "${NVDEC[@]}" -display_rotation 90 -i h264.mp4
}

test_nvdec_container_crop() {
    require_gpu
    must_run_in cpu -i cropped-h264.mkv -frames 3 -vf format=nv12 -pix_fmt yuv420p out.mkv
    must_run_in gpu "${NVDEC[@]}" -i cropped-h264.mkv -frames 3 -pix_fmt yuv420p out.mkv
    expect_alike exact
    must_run_in gpu "${NVDEC[@]}" -i cropped-h264.mkv -frames 3 -vf convert_cuda=nv12:-2:168 -f null -
    expect_encoder_gets ' 304x168\b'
}

# This is the graph that ffmpeg makes for a container's crop, which only NVDEC can bring about.
test_size_after_a_crop_is_the_cropped_one() {
    expect_graphs_alike exact crop=96:48:20:24 hwupload_cuda,crop=96:48:20:24,convert_cuda
    expect_graphs_alike close crop=96:48:20:24,scale=-2:36:out_chroma_loc=left \
        hwupload_cuda,crop=96:48:20:24,convert_cuda=w=-2:h=36
}

test_noauto_conversion_filters_turns_it_off() {
    local rest
    for rest in '-vf scale=96:54' '-vf hflip' '-c:v mpeg4'; do
        # shellcheck disable=SC2086 # an option and its value
        expect_error 'Impossible to convert|automatic conversion' \
            ffmpeg -noauto_conversion_filters -f lavfi -i "$CUDA" $rest -f null -
        ! grep 'Filters on the GPU' error.log || fail "with $rest"
    done
}

test_filters_after_a_download_stay_on_the_cpu() {
    local rest=scale=96:54,hflip,format=yuv444p
    expect_graphs_alike exact format=nv12,$rest format=nv12,hwupload_cuda,hwdownload,format=nv12,$rest
    expect_work '' 0
}

test_filters_before_an_upload_stay_on_the_cpu() {
    expect_graphs_alike exact scale=96:54,vflip scale=96:54,vflip,hwupload_cuda,format=cuda,hwdownload,format=yuv420p
    expect_work '' 0
}

test_a_device_alone_changes_nothing() {
    must_run_in cpu -i clip.mkv -vf scale=96:54 out.mkv
    must_run_in gpu -init_hw_device cuda -i clip.mkv -vf scale=96:54 out.mkv
    expect_alike exact
    expect_work '' 0
}

test_crop_before_convert_cuda_keeps_its_bytes() {
    local download=hwdownload,format=yuv420p
    expect_graphs_alike exact hwupload_cuda,convert_cuda=w=64:h=48:crop_w=96:crop_h=72:crop_x=20,$download \
        hwupload_cuda,crop=96:72:20:0,convert_cuda=w=64:h=48,$download -f rawvideo -aspect 1 out.raw
}

check_main "$@"
