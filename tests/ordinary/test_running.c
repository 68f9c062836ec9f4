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
 * A graph that is running: commands, frames that change, and what each frame costs.
 */

#include "libavutil/opt.h"

#include "application.h"
#include "standin/standin.h"

#define TAGS  " matrix=bt709 range=tv loc=left"
#define FRAME "yuv420p 96x64" TAGS
#define CHAIN "crop=80:48:6:4,transpose=1,scale=36:60,pad=48:64:4:2"

/* Frames stay on the GPU for the first sink, and leave it for the second. */
static const char *const sinks[] = { NULL, "yuv420p" };

static Pair open_for_sink(const char *filters, int sink)
{
    return open_pair(&(Application){ FRAME, filters, sinks[sink] }, sinks[sink]);
}

TEST(filters_keep_their_names_and_options)
{
    Pair pair             = open_for_sink("hflip,crop@mine=64:40:x=6", 0);
    AVFilterContext *crop = avfilter_graph_get_filter(pair.cuda.graph, "crop@mine");
    uint8_t *x;

    CHECK(crop && !strcmp(crop->filter->name, "crop"));
    CHECK_OK(av_opt_get(crop, "x", AV_OPT_SEARCH_CHILDREN, &x));
    CHECK(!strcmp((const char *)x, "6"));
    av_free(x);
    close_pair(&pair);
}

TEST_SHARDS(commands_to_crop, 2)
{
    Pair pair = open_for_sink("crop@a=80:48:0:0,hflip,crop@b=64:40:0:0", shard);

    check_frame(&pair, FRAME, EXACT);
    CHECK_OK(send_command(&pair, "crop@a", "x", "10"));
    check_frame(&pair, FRAME, EXACT);
    CHECK_OK(send_command(&pair, "crop", "y", "6"));
    check_frame(&pair, FRAME, EXACT);
    CHECK_OK(send_command(&pair, "crop@b", "w", "32"));
    check_frame(&pair, FRAME, EXACT);
    CHECK(send_command(&pair, "crop@b", "w", "1000") < 0);
    CHECK(send_command(&pair, "crop@b", "nonsense", "1") < 0);
    check_frame(&pair, FRAME, EXACT);
    close_pair(&pair);
}

TEST_SHARDS(commands_to_scale, 2)
{
    Pair pair = open_for_sink("scale@mine=64:48", shard);

    check_frame(&pair, FRAME, CLOSE);
    CHECK_OK(send_command(&pair, "scale@mine", "w", "80"));
    check_frame(&pair, FRAME, CLOSE);
    CHECK_OK(send_command(&pair, "scale", "h", "96"));
    check_frame(&pair, FRAME, CLOSE);
    CHECK_EQUAL(pair.out->height, 96);
    close_pair(&pair);
}

TEST_SHARDS(commands_to_enable, 2)
{
    Pair pair = open_for_sink("hflip,vflip", shard);

    check_frame(&pair, FRAME, EXACT);
    CHECK_OK(send_command(&pair, "hflip", "enable", "0"));
    check_frame(&pair, FRAME, EXACT);
    CHECK_OK(send_command(&pair, "hflip", "enable", "1"));
    check_frame(&pair, FRAME, EXACT);
    close_pair(&pair);
}

TEST_SHARDS(frame_of_another_size, 2)
{
    static const char *const graphs[] = { "scale=64:48,hflip", "scale=iw/2:-2" };

    for (int i = 0; i < COUNT(graphs); i++) {
        Pair pair = open_for_sink(graphs[i], shard);

        check_frame(&pair, FRAME, CLOSE);
        check_frame(&pair, "yuv420p 128x72" TAGS, CLOSE);
        check_frame(&pair, "yuv420p 48x40" TAGS, CLOSE);
        check_frame(&pair, FRAME, CLOSE);
        close_pair(&pair);
    }
}

TEST(frame_with_other_tags)
{
    Pair pair = open_pair(&(Application){ FRAME, "scale", "rgb24" }, "rgb24");

    check_frame(&pair, FRAME, CLOSE);
    check_frame(&pair, "yuv420p 96x64 matrix=bt470bg range=pc loc=left", CLOSE);
    close_pair(&pair);
}

TEST(awkward_frames)
{
    Pair pair = open_for_sink(CHAIN, 1);

    check_frame(&pair, FRAME " layout=awkward", CLOSE);
    check_frame(&pair, FRAME " layout=flipped", CLOSE);
    close_pair(&pair);
}

/* NVENC finds the other planes from the first. */
TEST(moved_planes_are_not_handed_on)
{
    Pair pair = open_for_sink("scale", 0);

    check_frame(&pair, FRAME " layout=flipped", EXACT);
    CHECK(pair.out->data[0] == pair.out->buf[0]->data && pair.out->linesize[0] > 0);
    close_pair(&pair);
}

TEST_SHARDS(chain_is_one_launch, 2)
{
    long (*count_calls)(const char *) = STANDIN(standin_count_calls);
    Pair pair                         = open_for_sink(CHAIN, shard);
    long launches;

    check_frame(&pair, FRAME, CLOSE);
    launches = count_calls("cuLaunch");
    check_frame(&pair, FRAME, CLOSE);
    CHECK_EQUAL(count_calls("cuLaunch") - launches, 1);
    close_pair(&pair);
}

static void run_and_close(const char *filters, int sink, int frames)
{
    Pair pair = open_for_sink(filters, sink);

    for (int i = 0; i < frames; i++)
        check_frame(&pair, FRAME, CLOSE);
    close_pair(&pair);
}

/* The stand-in itself fails a process that leaks on the device. */
TEST(nothing_leaks)
{
    long blocks = 0;
    Graph graph;

    // The first round leaves the device, and what it keeps for later graphs.
    for (int round = 0; round < 2; round++) {
        blocks = heap_blocks();
        for (int sink = 0; sink < COUNT(sinks); sink++) {
            run_and_close(CHAIN, sink, 0);
            run_and_close(CHAIN, sink, 3);
            run_and_close("scale=48:32,scale=64:48,unsharp", sink, 3);
        }
        CHECK(open_on_cuda(&graph, &(Application){ FRAME, "hflip,crop=1000:1000" }) < 0);
        graph_close(&graph);
    }
    CHECK_EQUAL(heap_blocks(), blocks);
}
