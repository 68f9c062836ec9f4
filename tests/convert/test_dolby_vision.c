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
 * Dolby Vision: its samples, when it is applied, and metadata that is damaged.
 */

#include "harness.h"
#include "standin/standin.h"

#define SHARDS    4
#define CASES     48
#define PROFILE_5 "p010le 70x10 range=pc rpu=5"
#define TO_HDR10  "out_transfer=pq:out_primaries=bt2020:out_range=tv"

static const char *const targets[] = {
    "p010le:dither=none:" TO_SDR,
    "p010le:" TO_HDR10,
    "yuv444p12le:out_transfer=hlg",
    "rgb48le",
    "nv12:tonemap=bt2390:" TO_SDR,
    "gbrpf32le:out_transfer=linear",
    "gbrp10le:dither=none:peak_source=measure:" TO_SDR,
};

TEST_SHARDS(dolby_vision_of_usual_streams, COUNT(targets))
{
    check_case("p010le 150x22 range=pc rpu=5 level1=800,30", targets[shard]);
    check_case("p010le 150x22 level=0.5 rpu=8 " HLG, TEXT("%s:dolby_vision=1", targets[shard]));
    check_case("p010le 150x22 range=pc rpu=5", TEXT("%s:w=61:h=15", targets[shard]));
}

TEST_SHARDS(dolby_vision_of_seeded_curves, SHARDS)
{
    static const char *const formats[] = { "p010le", "yuv420p10le", "yuv444p10be",
                                           "p016le", "y210le",      "nv12" };

    for (int n = shard; n < CASES; n += SHARDS) {
        Random random = random_for_case("dolby_vision", n);
        // At a jump, a resampled value could be rounded to either side.
        const int resizes = one_in(&random, 3),
                  seed    = 2 * random_int(&random, 1, 1 << 20) + !resizes;
        const int is_5    = one_in(&random, 2);

        check_case(TEXT("%s %dx%d seed=%d level=%g range=%s rpu=%d rpu_seed=%d",
                        PICK(&random, formats), random_int(&random, 2, 200),
                        random_int(&random, 2, 30), n, one_in(&random, 2) ? 1 : 0.4,
                        is_5 ? "pc" : "tv", is_5 ? 5 : 8, seed),
                   TEXT("%s:dolby_vision=1:%s%s", PICK(&random, targets),
                        PICK(&random, turn_options), resizes ? ":w=47:h=21" : ""));
    }
}

static void check_applied(const char *description, const char *job, int applied)
{
    const char *options   = TEXT("%s:passthrough=0", job);
    Conversion conversion = start(description, options);

    check_result(&conversion, options);
    CHECK_NEAR(log_count(AV_LOG_VERBOSE, "Dolby Vision applied"), applied, 0);
    if (applied) {
        CHECK(!av_frame_get_side_data(conversion.out, AV_FRAME_DATA_DOVI_METADATA));
        CHECK(!av_frame_get_side_data(conversion.out, AV_FRAME_DATA_DOVI_RPU_BUFFER));
        CHECK(conversion.out->color_primaries != AVCOL_PRI_UNSPECIFIED);
        CHECK(conversion.out->color_trc != AVCOL_TRC_UNSPECIFIED);
    }
    finish(&conversion);
}

