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
 * Where a tone curve gets its peak: dynamic metadata, and measurement.
 */

#include "libavutil/hdr_dynamic_metadata.h"

#include "harness_standin.h"
#include "standin/standin.h"

#define SMALL   "p010le 40x8 " HDR10
#define TO_DEEP "p010le:dither=none:" TO_SDR
#define MEASURE TO_DEEP ":peak_source=measure"
#define SHARDS  4
#define CASES   48

static void check_same(const char *description, const char *options, const char *other_description,
                       const char *other_options, int same)
{
    Conversion other = start(other_description, other_options), own = start(description, options);

    check_result(&own, options);
    if (same_samples(own.host_out, other.host_out) != same)
        report_failure("it should %s %s with %s", same ? "equal" : "differ from", other_description,
                       other_options);
    finish(&own);
    finish(&other);
}

TEST(peak_source_chooses_among_metadata)
{
    const char *both = SMALL " cll=900 hdr10plus=1500,80 rpu=8 level1=600,20";

    check_same(both, TO_DEEP, SMALL " rpu=8 level1=600,20", TO_DEEP, 1);
    check_same(both, TO_DEEP, SMALL " rpu=8 level1=600,90", TO_DEEP, 0);
    check_same(both, TO_DEEP ":peak_source=static", SMALL, TO_DEEP ":peak=900", 1);
    check_same(both, TO_DEEP ":tonemap=bt2390", SMALL, TO_DEEP ":tonemap=bt2390:peak=900", 1);
    check_same(both, MEASURE ":peak=300", SMALL, TO_DEEP ":peak=300", 1);
    check_same(SMALL " cll=900 hdr10plus=1500,80", TO_DEEP ":tonemap=hable:peak_source=dynamic",
               SMALL, TO_DEEP ":tonemap=hable:peak=1500", 1);
    check_same(SMALL " cll=900", TO_DEEP ":peak_source=dynamic", SMALL, TO_DEEP ":peak=900", 1);
    check_same(SMALL " rpu=5", TO_DEEP ":dolby_vision=0", SMALL, TO_DEEP, 1);
    check_same(SMALL " rpu=5", TO_DEEP, SMALL " rpu=5", TO_DEEP ":peak=1000", 0);
}

TEST(absurd_scene_metadata_is_ignored_with_one_warning)
{
    static const char *const absurd[] = {
        "hdr10plus=0,0",         "hdr10plus=0.1,0.01", "hdr10plus=13000,100",
        "hdr10plus=10000,100",   "hdr10plus=500,800",  "hdr10plus=3900,3000",
        "hdr10plus=500,-3",      "rpu=8 level1=0,0",   "rpu=8 level1=100,400",
        "rpu=8 level1=10000,50",
    };

    for (int i = 0; i < COUNT(absurd); i++) {
        check_same(TEXT(SMALL " cll=1000 %s", absurd[i]), TO_DEEP, SMALL " cll=1000", TO_DEEP, 1);
        CHECK_NEAR(log_count(AV_LOG_WARNING, ""), 1, 0);
    }
}

TEST(damaged_hdr10_plus_is_ignored_with_one_warning)
{
    Conversion plain = start(SMALL, TO_DEEP), conversion = start(SMALL, TO_DEEP);

    for (int kind = 0; kind < 4; kind++) {
        AVFrame *host          = picture(SMALL " hdr10plus=500,50");
        AVDynamicHDRPlus *plus = (void *)host->side_data[0]->data;

        if (kind == 0)
            host->side_data[0]->size = 3;
        plus->num_windows *= kind != 1;
        plus->params->maxscl[2].den *= kind != 2;
        plus->params->average_maxrgb.den *= kind != 3;
        feed_frame(&conversion, host, SMALL);
        CHECK(same_samples(conversion.host_out, plain.host_out));
    }
    CHECK_EQUAL(log_count(AV_LOG_WARNING, ""), 1);
    finish(&plain);
    finish(&conversion);
}

