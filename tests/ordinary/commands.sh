# shellcheck shell=bash
# Commands of the kinds that people write. test-commands.sh runs each with and without its -cuda.
#
#     row NAME FILTERS LAUNCHES PICTURE ARGUMENT...
#
# FILTERS   those that run on the GPU, with a / between graphs
# LAUNCHES  for one frame, summed over graphs, and over plans where the geometry changes
# PICTURE   exact, or close: at least 38 dB in every frame
#
# inputs.sh makes the inputs. clip.mkv is 128x72 yuv420p, tagged BT.709.

clip=(-cuda -i clip.mkv)

# Nothing to convert
row transcode none 0 exact "${clip[@]}" out.mkv
row software_filter none 0 exact "${clip[@]}" -vf unsharp out.mkv
row same_size scale 0 exact "${clip[@]}" -vf scale=iw:ih out.mkv

# Resizing
row scale scale 1 close "${clip[@]}" -vf scale=96:54 out.mkv
row scale_keeps_aspect scale 1 close "${clip[@]}" -vf scale=-2:40 out.mkv
row scale_up scale 1 close "${clip[@]}" -vf 'scale=iw*2:ih*2' out.mkv
row scale_at_most scale 1 close "${clip[@]}" -vf "scale='min(100,iw)':-1" out.mkv
row scale_to_even scale 1 close -cuda -i odd.mkv -vf 'scale=trunc(iw/2)*2:trunc(ih/2)*2' out.mkv
row scale_to_odd scale 1 close "${clip[@]}" -vf scale=85:47 out.mkv
row scale_to_fit scale 1 close "${clip[@]}" \
    -vf scale=90:90:force_original_aspect_ratio=decrease:force_divisible_by=4 out.mkv
row scale_lanczos scale 1 close "${clip[@]}" -vf scale=80:44:flags=lanczos out.mkv
row scale_bilinear scale 1 close "${clip[@]}" -vf scale=80:44:flags=bilinear out.mkv
row scale_area scale 1 close "${clip[@]}" -vf scale=64:36:flags=area out.mkv
row scale_neighbor scale 1 close "${clip[@]}" -vf 'scale=iw*2:ih*2:flags=neighbor' out.mkv
row sws_flags scale 1 close "${clip[@]}" -sws_flags neighbor -s 256x144 out.mkv
row size_option scale 1 close "${clip[@]}" -s 64x48 out.mkv
row scale_twice 'scale, scale' 2 close "${clip[@]}" -vf scale=48:28,scale=128:72 out.mkv
row scale_untagged scale 1 close -cuda -i untagged.nut -vf scale=96:54 out.mkv
row scale_fields scale 1 close -cuda -i interlaced.mkv -vf scale=96:48:interl=1 out.mkv
row scale_interlaced_as_frames scale 1 close -cuda -i interlaced.mkv -vf scale=96:48 out.mkv
row anamorphic scale 1 close -cuda -i anamorphic.mkv -vf scale=96:72 out.mkv
row anamorphic_to_square scale 1 close -cuda -i anamorphic.mkv -vf 'scale=iw*sar:ih,setsar=1' out.mkv
row aspect_option scale 1 close "${clip[@]}" -s 72x48 -aspect 4:3 out.mkv

# Crop and pad
row crop crop 1 exact "${clip[@]}" -vf crop=64:40:10:6 out.mkv
row crop_square crop 1 exact "${clip[@]}" -vf crop=ih:ih out.mkv
row crop_rounds_to_chroma crop 1 exact "${clip[@]}" -vf crop=63:41:11:7 out.mkv
row crop_keeps_aspect crop 1 exact "${clip[@]}" -vf crop=64:64:keep_aspect=1 out.mkv
row crop_twice 'crop, crop' 1 exact "${clip[@]}" -vf crop=100:60:20:4,crop=40:30:6:10 out.mkv
row crop_pans crop 10 exact "${clip[@]}" -vf 'crop=64:40:n*6:t*10' out.mkv
row crop_then_scale 'crop, scale' 1 close "${clip[@]}" -vf crop=96:54:20:10,scale=64:36 out.mkv
row scale_then_crop 'scale, crop' 1 close "${clip[@]}" \
    -vf scale=48:48:force_original_aspect_ratio=increase,crop=48:48 out.mkv