TEST(dolby_vision_is_applied_where_colour_changes)
{
    static const char *const changes[]    = { "rgb48le",
                                              "gray16le",
                                              "out_range=tv",
                                              "out_color_matrix=bt2020",
                                              "out_transfer=bt709",
                                              "out_primaries=bt709" };
    static const char *const repackings[] = { "p010le", "yuv420p10le", "p016le:30:4", "rotate=90",
                                              "out_range=pc" };

    for (int i = 0; i < COUNT(changes); i++) {
        check_applied(PROFILE_5, changes[i], 1);
        check_applied(PROFILE_5, TEXT("%s:dolby_vision=0", changes[i]), 0);
    }
    for (int i = 0; i < COUNT(repackings); i++)
        check_applied(PROFILE_5, repackings[i], 0);
    // Its tags are often those of HDR10, and untrue.
    check_applied("p010le 70x10 rpu=5 " HDR10, TO_HDR10, 1);
    check_applied("p010le 70x10 rpu=5 matrix=bt709 transfer=bt709 primaries=bt709", TO_SDR, 1);

    check_applied("p010le 70x10 rpu=8 " HLG, TO_SDR, 0);
    check_applied("p010le 70x10 rpu=8 " HLG, TO_SDR ":dolby_vision=1", 1);
    check_applied("p010le 70x10 rpu=8 " HLG, "p010le:35:5:dolby_vision=1", 0);
}

TEST(dolby_vision_metadata_stays_only_with_its_codes)
{
    static const char *const options[] = { "yuv420p10le:30:4", "out_range=pc",
                                           "out_color_matrix=bt709", "rgb48le" };

    for (int i = 0; i < COUNT(options); i++) {
        Conversion conversion = start("p010le 70x10 rpu=8 " HLG, options[i]);

        CHECK_EQUAL(!!av_frame_get_side_data(conversion.out, AV_FRAME_DATA_DOVI_METADATA), i == 0);
        CHECK_EQUAL(!!av_frame_get_side_data(conversion.out, AV_FRAME_DATA_DOVI_RPU_BUFFER),
                    i == 0);
        finish(&conversion);
    }
}

TEST(dolby_vision_asks_for_its_matrix_to_be_announced)
{
    check_applied(PROFILE_5, "out_transfer=pq", 1);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "out_primaries=bt2020"), 1);
    check_applied(PROFILE_5, TO_HDR10, 1);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, ""), 0);
}

TEST(dolby_vision_that_is_not_applied_says_why)
{
    check_applied("p010le 70x10 rpu=7 " HDR10, TO_SDR, 0);
    CHECK_EQUAL(log_count(AV_LOG_INFO, "profile 7"), 1);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, ""), 0);
    check_applied("p010le 70x10 rpu=7 " HDR10, TO_SDR ":dolby_vision=1", 0);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "base layer"), 1);
    check_applied("rgb48le 70x10 rpu=5", TO_SDR, 0);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "rgb48le"), 1);
    check_applied(PROFILE_5, "p010le:35:5:tonemap=hable", 0);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "only repacked"), 1);
}

TEST_SHARDS(dolby_vision_of_a_new_scene_compiles_nothing_and_waits_for_nothing, 2)
{
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);
    const char *options                          = shard ? "nv12:33:7:" TO_SDR : "nv12:" TO_SDR;
    Conversion conversion                        = start(PROFILE_5, options);

    for (int n = 1; n <= 8; n++) {
        long others, uploads;

        // Every second frame has the curves of the one before.
        load_frame(&conversion, NULL,
                   TEXT(PROFILE_5 " rpu_seed=%d level1=%d,20", n / 2 * 2, 100 * n));
        uploads = -count_calls("cuMemcpyHtoDAsync");
        others  = count_calls("cuCtxP") - count_calls("cu");
        CHECK_OK(graph_run(&conversion.graph, conversion.in, &conversion.out));
        uploads += count_calls("cuMemcpyHtoDAsync");
        others += count_calls("cu") - count_calls("cuCtxP") - uploads;
        CHECK_EQUAL(uploads, n % 2 == 0);
        CHECK_EQUAL(others, 1);
        conversion.host_out = download(conversion.out);
        check_result(&conversion, options);
    }
    finish(&conversion);
}

