#!/bin/bash
# Lists and LUTs under the names that Windows gives files. The tests are listed only under wine.
# shellcheck source=tests/ordinary/compare.sh
source "$TESTS_ROOT/ordinary/compare.sh"

# No code page has all of these letters.
FOLDER='Café фильм 映画'

# Sets $path to FOLDER, as Z:\tmp\...
make_folder() {
    mkdir "$FOLDER"
    path=$(wine winepath -w "$PWD/$FOLDER" | tr -d '\r')
    [[ $path == [A-Z]:\\* ]] || fail "no drive letter in $path"
}

# spellings NAME: a file of FOLDER as an option's value, in each way that docs/windows.md shows.
spellings() {
    local forward=${path//\\//} doubled=${path//\\/\\\\}
    printf '%s\n' "'${forward/:/\\:}/$1'" "'${doubled/:/\\:}\\\\$1'" "$FOLDER/$1"
}

copy() {
    ffmpeg -v warning -i sound.mkv -map 0 -c copy -bsf "crc32=$1" -f null -
}

if is_under_wine; then
    test_lists() {
        local name
        make_folder
        make_input sound.mkv
        TEST_BIN=$LINUX_BIN copy linux.crc
        spellings ü.crc | while read -r name; do
            copy "file=$name"
            cmp linux.crc "$FOLDER/ü.crc"
            copy "verify=$name"
            expect_error 'exists. Use verify=' copy "file=$name"
            copy "file=$name:overwrite=1:algo=crc32c"
            expect_text "$FOLDER/ü.crc" '^#algorithm: crc32c$'
            expect_equal "$(ls "$FOLDER")" ü.crc
            rm "$FOLDER/ü.crc"
        done
    }

    test_a_list_is_known_under_any_name() {
        make_folder
        make_input sound.mkv
        copy "$FOLDER/ü.crc"
        expect_error 'a list to verify against' copy "file=$FOLDER/Ü.CRC:overwrite=1:verify=$(spellings ü.crc | head -n 1)"
    }

    test_a_refused_run_leaves_no_list() {
        make_folder
        make_input sound.mkv
        STANDIN_DEVICES=0 expect_error 'needs an NVIDIA GPU' copy "$FOLDER/ü.crc"
        expect_equal "$(ls "$FOLDER")" ''
    }

    # The first run waits for the rest of its input, which never comes.
    test_another_process_is_refused() {
        make_input sound.mkv
        ffmpeg -v error -i sound.mkv -c copy -f nut pipe: | {
            cat
            until [ -f finished ]; do sleep 0.1; done
        } | ffmpeg -v error -probesize 32 -i pipe: -c copy -bsf:v crc32=list -f null - &
        trap 'touch finished; wait' EXIT
        until grep -qs '^#algorithm' list; do sleep 0.1; done
        expect_error 'Another process is writing' copy list:overwrite=1
    }

    test_standard_output_and_nul() {
        make_input sound.mkv
        copy - | cmp - <(TEST_BIN=$LINUX_BIN copy -)
        copy - >redirected
        expect_text redirected '^#end: complete$'
        copy NUL
    }

    test_luts() {
        local name filter
        make_folder
        make_inputs -i photo.png -vf look.cube
        sed 's/$/\r/' look.cube >"$FOLDER/ü.cube"
        for filter in convert_cuda=lut lut3d=file; do
            TEST_BIN=$LINUX_BIN ffmpeg -v error -y -cuda -i photo.png -vf $filter=look.cube -f rawvideo linux.raw
            spellings ü.cube | while read -r name; do
                ffmpeg -nostdin -y -cuda -i photo.png -vf "$filter=$name" -f rawvideo windows.raw 2>log
                [ $filter != lut3d=file ] || expect_text log 'Filters on the GPU: lut3d'
                cmp linux.raw windows.raw
            done
        done
    }
fi

check_main "$@"