row pad pad 1 exact "${clip[@]}" -vf pad=160:96:20:8 out.mkv
row pad_colour pad 1 exact "${clip[@]}" -vf pad=iw+16:ih+16:8:8:color=orange out.mkv
row pad_to_aspect pad 1 exact "${clip[@]}" -vf pad=aspect=4/3:x=-1:y=-1 out.mkv
row pad_full_range pad 1 exact -cuda -i full.mkv -vf pad=160:96:20:8:white out.y4m
row pad_transparent pad 1 exact -cuda -i logo.png -vf pad=64:64:8:16:black@0 out.png
row pad_to_even pad 1 exact -cuda -i odd-vp9.mkv -frames 1 -vf 'pad=ceil(iw/2)*2:ceil(ih/2)*2' out.mkv
row pad_after_odd_scale 'scale, pad' 2 close "${clip[@]}" -vf scale=96:55,pad=96:96:0:20:white out.mkv
row pad_later_after_odd_scale 'scale, pad' 1 close "${clip[@]}" -vf scale=96:55,setsar=1,pad=96:96:0:20:white out.mkv
row letterbox 'scale, pad' 1 close "${clip[@]}" \
    -vf 'scale=96:96:force_original_aspect_ratio=decrease,pad=96:96:(ow-iw)/2:(oh-ih)/2' out.mkv
row pad_then_scale 'pad, scale' 2 close "${clip[@]}" -vf pad=128:128:0:28:gray,scale=96:96 out.mkv

# Flips and turns
row hflip hflip 1 exact "${clip[@]}" -vf hflip out.mkv
row vflip vflip 1 exact "${clip[@]}" -vf vflip out.mkv
row both_flips 'hflip, vflip' 1 exact "${clip[@]}" -vf hflip,vflip out.mkv
row transpose_0 transpose 1 exact "${clip[@]}" -vf transpose=0 out.mkv
row transpose_1 transpose 1 exact "${clip[@]}" -vf transpose=clock out.mkv
row transpose_2 transpose 1 exact -cuda -i pq.mkv -vf transpose=2 out.mkv
row transpose_3 transpose 1 exact -cuda -i anamorphic.mkv -vf transpose=3 out.mkv
row transpose_twice 'transpose, transpose' 1 exact "${clip[@]}" -vf transpose=1,transpose=1 out.mkv
row transpose_passthrough transpose 0 exact "${clip[@]}" -vf transpose=1:passthrough=landscape out.mkv
row flip_crop_pad 'vflip, crop, pad, hflip' 1 exact "${clip[@]}" \
    -vf vflip,crop=80:40:6:4,pad=100:60:4:12,hflip out.mkv
row everything 'crop, transpose, scale, pad' 1 close "${clip[@]}" \
    -vf crop=100:60:8:4,transpose=1,scale=48:80,pad=64:96:10:6 out.mkv

# What the container asks for
row upright none 0 exact -cuda -i turned-0.mp4 out.mkv
row turned_90 transpose 1 exact -cuda -i turned-90.mp4 out.mkv
row turned_180 'hflip, vflip' 1 exact -cuda -i turned-180.mp4 out.mkv
row turned_270 transpose 1 exact -cuda -i turned-270.mp4 out.mkv
row mirrored hflip 1 exact -cuda -i mirrored-0.mp4 out.mkv
row mirrored_90 transpose 1 exact -cuda -i mirrored-90.mp4 out.mkv
row mirrored_180 vflip 1 exact -cuda -i mirrored-180.mp4 out.mkv
row mirrored_270 transpose 1 exact -cuda -i mirrored-270.mp4 out.mkv
row turned_30 none 0 exact -cuda -i turned-30.mp4 out.mkv
row phone_to_png 'transpose, scale' 1 close -cuda -i turned-270.mp4 -vf scale=-2:96 -frames 1 out.png
row noautorotate scale 1 close -cuda -noautorotate -i turned-90.mp4 -vf scale=96:54 -q 1 out.mp4
row display_rotation transpose 1 exact -cuda -display_rotation 90 -i clip.mkv out.mkv
row container_crop crop 1 exact -cuda -i cropped-clip.mkv out.mkv
row container_crop_scaled 'crop, scale' 1 close -cuda -i cropped-clip.mkv -vf scale=-2:36 out.mkv
row container_crop_turned 'crop, transpose' 1 exact -cuda -i cropped-turned-90.mkv out.mkv
row container_crop_off none 0 exact -cuda -apply_cropping 0 -i cropped-clip.mkv out.mkv

