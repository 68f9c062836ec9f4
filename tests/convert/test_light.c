/*
 * This file is part of FFmpeg.
 *
 * FFmpeg is free software; you can redistribute it and/or
 * modify it under the terms of the GNU Lesser General Public
 * License as published by the Free Software Foundation; either
 * version 2.1 of the License, or (at your option) any later version.
 *
 * FFmpeg is distributed in the hope that it will be useful,
 * but WITHOUT ANY WARRANTY; without even the implied warranty of
 * MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the GNU
 * Lesser General Public License for more details.
 *
 * You should have received a copy of the GNU Lesser General Public
 * License along with FFmpeg; if not, write to the Free Software
 * Foundation, Inc., 51 Franklin Street, Fifth Floor, Boston, MA 02110-1301 USA
 */

/**
 * @file
 * Transfers, primaries, tone curves and the non-linear matrices against the reference.
 */

#include "harness.h"

#define SHARDS 4
#define CASES  48

static const char *const transfers[] = {
    "bt709",   "bt470m",    "bt470bg",   "smpte170m", "smpte240m", "linear",       "iec61966-2-4",
    "bt1361e", "bt2020-10", "bt2020-12", "smpte2084", "smpte428",  "arib-std-b67", "iec61966-2-1",
};
static const char *const transfer_synonyms[] = {
    "pq", "hlg", "srgb", "xvycc", "gamma22", "gamma28"
};
static const char *const primaries[] = {
    "bt709",  "bt470m",   "bt470bg",  "smpte170m", "smpte240m", "film",
    "bt2020", "smpte428", "smpte431", "smpte432",  "ebu3213",
};

/** Noise over all codes, and noise near black, where the curves are steepest. */
static void check_bright_and_dark(const char *description, const char *options)
{
    check_case(description, TEXT("%s:dither=none", options));
    check_case(TEXT("%s level=0.03", description), TEXT("%s:dither=none", options));
}

TEST_SHARDS(every_transfer, SHARDS)
{
    for (int i = shard; i < COUNT(transfers); i += SHARDS) {
        check_bright_and_dark(TEXT("yuv444p12le 131x17 transfer=%s", transfers[i]),
                              "gbrp10le:out_transfer=iec61966-2-1:tonemap=none");
        check_bright_and_dark("gbrpf32le 131x17 transfer=linear",
                              TEXT("yuv444p10le:out_transfer=%s", transfers[i]));
    }
}

TEST(every_set_of_primaries)
{
    for (int i = 0; i < COUNT(primaries); i++) {
        check_bright_and_dark(TEXT("gbrp12le 131x17 primaries=%s", primaries[i]),
                              "gbrp10le:out_primaries=bt709");
        check_bright_and_dark("gbrp12le 131x17 primaries=bt2020",
                              TEXT("gbrp10le:out_primaries=%s", primaries[i]));
    }
}

TEST_SHARDS(tone_curves, COUNT(curve_names))
{
    const char *options = TEXT(TO_SDR ":tonemap=%s", curve_names[shard]);

    check_bright_and_dark("p010le 150x38 " HDR10, TEXT("nv12:%s", options));
    check_bright_and_dark("p010le 150x38 " HLG, TEXT("x2rgb10le:%s", options));
    for (int peak = 100; peak <= 10000; peak *= 10)
        check_case("p010le 150x38 " HDR10, TEXT("p010le:%s:peak=%d:dither=none", options, peak));
    check_case("gbrpf32le 67x9 transfer=linear level=8", TEXT("gbrp10le:%s:dither=none", options));
}

TEST(tone_mapping_makes_black_of_no_luminance)
{
    AVFrame *frame =
        convert(picture("gbrp10le 8x2 flat=500,0,300 primaries=smpte428 transfer=smpte2084"),
                "rgb24:out_transfer=srgb:dither=none:tonemap=bt2390");

    check_flat(frame, "0,0,0", 0);
    av_frame_free(&frame);
}

