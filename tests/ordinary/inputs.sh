# shellcheck shell=bash
# The inputs of the tests in this folder, made on demand by the ffmpeg under test.
# shellcheck source=tests/convert/common.sh
source "$TESTS_ROOT/convert/common.sh"

# scene [SIZE]: a lavfi source of 10 frames at 5 fps. Nothing in it is symmetric, and luma has detail,
# so that a wrong flip or a shift shows. Colour is smooth, as in camera footage, since swscale repeats
# chroma samples where the GPU interpolates them.
scene() {
    local luma='112+X/6+24*sin(X/7+Y/13+N/3)+22*sin(X*X/400+Y/2.3)+14*sin(X/2-Y*Y/300)'
    local cb='122+30*sin(X/29+Y/37+N/7)' cr='136+36*cos(Y/27-X/41+1)'
    echo "nullsrc=s=${1:-128x72}:r=5:d=2,format=yuva444p,geq=lum=$luma:cb=$cb:cr=$cr:a=130+100*sin(X/15-Y/9)"
}

# film FILE FILTERS FLAG...
film() {
    ffmpeg -v error -f lavfi -i "$(scene)" -vf "$2" "${@:3}" "$1"
}

# tags MATRIX PRIMARIES TRANSFER [RANGE]
tags() {
    echo "setparams=colorspace=$1:color_primaries=$2:color_trc=$3:range=${4:-tv}"
}

# turned NAME-DEGREES.mp4 FLAG...: a stream with a display matrix.
turned() {
    local degrees=${1#*-}
    make_input clip.mp4
    ffmpeg -v error -display_rotation "${degrees%.*}" "${@:2}" -i clip.mp4 -c copy "$1"
}

# cropped FILE SOURCE: a copy in Matroska, which hides 20 columns on the left, 12 on the right and 24
# rows at the top. No option writes that, so it overwrites the three elements of a display aspect.
cropped() {
    local at
    make_input "$2"
    ffmpeg -v fatal -i "$2" -c copy -aspect 3:1 -write_crc32 0 "$1"
    at=$(LC_ALL=C grep -obUaP '\x54\xB0\x81\x03\x54\xBA\x81\x01\x54\xB2' "$1" | cut -d : -f 1)
    printf '\x54\xCC\x81\x14\x54\xDD\x81\x0C\x54\xBB\x81\x18' | dd of="$1" bs=1 seek="$at" conv=notrunc status=none
}

# Four frames of 128x72, then four of 64x96.
make_changing() {
    local size
    for size in 128x72 64x96; do
        ffmpeg -v error -f lavfi -i "$(scene $size)" -frames 4 -pix_fmt yuv420p -c:v mpeg4 -q 2 $size.avi
        echo "file $size.avi"
    done >parts.txt
    ffmpeg -v error -f concat -i parts.txt -c copy "$1"
}

# A warm, contrasty look that leaves 0..1: a cube of 5 points, or in curves.cube the same for grey.
make_look() {
    local is_cube=1
    [ "$1" != curves.cube ] || is_cube=0
    awk -v is_cube=$is_cube 'BEGIN {
        print is_cube ? "LUT_3D_SIZE 5" : "LUT_1D_SIZE 5"
        for (i = 0; i < (is_cube ? 125 : 5); i++) {
            r = i % 5 / 4; g = is_cube ? int(i / 5) % 5 / 4 : r; b = is_cube ? int(i / 25) / 4 : r
            print 1.3 * r * r * (3 - 2 * r) - 0.1 * g, 0.8 * g + 0.2 * r * b, 0.9 * b * b + 0.1 * r - 0.05
        }
    }' >"$1"
}

# make_ramp FILE LOW HIGH END: a cube that takes 0 to LOW, and END to HIGH.
make_ramp() {
    local green blue
    printf '%s\n' 'LUT_3D_SIZE 2' "DOMAIN_MAX $4 $4 $4" >"$1"
    for blue in "$2" "$3"; do
        for green in "$2" "$3"; do
            printf '%s\n' {"$2","$3"}" $green $blue" >>"$1"
        done
    done
}