# Formats and colour
row pix_fmt_nv12 scale 1 exact "${clip[@]}" -f rawvideo -pix_fmt nv12 out.raw
row pix_fmt_444 scale 1 close "${clip[@]}" -pix_fmt yuv444p out.mkv
row format_gray scale 1 close "${clip[@]}" -vf format=gray out.mkv
row format_list scale 1 close "${clip[@]}" -vf 'format=gray|yuv422p|bgr0' out.mkv
row noformat scale 1 close "${clip[@]}" -vf noformat=yuv420p out.mkv
row through_gray 'scale, scale' 2 close "${clip[@]}" -vf format=gray,format=yuv420p out.mkv
row through_rgb 'scale, scale' 2 close "${clip[@]}" -vf format=rgb24,scale=96:54 -frames 1 out.png
row to_10_bit scale 1 close "${clip[@]}" -pix_fmt yuv420p10le out.mkv
row from_10_bit scale 1 close -cuda -i studio.mkv -vf scale=96:54 -pix_fmt yuv420p out.mkv
row hdr_stays_hdr scale 1 close -cuda -i pq.mkv -vf scale=96:54 out.mkv
row hdr_is_not_tone_mapped scale 1 close -cuda -i pq.mkv -pix_fmt yuv420p out.mkv
row hdr_to_png scale 1 close -cuda -i pq.mkv -frames 1 out.png
row color_range scale 1 close "${clip[@]}" -color_range pc out.y4m
row colorspace scale 1 close "${clip[@]}" -colorspace bt470bg out.mkv
row scale_range scale 1 close -cuda -i full.mkv -vf scale=out_range=tv out.mkv
row scale_matrix scale 1 close -cuda -i untagged.nut -vf scale=in_color_matrix=bt601:out_color_matrix=bt709 out.mkv
row retag_then_convert scale 1 close -cuda -i untagged.nut -vf setparams=colorspace=bt709 -frames 1 out.png
row webcam scale 1 close -cuda -i webcam.avi -pix_fmt yuv420p out.mkv
row webcam_to_mpeg4 scale 1 close -cuda -i webcam.avi -c:v mpeg4 -q 1 out.mov
row yuyv scale 1 close -cuda -i yuyv.nut -vf format=yuv420p out.mkv
row nv12 scale 1 exact -cuda -i nv12.nut out.mkv
row screen scale 1 close -cuda -i screen.mkv -pix_fmt yuv420p out.mkv
row screen_to_709 scale 1 close -cuda -i screen.mkv -vf scale=96:54:out_color_matrix=bt709,format=yuv420p out.mkv
row gray_to_yuv scale 1 close -cuda -i gray.mkv -pix_fmt yuv420p out.mkv
row alpha_kept scale 1 close -cuda -i alpha.mkv -vf scale=96:54 out.mkv
row alpha_to_png scale 1 close -cuda -i alpha.mkv -frames 1 out.png
row alpha_dropped scale 1 close -cuda -i logo.png -pix_fmt yuv420p out.mkv