TEST(hdr_to_hdr_and_linear)
{
    check_bright_and_dark("p010le 150x18 " HDR10, "p010le:out_transfer=arib-std-b67");
    check_bright_and_dark("p010le 150x18 " HLG, "p010le:out_transfer=smpte2084");
    check_bright_and_dark("nv12 150x18 matrix=bt709",
                          "p010le:out_transfer=smpte2084:out_primaries=bt2020");
    check_bright_and_dark("nv12 150x18 matrix=bt709",
                          "p010le:out_transfer=arib-std-b67:out_primaries=bt2020");
    check_bright_and_dark("p010le 150x18 " HDR10,
                          "gbrpf32le:out_transfer=linear:out_primaries=bt709");
    check_bright_and_dark("p010le 150x18 " HLG, "rgbaf16le:out_transfer=linear:tonemap=hable");
    check_case("rgbaf16le 150x18 transfer=linear level=40", "p010le:out_transfer=smpte2084");
}

TEST(peak_from_side_data)
{
    static const char *const peaks[] = {
        "",
        "cll=400",
        "mastering=4000",
        "cll=400 mastering=4000",
        "cll=0 mastering=600",
        "cll=65535 mastering=600",
        "cll=2 mastering=10000000",
    };
    Conversion conversion = start("p010le 40x8 " HDR10, "p010le:dither=none:" TO_SDR);

    for (int i = 0; i < COUNT(peaks); i++) {
        set_current_case(peaks[i], "");
        feed(&conversion, TEXT("p010le 40x8 " HDR10 " %s", peaks[i]));
        check_result(&conversion, "p010le:dither=none:" TO_SDR);
    }
    finish(&conversion);
    check_case("p010le 40x8 " HDR10 " cll=400", "p010le:dither=none:peak=2000:" TO_SDR);
}

TEST(constant_luminance)
{
    const char *in = "yuv422p10le 131x9 matrix=bt2020c primaries=bt2020 transfer=bt2020-10";

    check_bright_and_dark(in, "gbrp12le");
    check_bright_and_dark(in, "nv12:out_primaries=bt709");
    check_bright_and_dark(in, "p010le");
    check_bright_and_dark("gbrp12le 131x9 primaries=bt2020", "p010le:out_color_matrix=bt2020c");
}

TEST_SHARDS(ictcp, 2)
{
    const char *tags = TEXT("primaries=bt2020 transfer=%s", shard ? "arib-std-b67" : "smpte2084");
    const char *in   = TEXT("yuv420p12le 131x9 matrix=ictcp %s", tags);

    check_bright_and_dark(in, "p010le:out_color_matrix=bt2020nc");
    check_bright_and_dark(in, "nv12:" TO_SDR);
    check_bright_and_dark(in, "yuv444p10le");
    check_bright_and_dark(TEXT("gbrp12le 131x9 %s", tags),
                          "p010le:out_color_matrix=ictcp:align_w=16:pad_color=teal");
}

static const char *random_transfer_option(Random *random)
{
    return one_in(random, 3) ? PICK(random, transfer_synonyms) : PICK(random, transfers);
}

TEST_SHARDS(random_light, SHARDS)
{
    for (int n = shard; n < CASES; n += SHARDS) {
        Case c = case_of_random_formats("light", n);

        append(c.picture, " transfer=%s",
               one_in(&c.random, 3) ? "smpte2084" : PICK(&c.random, transfers));
        append(c.picture, " primaries=%s", PICK(&c.random, primaries));
        if (one_in(&c.random, 4))
            append(c.options, ":in_transfer=%s", random_transfer_option(&c.random));
        append(c.options, ":out_transfer=%s", random_transfer_option(&c.random));
        append(c.options, ":out_primaries=%s", PICK(&c.random, primaries));
        if (one_in(&c.random, 2))
            append(c.options, ":tonemap=%s", PICK(&c.random, curve_names));
        if (one_in(&c.random, 3))
            append(c.options, ":linear_white=%d", random_int(&c.random, 48, 1000));
        case_add_the_rest(&c, 4);
        check_case(c.picture, c.options);
    }
}

TEST(light_with_resize)
{
    check_bright_and_dark("p010le 640x144 " HDR10, "nv12:320:72:" TO_SDR);
    check_case("p010le 900x200 " HLG, "rgb24:5:3:" TO_SDR);
    check_case("p010le 40x30 interlaced=1 " HDR10, "yuv420p:100:64:letterbox=1:interl=1:" TO_SDR);
}
