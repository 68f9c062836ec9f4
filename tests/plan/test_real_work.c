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
 * The plans of the benchmark's real work, on the cards that users have.
 */

#include "libavutil/dict.h"

#include "bench/families.h"
#include "support.h"

#define SEEDS 4

static const struct {
    const char *name;
    ConvertLimits limits;
    int threads;        ///< that a multiprocessor can hold
    int reserved_bytes; ///< of shared memory, for each block
} cards[] = {
    { "T4", { 40, 64 << 10, 64 << 10 }, 1024, 0 },
    { "RTX 3060", { 28, 99 << 10, 100 << 10 }, 1536, 1 << 10 },
    { "RTX 3090", { 82, 99 << 10, 100 << 10 }, 1536, 1 << 10 },
    { "L4", { 58, 99 << 10, 100 << 10 }, 1536, 1 << 10 },
};

/** The families give sides as plain numbers. */
static int output_side(const AVDictionary *options, const char *name, int input_side)
{
    const AVDictionaryEntry *entry = av_dict_get(options, name, NULL, 0);

    if (!entry)
        entry = av_dict_get(options, TEXT("crop_%s", name), NULL, 0);
    return entry ? (int)strtol(entry->value, NULL, 10) : input_side;
}

static char *describe(char text[TEXT_SIZE], const Job *job)
{
    const int sideways    = strstr(job->options, "rotate=90") || strstr(job->options, "rotate=270");
    AVDictionary *options = NULL;

    CHECK_OK(av_dict_parse_string(&options, job->options, "=", ":", 0));
    snprintf(text, TEXT_SIZE, "%s %dx%d %dx%d %s", av_get_pix_fmt_name(job->format), job->width,
             job->height, output_side(options, "w", sideways ? job->height : job->width),
             output_side(options, "h", sideways ? job->width : job->height), job->options);
    av_dict_free(&options);
    return text;
}

/* Then one block computes while the other waits for memory or at a barrier. */
TEST_SHARDS(two_blocks_fit_a_multiprocessor, COUNT(cards))
{
    JobList list = { 0 };
    char job[TEXT_SIZE];

    for (int seed = 0; seed < SEEDS; seed++) {
        setenv("TEST_SEED", TEXT("%d", seed), 1);
        add_real_jobs(&list);
    }
    CHECK(list.count >= 100 * SEEDS);
    for (int n = 0; n < list.count; n++) {
        ConvertPlan *plan = plan_for(describe(job, &list.jobs[n]), &cards[shard].limits);

        for (int i = 0; i < plan->nb_passes; i++) {
            const ConvertGeometryPlan *pass = &plan->passes[i].geometry;
            const int registers             = pass->spec.registers ? pass->spec.registers : 255;

            if (2 * (pass->shape.shared_bytes + cards[shard].reserved_bytes) >
                    cards[shard].limits.multiprocessor_bytes ||
                2 * pass->shape.threads > cards[shard].threads ||
                2 * pass->shape.threads * registers > 65536)
                FAIL("%s: one block of pass %d fills a multiprocessor of the %s", job, i + 1,
                     cards[shard].name);
        }
        drop_plan(plan);
    }
    free(list.jobs);
}