# LUTs, Bayer and XYZ
graded='scale, lut3d, scale'
row lut3d_on_rgb lut3d 1 close -cuda -i photo.png -vf lut3d=look.cube out.png
row lut3d_on_yuv "$graded" 1 close "${clip[@]}" -vf lut3d=look.cube -pix_fmt yuv420p out.mkv
row lut3d_on_10_bit "$graded" 1 close -cuda -i studio.mkv -vf lut3d=look.cube,format=yuv422p10le out.mkv
row lut3d_on_floats 'scale, lut3d' 1 close -cuda -i deep.png -vf format=gbrpf32le,lut3d=look.cube -f rawvideo out.raw
row lut3d_keeps_alpha lut3d 1 close -cuda -i logo.png -vf lut3d=look.cube out.png
row lut3d_after_scale "$graded" 1 close "${clip[@]}" -vf scale=96:54,lut3d=look.cube,format=yuv420p out.mkv
row lut3d_before_scale 'lut3d, scale' 2 close -cuda -i photo.png -vf lut3d=look.cube,scale=96:54 out.png
row lut3d_after_pad 'pad, lut3d' 2 close -cuda -i photo.png -vf pad=160:96:8:8:gray,lut3d=look.cube out.png
row lut3d_before_pad 'lut3d, hflip, pad' 1 close -cuda -i photo.png -vf lut3d=look.cube,hflip,pad=160:96:8:8:gray out.png
row lut3d_twice 'scale, lut3d, lut3d' 2 close -cuda -i deep.png -vf lut3d=look.cube,lut3d=look.cube out.png
row lut3d_for_a_while lut3d 1 close -cuda -i screen.mkv -vf "lut3d=look.cube:enable='between(n,2,5)'" out.mkv
row lut3d_trilinear none 0 exact -cuda -i photo.png -vf lut3d=look.cube:interp=trilinear out.png
row lut3d_with_commands none 0 exact -cuda -i screen.mkv -vf "sendcmd='1 lut3d interp nearest',lut3d=look.cube" out.mkv
row lut3d_back_to_gray "$graded, scale" 2 close -cuda -i gray.mkv -vf lut3d=look.cube,format=gray -pix_fmt rgb24 -frames 1 out.png
row lut3d_then_subsampled "$graded, scale" 2 close "${clip[@]}" -vf lut3d=look.cube,format=yuv420p,format=yuv444p out.mkv
row lut3d_beyond_white 'scale, lut3d, lut3d, scale' 2 close -cuda -i deep.png -vf format=gbrpf32le,lut3d=stretch.cube,lut3d=squeeze.cube,format=rgb24 out.png
row lut3d_clipped_for_yuv "$graded" 1 close -cuda -i deep.png -vf format=gbrpf32le,lut3d=stretch.cube,format=yuv444p out.mkv
row lut1d lut1d 1 close -cuda -i photo.png -vf lut1d=curves.cube out.png
# swscale repeats sites at the edges of each thread's slice, so its picture depends on the machine.
bayer=(-cuda -filter_threads 1 -f rawvideo -s 128x72 -pixel_format bayer_grbg8 -i grbg8.raw)
row bayer_to_png scale 1 close "${bayer[@]}" -frames 1 out.png
row bayer_to_video scale 2 close "${bayer[@]}" -pix_fmt yuv420p out.mkv
row bayer_resized scale 2 close "${bayer[@]}" -vf scale=96:54 -frames 1 out.png
row bayer_16_bit scale 1 close -cuda -filter_threads 1 -f rawvideo -s 128x72 -pixel_format bayer_grbg16le -i grbg16.raw -frames 1 out.png
row bayer_is_cropped_as_it_is none 0 exact "${bayer[@]}" -vf crop=64:40:3:1 -f rawvideo out.raw
row xyz_in none 0 exact -cuda -i cinema.nut -pix_fmt yuv420p out.mkv
row xyz_out none 0 exact "${clip[@]}" -pix_fmt xyz12le -f rawvideo out.raw

# Pictures and raw video
row png scale 1 close "${clip[@]}" -frames 3 out%d.png
row bmp scale 1 close -cuda -i untagged.nut -frames 1 out.bmp
row jpeg scale 1 close "${clip[@]}" -ss 1 -frames 1 -q 1 out.jpg
row photo_to_png scale 1 close -cuda -i photo.jpg out.png
row photo_resized scale 1 close -cuda -i photo.jpg -vf scale=96:-1 -q 1 out.jpg
row png_resized scale 1 close -cuda -i photo.png -vf scale=80:-1 out.png
row png_with_alpha_resized scale 1 close -cuda -i logo.png -vf scale=96:-1 out.png
row png_16_bit 'scale' 1 close -cuda -i deep.png -vf scale=96:-1 out.png
row still_to_video scale 1 close -cuda -loop 1 -i photo.png -t 0.2 -pix_fmt yuv420p out.mkv
row raw_rgb scale 1 close "${clip[@]}" -f rawvideo -pix_fmt rgb24 out.raw
row raw_for_a_model scale 1 close "${clip[@]}" -s 64x64 -f rawvideo -pix_fmt bgr24 out.raw
row raw_as_it_is none 0 exact "${clip[@]}" -f rawvideo out.raw
row raw_input scale 1 close -cuda -f rawvideo -s 128x72 -i clip.yuv -vf scale=96:54 out.mkv
row y4m scale 1 close -cuda -i clip.y4m -vf scale=96:54 out.y4m
row y4m_with_a_bsf none 0 exact "${clip[@]}" -bsf:v setts=pts=PTS out.y4m
row y4m_as_it_is none 0 exact "${clip[@]}" out.y4m