TEST_SHARDS(measure_matches_the_model, SHARDS)
{
    for (int n = shard; n < CASES; n += SHARDS) {
        Case c = case_of_random_formats("measure", n);

        append(c.picture, " primaries=bt2020 transfer=%s level=%g",
               one_in(&c.random, 3) ? "arib-std-b67" : "smpte2084",
               random_real(&c.random, 0.3, 0.9));
        append(c.options, ":" TO_SDR ":peak_source=measure:tonemap=%s",
               n & 4 ? "perceptual" : PICK(&c.random, curve_names));
        case_add_the_rest(&c, 4);
        check_case(c.picture, c.options);
    }
    check_case("gbrpf32le 67x9 transfer=linear level=8",
               "gbrp10le:tonemap=perceptual:peak_source=measure:dither=none:" TO_SDR);
}

/* Bright specks, of which only some lie in the rows that are measured. */
static double specks(int component, int x, int y)
{
    return component ? 512 : x % 97 == 0 && y % 8 == 1 ? 700 + x / 10 : 300;
}

TEST(measure_samples_a_large_picture)
{
    const char *description = "p010le 2100x1040 " HDR10,
               *options     = MEASURE ":w=64:h=32:crop_x=130:crop_y=3:crop_w=1930:crop_h=1001";

    for (int shrinks = 0; shrinks < 2; shrinks++) {
        AVFrame *host = picture(description);
        Conversion conversion;

        paint(host, specks);
        conversion = start_graph(host, description,
                                 TEXT("convert_cuda=%s", shrinks ? options : MEASURE ":w=64:h=32"));
        check_result(&conversion, shrinks ? options : MEASURE ":w=64:h=32");
        finish(&conversion);
    }
}

/* A scene is a grey card on the left, noise about a level, and a highlight on the right. */
#define SCENE     "yuv420p10le 128x64 " HDR10
#define CARD_NITS 50

static struct {
    double nits, highlight;
    int highlight_rows, bar_rows;
    Random noise;
} shot = { .highlight_rows = 64 };

static double code_of(double nits)
{
    return round(64 + 876 * pq_of_nits(nits));
}

static double paint_shot(int component, int x, int y)
{
    if (component)
        return 512;
    if (y >= 64 - shot.bar_rows)
        return 64 + x % 3;
    return x < 4 ? code_of(CARD_NITS)
           : x >= 126 && y < shot.highlight_rows
               ? code_of(shot.highlight)
               : code_of(shot.nits) + random_int(&shot.noise, -40, 40);
}

static AVFrame *next_shot(void)
{
    AVFrame *host = picture(SCENE);

    paint(host, paint_shot);
    return host;
}

/** Sends the next frame, and holds it to the model. @return the code of the card */
static double film(Conversion *conversion, RefScene *scene, double nits, double highlight)
{
    RefJob job;

    shot.nits      = nits;
    shot.highlight = highlight;
    if (conversion->graph.graph)
        feed_frame(conversion, next_shot(), SCENE);
    else
        *conversion = start_graph(next_shot(), SCENE, "convert_cuda=" MEASURE);
    CHECK_OK(reference_plan(&job, conversion->host_in, MEASURE));
    reference_measure(&job, scene, conversion->host_in);
    check_job(&job, conversion->host_in, conversion->host_out);
    return sample(conversion->host_out, 0, 0, 0);
}

/** The card in the first frame of such a scene. */
static double settled_card(double nits, double highlight)
{
    Conversion conversion = { 0 };
    const double card     = film(&conversion, &(RefScene){ 0 }, nits, highlight);

    finish(&conversion);
    return card;
}