/** @return 0 if there is no such kind of damage */
static int damage(AVFrameSideData *data, int kind)
{
    AVDOVIMetadata *rpu          = (void *)data->data;
    AVDOVIRpuDataHeader *header  = av_dovi_get_header(rpu);
    AVDOVIReshapingCurve *curves = av_dovi_get_mapping(rpu)->curves;
    AVDOVIColorMetadata *colour  = av_dovi_get_color(rpu);

    // clang-format off
    switch (kind) {
    case 0:  data->size = 8; break;
    case 1:  data->size = rpu->color_offset + 1; break;
    case 2:  rpu->mapping_offset = SIZE_MAX - 7; break;
    case 3:  rpu->color_offset++; break;
    case 4:  rpu->num_ext_blocks = -1; break;
    case 5:  rpu->num_ext_blocks = 2; rpu->ext_block_size = SIZE_MAX / 2; break;
    case 6:  header->bl_bit_depth = 0; break;
    case 7:  header->coef_log2_denom = 200; break;
    case 8:  curves[0].num_pivots = 200; break;
    case 9:  curves[1].num_pivots = 1; break;
    case 10: curves[0].pivots[3] = 0; break;
    case 11: curves[2].pivots[1] = 0; break;
    case 12: curves[2].pivots[1] = 1024; break;
    case 13: curves[0].poly_order[7] = 3; break;
    case 14: curves[1].mapping_idc[0] = AV_DOVI_MAPPING_MMR; break;
    case 15: curves[1].mapping_idc[0] = 2; break;
    case 16: curves[0].poly_coef[2][1] = INT64_MIN; break;
    case 17: memset(curves[1].poly_coef, 0, sizeof(curves[1].poly_coef)); break;
    case 18: colour->ycc_to_rgb_offset[1] = av_make_q(2, 1); break;
    case 19: colour->ycc_to_rgb_matrix[4].den = 0; break;
    case 20: memset(colour, 0, sizeof(*colour)); break;
    case 21: for (int i = 0; i < 9; i++) colour->rgb_to_lms_matrix[i].num = 0; break;
    default: return 0;
    }
    // clang-format on
    return 1;
}

TEST(dolby_vision_that_is_damaged_is_ignored_with_one_warning)
{
    const char *base = "p010le 70x10 cll=1000 " HDR10, *filters = "convert_cuda=gbrpf32le:" TO_SDR;
    Conversion plain = start_graph(NULL, base, filters);

    for (int kind = 0;; kind++) {
        AVFrame *host = picture(TEXT("%s rpu=5", base));
        Conversion conversion;

        if (!damage(av_frame_get_side_data(host, AV_FRAME_DATA_DOVI_METADATA), kind)) {
            av_frame_free(&host);
            break;
        }
        conversion = start_graph(av_frame_clone(host), base, filters);
        feed_frame(&conversion, host, base);
        if (!same_samples(conversion.host_out, plain.host_out) ||
            log_count(AV_LOG_WARNING, "") != 1)
            report_failure("damage %d is not ignored with one warning", kind);
        finish(&conversion);
    }
    finish(&plain);
}

TEST(dolby_vision_fuzz_gives_finite_pictures)
{
    Conversion conversion = start(PROFILE_5, "gbrpf32le:clamp=0:" TO_SDR);

    for (int n = 0; n < 2000; n++) {
        Random random               = random_for_case("dolby_vision_fuzz", n);
        AVFrame *host               = picture(TEXT(PROFILE_5 " rpu_seed=%d level1=1000,50", n));
        const AVFrameSideData *data = av_frame_get_side_data(host, AV_FRAME_DATA_DOVI_METADATA);

        // Most of it is room that the curves do not use, so most flips go to bytes that are set.
        for (int flips = random_int(&random, 1, 6); flips;) {
            uint8_t *byte = &data->data[random_int(&random, 0, (int)data->size - 1)];

            if (*byte || one_in(&random, 20)) {
                *byte ^= 1 << random_int(&random, 0, 7);
                flips--;
            }
        }
        feed_frame(&conversion, host, PROFILE_5);
        for (int c = 0; c < 3; c++)
            CHECK(isfinite(spread(conversion.host_out, c).mean));
    }
    finish(&conversion);
}