# Thumbnails and GIF
row thumbnail_every_second scale 1 close "${clip[@]}" -vf fps=1,scale=96:-1 -q 1 out%d.jpg
row thumbnail_filter none 0 exact "${clip[@]}" -vf thumbnail=5,scale=64:36 -frames 1 out.png
row contact_sheet scale 1 close "${clip[@]}" -vf "select='not(mod(n,3))',scale=64:-1,tile=2x2" -frames 1 out.png
# The least change to a picture of more than 256 colours gives another palette and another dither, so
# these either change no sample or have few colours. test-flag.sh has the general case.
palette='split[a][b];[a]palettegen[p];[b][p]paletteuse'
row gif_cropped 'crop, scale, scale' 2 exact -cuda -i screen.mkv -vf "fps=2,crop=96:54,$palette" out.gif
row gif_resized scale 1 close -cuda -i gray.mkv -vf "fps=2,scale=64:-1:flags=lanczos,$palette" out.gif
row gif_to_video scale 1 close -cuda -i clip.gif -pix_fmt yuv420p out.mkv

# Time
row seek_input scale 1 close -cuda -ss 0.6 -t 0.8 -i clip.mkv -vf scale=96:54 out.mkv
row seek_output scale 1 close "${clip[@]}" -ss 0.6 -t 0.8 -vf scale=96:54 out.mkv
row rate_option scale 1 close "${clip[@]}" -r 8 -s 96x54 out.mkv
row fps_between 'crop, scale' 1 close "${clip[@]}" -vf crop=96:54,fps=3,scale=64:36 out.mkv
row speed_up hflip 1 exact "${clip[@]}" -vf trim=0.4:1.6,setpts=PTS/2,hflip out.mkv
row reverse scale 1 close "${clip[@]}" -vf scale=96:54,reverse out.mkv
row stream_loop scale 1 close -cuda -stream_loop 1 -i clip.mp4 -vf scale=96:54 out.mkv

# Changes in mid-stream
row size_changes 'none/scale' 1 close -cuda -i changing.avi out.mkv
row size_changes_scaled 'scale/scale, scale' 3 close -cuda -i changing.avi -vf scale=-2:48 out.mkv
row size_changes_same_graph scale 2 close -cuda -reinit_filter 0 -i changing.avi -vf scale=96:54 out.mkv
row command_to_crop crop 2 exact "${clip[@]}" -vf "sendcmd=c='1 crop x 40',crop=64:40:0:0" out.mkv
row command_to_named_crop 'crop, crop' 2 exact "${clip[@]}" \
    -vf "sendcmd=c='1 crop@b y 12',crop@a=100:60:0:0,crop@b=64:40:0:0" out.mkv
# Without eval=frame, the second scale of FFmpeg 7.1 misses the change of size in software.
row command_to_scale 'scale, scale' 4 close "${clip[@]}" \
    -vf "sendcmd=c='1 scale@a w 48',scale@a=96:54,scale=64+0*n:36:eval=frame" out.mkv
row timeline hflip 1 exact "${clip[@]}" -vf "hflip=enable='between(t,0.5,1.1)'" out.mkv
row zoom 'scale, crop' 4 close "${clip[@]}" -vf "trim=end_frame=4,scale=128+16*n:-2:eval=frame,crop=128:72:0:0" out.mkv

# Several inputs and outputs
row overlay_logo 'scale' 1 close "${clip[@]}" -i logo.png -filter_complex '[0]scale=96:54[a];[a][1]overlay=8:8' out.mkv
row picture_in_picture scale 1 close "${clip[@]}" -cuda -i clip.mp4 \
    -filter_complex '[1]scale=48:-2[b];[0][b]overlay=W-w-4:4' out.mkv
row split_and_stack hflip 1 exact "${clip[@]}" -vf 'split[a][b];[b]hflip[c];[a][c]hstack' out.mkv
row stack_two_inputs 'scale, scale' 2 close "${clip[@]}" -cuda -i clip.mp4 \
    -filter_complex '[0]scale=96:-2[a];[1]scale=96:40[b];[a][b]vstack' out.mkv
