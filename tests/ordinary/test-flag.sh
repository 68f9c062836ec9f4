#!/bin/bash
# What -cuda does apart from giving the same result: its device, its errors and its message.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"

# expect_refusal PATTERN VARIABLE=VALUE...
expect_refusal() {
    make_input clip.mkv
    expect_error "$1" env "${@:2}" "$TEST_BIN/ffmpeg" -v error -cuda -i clip.mkv -f null -
}

test_no_driver_is_an_error() {
    without_driver expect_refusal '-cuda.*driver'
}

test_no_gpu_is_an_error() {
    expect_refusal '-cuda.*GPU' STANDIN_DEVICES=0 CUDA_VISIBLE_DEVICES=
}

test_device_by_number() {
    require_standin
    STANDIN_DEVICES=2 must_run_in gpu -cuda -hwaccel_device 1 -i clip.mkv -s 96x54 out.mkv
    expect_work scale 1
    expect_error -cuda ffmpeg -v error -cuda -hwaccel_device 1 -i clip.mkv -f null -
}

test_device_by_name() {
    must_run_in gpu -init_hw_device cuda=mine:0 -cuda -hwaccel_device mine -i clip.mkv -s 96x54 out.mkv
    expect_work scale 1
}

test_inputs_share_a_numbered_device() {
    local input=(-cuda -hwaccel_device 0 -i clip.mkv)
    must_run_in gpu "${input[@]}" "${input[@]}" -cuda -i clip.mkv -filter_complex concat=3,scale=48:32 -f null -
    expect_text gpu/log 'Frames stay there'
}

test_unknown_device_is_an_error() {
    make_input clip.mkv
    expect_error "'mine' is not one" ffmpeg -cuda -hwaccel_device mine -i clip.mkv -f null -
}

# No CUDA frame can hold the first picture's format, so the encoder is opened for software frames.
test_encoder_keeps_its_kind_of_frames() {
    make_input clip.gif
    ffmpeg -v error -i clip.gif -frames 1 -pix_fmt pal8 1.png
    ffmpeg -v error -i clip.gif -frames 1 -pix_fmt rgb24 2.png
    ffmpeg -cuda -i %d.png -pix_fmt yuv420p -f null - 2>log
    expect_equal "$(grep -c 'Frames leave it' log)" 2
}

test_any_sws_flags_survive_a_change_of_size() {
    local output=(-bsf:v crc32=out.crc -f null -)
    must_run_in gpu -cuda -i changing.avi -sws_flags +lanczos+error_diffusion-bitexact "${output[@]}"
    must_run_in plain -cuda -i changing.avi -sws_flags lanczos "${output[@]}"
    must_run_in default -cuda -i changing.avi "${output[@]}"
    cmp gpu/out.crc plain/out.crc
    ! cmp -s gpu/out.crc default/out.crc || fail "the kernel was not changed"
}

test_premultiplied_padding() {
    ffmpeg -h filter=setparams 2>&1 | grep alpha_mode >/dev/null || skip "needs another build: no alpha modes"
    run_both -cuda -i logo.png -vf setparams=alpha_mode=premultiplied,pad=64:64:8:8:red@0.5 -f rawvideo out.raw
    expect_alike close
}

test_it_is_for_one_input() {
    run_both -cuda -i clip.mkv -i clip.mp4 -map 0 -vf hflip out1.mkv -map 1 -s 96x54 out2.mkv
    expect_alike exact
    expect_work hflip 1
}

test_message_says_where_frames_leave() {
    must_run_in gpu -v info -cuda -i clip.mkv -vf transpose,scale=48:-2,pad=64:96,unsharp@mine,hflip out.mkv
    expect_text gpu/log 'Filters on the GPU: transpose, scale, pad\. Frames leave it before [^ ]*mine'
}

test_null_output_gets_cuda_frames() {
    must_run_in gpu -cuda -i clip.mkv -vf scale=96:54 -f null -
    expect_text gpu/log 'Filters on the GPU: scale\. Frames stay there\.'
}

test_cuda_filters_get_cuda_frames() {
    must_run_in cpu -i webcam.avi -vf "$UPLOAD,convert_cuda=rgb24:96:54,hwdownload,format=rgb24" -frames 1 out.png
    must_run_in gpu -cuda -i webcam.avi -vf convert_cuda=rgb24:96:54 -frames 1 out.png
    expect_alike exact
    expect_work convert_cuda 1
}

test_with_noauto_conversion_filters() {
    run_both -noauto_conversion_filters -cuda -i clip.mkv -vf scale=96:54,format=yuv444p,hflip out.mkv
    expect_alike close
    expect_work 'scale, hflip' 1
}

# Two dithers of nearly the same picture are about 30 dB apart. So the pictures are compared before the
# palette, and the GIF must be what software makes of those from the GPU.
test_gif_in_full_colour() {
    local palette='split[a][b];[a]palettegen[p];[b][p]paletteuse'
    run_both -cuda -i clip.mkv -filter_complex "fps=2,scale=96:-1:flags=lanczos,split[raw],${palette}[gif]" \
        -map '[raw]' -f rawvideo out.raw -map '[gif]' out.gif
    expect_work scale 1
    diff <(describe_folder cpu) <(describe_folder gpu)
    at_least "$(worst_db out.raw)" $MIN_DB || fail "$(worst_db out.raw) dB"
    ffmpeg -v error -f rawvideo -pix_fmt bgra -s 96x54 -r 2 -i gpu/out.raw -vf "$palette" -y cpu/out.gif
    expect_equal "$(worst_db out.gif)" inf
}

test_mistakes_are_reported_as_in_software() {
    make_input clip.mkv
    expect_error 'Invalid too big or non positive size' ffmpeg -cuda -i clip.mkv -vf crop=200:200 -f null -
    expect_error 'Padded dimensions cannot be smaller' ffmpeg -cuda -i clip.mkv -vf pad=64:64 -f null -
}

check_main "$@"
