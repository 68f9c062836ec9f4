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
 * Random cases with sides of thousands of pixels: many tiles, long sums and extreme ratios.
 */

#include "harness.h"

#define SHARDS   4
#define CASES    64
#define MAX_SIDE 16000 ///< leaves room for alignment
#define MAX_AREA 400000

/* A resize from wide to tall works through input columns x output rows. The largest of those
 * take the stand-in ten minutes under AddressSanitizer. */
#ifdef __SANITIZE_ADDRESS__
#define MAX_COLUMNS_BY_ROWS 8000000
#else
#define MAX_COLUMNS_BY_ROWS (MAX_SIDE * MAX_SIDE)
#endif

typedef struct Size {
    int w, h;
} Size;

/** Every order of magnitude is as likely. */
static int random_side(Random *random, int low, int high)
{
    return (int)exp(random_real(random, log(low), log(high + 1)));
}

/** One side is long, and the other takes some of the area that is left. */
static Size random_large_size(Random *random)
{
    const int length = random_side(random, 1000, MAX_SIDE), most = MAX_AREA / length;
    const int breadth = random_side(random, one_in(random, 2) ? most / 2 : 1, most);

    return one_in(random, 2) ? (Size){ length, breadth } : (Size){ breadth, length };
}

static void add_resize(Case *c, Size to)
{
    to.h = FFMIN(to.h, MAX_COLUMNS_BY_ROWS / c->w);
    append(c->options, ":w=%d:h=%d:interp_algo=%s", to.w, to.h, PICK(&c->random, kernel_names));
    if (one_in(&c->random, 6))
        append(c->options, ":letterbox=1");
}

static Size random_small_size(Random *random)
{
    const int w = random_side(random, 1, 200), h = random_side(random, 1, 200);

    return (Size){ w, h };
}

enum Shape {
    SAME_SIZE,
    MODEST_RATIO,
    TO_SMALL,
    FROM_SMALL,
    TO_OTHER_LARGE,
    SHAPES
};

static Case large_case(int n)
{
    const enum Shape shape       = n % SHAPES;
    Random random                = random_for_case("large", n);
    const AVPixFmtDescriptor *in = random_format(&random), *out = random_format(&random);
    const Size from = shape == FROM_SMALL ? random_small_size(&random) : random_large_size(&random);
    Case c          = case_of_size(random, in, out, from.w, from.h);

    case_maybe_turn(&c, 4);
    if (shape == MODEST_RATIO) {
        const double ratio = random_real(&c.random, 1, 6);

        add_resize(&c, (Size){ (int)ceil(c.w / ratio), (int)ceil(c.h / ratio) });
    } else if (shape != SAME_SIZE) {
        add_resize(&c,
                   shape == TO_SMALL ? random_small_size(&c.random) : random_large_size(&c.random));
    }
    if (one_in(&c.random, 4))
        append(c.options, ":in_transfer=pq:in_primaries=bt2020:" TO_SDR);
    case_add_sample_options(&c);
    return c;
}

TEST_SHARDS(random_large_pictures, SHARDS)
{
    for (int n = shard; n < CASES; n += SHARDS) {
        const Case c = large_case(n);

        check_case(c.picture, c.options);
    }
}