row concat scale 1 close "${clip[@]}" -cuda -i odd.mkv \
    -filter_complex '[1]scale=128:72,setsar=1[b];[0][b]concat' out.mkv
row concat_with_software vflip 1 exact "${clip[@]}" -i clip.mp4 -filter_complex '[0]vflip[a];[a][1]concat' out.mkv
row ladder 'scale, scale' 2 close "${clip[@]}" -filter_complex 'split=3[a][b][c];[a]scale=96:54[x];[b]scale=64:36[y]' \
    -map '[x]' out1.mkv -map '[y]' out2.mkv -map '[c]' out3.mkv
row video_and_poster 'scale/scale' 2 close "${clip[@]}" -s 96x54 out.mkv -frames 1 out.png
row audio_copied scale 1 close -cuda -i sound.mkv -vf scale=96:54 -c:a copy out.mkv
row audio_encoded crop 1 exact -cuda -i sound.mkv -vf crop=64:40 -ar 16000 -c:a pcm_s16le out.mkv
row stream_copy '' 0 exact -cuda -i clip.mp4 -c copy out.mp4

# With software filters
row showinfo scale 1 close "${clip[@]}" -vf scale=96:54,showinfo out.mkv
row fade scale 1 close "${clip[@]}" -vf scale=96:54,fade=in:0:5 out.mkv
row box_between crop 1 close "${clip[@]}" -vf crop=96:54,drawbox=8:8:30:20:red,scale=64:36 out.mkv
row deinterlace_first none 0 exact -cuda -i interlaced.mkv -vf yadif,scale=96:54 out.mkv

# What the GPU cannot honour is left to swscale, so the picture is exact.
row cpu_param0 none 0 exact "${clip[@]}" -vf scale=96:54:param0=0.3 out.mkv
row cpu_chroma_position none 0 exact "${clip[@]}" -vf scale=96:54:in_v_chr_pos=0 out.mkv
row cpu_dither none 0 exact -cuda -i studio.mkv -vf scale=sws_dither=a_dither,format=yuv420p out.mkv
row cpu_error_diffusion none 0 exact "${clip[@]}" -vf scale=flags=error_diffusion -frames 1 out.png
row cpu_gamma none 0 exact -cuda -i photo.png -vf scale=96:54:gamma=1 out.png
row cpu_alphablend none 0 exact -cuda -i logo.png -vf scale=alphablend=checkerboard,format=rgb24 out.png
row cpu_reference none 0 exact "${clip[@]}" -i logo.png -filter_complex '[0][1]scale=rw:rh' -frames 1 out.mkv
row cpu_few_bits none 0 exact "${clip[@]}" -f rawvideo -pix_fmt rgb565le out.raw
row cpu_float_gray none 0 exact "${clip[@]}" -f rawvideo -pix_fmt grayf32le out.raw
row cpu_ycgco_padding none 0 exact "${clip[@]}" -vf setparams=colorspace=ycgco,pad=160:96:8:8:red out.mkv
row cpu_bitstream none 0 exact "${clip[@]}" -frames 1 -pix_fmt monob out.png
row cpu_gif_without_palette none 0 exact "${clip[@]}" -vf scale=64:-1 out.gif
row cpu_after_gpu 'crop, hflip' 1 exact "${clip[@]}" -vf crop=96:54,hflip,scale=64:36:param0=0.3 out.mkv

# Codecs that NVDEC decodes. The stand-in has none, so there they test the fallback.
row h264 scale 1 close -cuda -i h264.mp4 -frames 3 -vf scale=-2:180 out.mkv
row h264_flipped 'crop, vflip' 1 exact -cuda -i h264.mp4 -frames 3 -vf crop=320:180,vflip out.mkv
row hevc_hdr10 scale 1 close -cuda -i hdr10.mkv -frames 2 -vf scale=-2:180 out.mkv
# NVDEC would give 4:2:0 for this, so it must be left to software.
row jpeg_444 crop 1 exact -cuda -i sharp.jpg -vf crop=96:54 -c:v rawvideo out.nut
row vp9_odd scale 1 close -cuda -i odd-vp9.mkv -frames 1 out.png