# mosaic FILE FORMAT: the pattern is GRBG.
mosaic() {
    ffmpeg -v error -f lavfi -i "$(scene)" -frames 2 -f rawvideo -pix_fmt "$2" "$1" -vf \
        'scale=32:18,scale=128:72,format=gbrp,geq=g=if(eq(mod(X\,2)\,mod(Y\,2))\,g(X\,Y)\,if(mod(Y\,2)\,b(X\,Y)\,r(X\,Y))),extractplanes=g'
}

# make_input NAME: puts that file here, unless it is.
make_input() {
    local hd source
    [ ! -e "$1" ] || return 0
    hd=format=yuv420p,$(tags bt709 bt709 bt709)

    case $1 in
    clip.mkv) film "$1" "$hd:chroma_location=left" -c:v ffv1 ;;
    clip.mp4) film "$1" "$hd" -c:v mpeg4 -q 2 ;;
    clip.y4m | clip.yuv) film "$1" format=yuv420p ;;
    untagged.nut) film "$1" format=yuv420p -c:v rawvideo ;;
    nv12.nut) film "$1" format=nv12 -c:v rawvideo ;;
    yuyv.nut) film "$1" format=yuyv422 -c:v rawvideo ;;
    gray.mkv) film "$1" format=gray -c:v ffv1 ;;
    alpha.mkv) film "$1" format=yuva420p -c:v ffv1 ;;
    odd.mkv) film "$1" "crop=125:71,$hd" -c:v ffv1 ;;
    full.mkv) film "$1" "format=yuv420p,$(tags bt709 bt709 bt709 pc)" -c:v rawvideo ;;
    pq.mkv) film "$1" "format=yuv420p10le,$(tags bt2020nc bt2020 smpte2084):chroma_location=topleft" -c:v ffv1 ;;
    studio.mkv) film "$1" "format=yuv422p10le,$(tags bt709 bt709 bt709)" -c:v ffv1 ;;
    anamorphic.mkv) film "$1" "format=yuv420p,setsar=4/3,$(tags bt470bg bt470bg bt709)" -c:v ffv1 ;;
    interlaced.mkv) film "$1" "$hd,setparams=field_mode=tff" -c:v ffv1 ;;
    webcam.avi) film "$1" format=yuvj422p -c:v mjpeg -q 2 ;;
    screen.mkv) film "$1" format=bgr0 -c:v ffv1 ;;
    photo.jpg) film "$1" format=yuvj420p -frames 1 -q 2 ;;
    sharp.jpg) film "$1" format=yuvj444p -frames 1 -q 2 ;;
    photo.png) film "$1" format=rgb24 -frames 1 ;;
    deep.png) film "$1" format=rgb48be -frames 1 ;;
    logo.png) film "$1" crop=48:32,format=rgba -frames 1 ;;
    clip.gif) film "$1" 'split[a][b];[a]format=rgb24,palettegen[p];[b]format=rgb24[c];[c][p]paletteuse=dither=none' ;;
    sound.mkv)
        make_input clip.mkv
        ffmpeg -v error -i clip.mkv -f lavfi -i sine=d=2:r=8000 -c:v copy -c:a flac "$1"
        ;;
    turned-*.mp4) turned "$1" ;;
    mirrored-*.mp4) turned "$1" -display_hflip ;;
    cropped-*.mkv)
        source=${1#*-}
        cropped "$1" "${source%.*}.mp4"
        ;;
    look.cube | curves.cube) make_look "$1" ;;
    stretch.cube) make_ramp "$1" -0.5 1.5 1 ;;
    squeeze.cube) make_ramp "$1" 0 1 2 ;;
    grbg8.raw) mosaic "$1" gray ;;
    grbg16.raw) mosaic "$1" gray16le ;;
    cinema.nut) film "$1" format=xyz12le -frames 2 -c:v rawvideo ;;
    changing.avi) make_changing "$1" ;;
    h264.mp4 | hdr10.mkv | odd-vp9.mkv | changing.h264) get_clip "$1" ;;
    *) fail "no such input: $1" ;;
    esac
}

# make_inputs ARGUMENT...: those that a command names, apart from lavfi's.
make_inputs() {
    local cube
    while [ $# -gt 1 ]; do
        if [ "$1" = -i ] && [[ $2 != *=* ]]; then
            make_input "$2"
        elif [[ $2 == *.cube* ]]; then
            for cube in ${2//[^a-z.]/ }; do
                [[ $cube != *.cube ]] || make_input "$cube"
            done
        fi
        shift
    done
}