TEST(measure_does_not_flicker)
{
    Conversion conversion = { 0 };
    RefScene scene        = { 0 };
    double last = film(&conversion, &scene, 20, 1000), before = last, nits = 20;

    // A glint comes and goes. Alone, each frame would give the card another code.
    CHECK(fabs(settled_card(20, 600) - settled_card(20, 1600)) > 20);
    for (int n = 0; n < 160; n++) {
        // Then the light rises by three stops in four seconds.
        const double card =
            film(&conversion, &scene, nits *= n < 60 ? 1 : 1.021, n & 1 ? 600 : 1600);

        // A drift is no flicker. The swing about it stays within one code at 8 bits.
        CHECK_NEAR(last, (before + card) / 2, 3.5);
        before = last;
        last   = card;
    }
    finish(&conversion);
}

TEST(measure_adapts_at_a_cut)
{
    static const double shots[][2] = { { 2, 150 }, { 100, 4000 }, { 30, 500 }, { 50, 3000 } };
    Conversion conversion          = { 0 };
    RefScene scene                 = { 0 };

    for (int i = 0; i < COUNT(shots); i++)
        for (int n = 0; n < 5; n++)
            CHECK_NEAR(film(&conversion, &scene, shots[i][0], shots[i][1]),
                       settled_card(shots[i][0], shots[i][1]), 1);
    finish(&conversion);
}

/* It is too small to move the mean. */
TEST(measure_adapts_to_a_new_highlight_in_two_frames)
{
    Conversion conversion = { 0 };
    RefScene scene        = { 0 };

    shot.highlight_rows = 4;
    film(&conversion, &scene, 20, 200);
    CHECK(film(&conversion, &scene, 20, 4000) > settled_card(20, 4000) + 50);
    CHECK_NEAR(film(&conversion, &scene, 20, 4000), settled_card(20, 4000), 1);
    finish(&conversion);
}

TEST(measure_leaves_out_black)
{
    Conversion conversion = { 0 };
    RefScene scene        = { 0 };
    const double card     = settled_card(80, 1000);

    shot.bar_rows = 24;
    CHECK_NEAR(settled_card(80, 1000), card, 1);
    for (int n = 0; n < 4; n++) {
        shot.bar_rows = n & 1 ? 0 : 64;
        CHECK_NEAR(film(&conversion, &scene, 80, 1000), n & 1 ? card : 64, 1);
    }
    finish(&conversion);
}

static double bars(int component, int x, int y)
{
    return component ? 512 : code_of(x < 8 ? 1000 : x < 16 ? 4000 : 10000);
}

TEST_SHARDS(measure_finds_what_metadata_hides, 2)
{
    AVFrame *frame = picture("p010le 24x8 cll=1000 " HDR10);

    paint(frame, bars);
    frame = convert(frame, shard ? MEASURE ":tonemap=hable" : MEASURE);
    CHECK(sample(frame, 0, 0, 0) < sample(frame, 0, 8, 0) - 20);
    CHECK(sample(frame, 0, 8, 0) < sample(frame, 0, 16, 0) - 20);
    av_frame_free(&frame);
}

TEST(measure_gives_the_same_bytes_on_any_gpu)
{
    const Setup setups[] = { { "source", 90, 1 }, { "source", 90, 132 }, { "source", 75, 7 } };

    check_on_setups(setups, COUNT(setups), "p010le 400x90 level=0.7 " HDR10, MEASURE, 0);
}

TEST(measure_only_launches)
{
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);
    Conversion conversion = start(SMALL, MEASURE ":w=16:h=4:crop_x=n:crop_w=33-n");

    for (int n = 0; n < 4; n++) {
        long calls    = count_calls("cuCtxP") - count_calls("cu"),
             launches = -count_calls("cuLaunchKernel");

        av_frame_free(&conversion.out);
        CHECK_OK(graph_run(&conversion.graph, conversion.in, &conversion.out));
        launches += count_calls("cuLaunchKernel");
        calls += count_calls("cu") - count_calls("cuCtxP");
        CHECK_EQUAL(launches, 3);
        CHECK_EQUAL(calls, launches);
    }
    finish(&conversion);
}
