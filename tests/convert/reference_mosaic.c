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
 * Demosaicing, with each filter written out as 5x5 weights.
 */

#include <stdlib.h>
#include <string.h>

#include "libavutil/common.h"

#include "reference_internal.h"

enum Filter {
    OWN,
    GREEN,
    ACROSS, ///< at green, the colour to the left and right. Transposed, that above and below.
    DIAGONAL,
    FILTERS
};

// clang-format off
/** In eighths: Malvar's, and then the bilinear ones. */
static const double filters[2][FILTERS][5][5] = { {
    [OWN]      = { { 0 }, { 0 }, { 0, 0, 8 } },
    [GREEN]    = { { 0, 0, -1 }, { 0, 0, 2 }, { -1, 2, 4, 2, -1 }, { 0, 0, 2 }, { 0, 0, -1 } },
    [ACROSS]   = { { 0, 0, 0.5 }, { 0, -1, 0, -1 }, { -1, 4, 5, 4, -1 }, { 0, -1, 0, -1 }, { 0, 0, 0.5 } },
    [DIAGONAL] = { { 0, 0, -1.5 }, { 0, 2, 0, 2 }, { -1.5, 0, 6, 0, -1.5 }, { 0, 2, 0, 2 }, { 0, 0, -1.5 } },
}, {
    [OWN]      = { { 0 }, { 0 }, { 0, 0, 8 } },
    [GREEN]    = { { 0 }, { 0, 0, 2 }, { 0, 2, 0, 2 }, { 0, 0, 2 } },
    [ACROSS]   = { { 0 }, { 0 }, { 0, 4, 0, 4 } },
    [DIAGONAL] = { { 0 }, { 0, 2, 0, 2 }, { 0 }, { 0, 2, 0, 2 } },
} };
// clang-format on

int reference_site_colour(const AVPixFmtDescriptor *desc, int x, int y)
{
    const char letter = desc->name[strlen("bayer_") + (y % 2 * 2 + x % 2)];

    return letter == 'r' ? 0 : letter == 'g' ? 1 : 2;
}

static int mirror(int position, int size)
{
    while (position < 0 || position >= size)
        position = position < 0 ? -position : 2 * (size - 1) - position;
    return position;
}

static double level_at(const RefSide *side, RefPlane codes, int x, int y)
{
    const RefSensor *sensor = &side->sensor;
    const double largest    = side->desc->comp[0].step == 1 ? 255 : 65535;

    x = mirror(x, codes.w);
    y = mirror(y, codes.h);
    return (codes.data[(size_t)y * codes.w + x] - sensor->black_level) /
           (largest - sensor->black_level) *
           sensor->white_balance[reference_site_colour(side->desc, x, y)];
}

static double estimate(const RefSide *side, RefPlane codes, int colour, int x, int y)
{
    const int own            = reference_site_colour(side->desc, x, y);
    const enum Filter filter = own == colour ? OWN
                               : colour == 1 ? GREEN
                               : own == 1    ? ACROSS
                                             : DIAGONAL;
    const int transposed     = reference_site_colour(side->desc, x, y + 1) == colour;
    double sum               = 0;

    for (int j = 0; j < 5; j++) {
        for (int i = 0; i < 5; i++) {
            const double weight =
                filters[side->sensor.bilinear][filter][transposed ? i : j][transposed ? j : i];

            if (weight != 0)
                sum += weight / 8 * level_at(side, codes, x + i - 2, y + j - 2);
        }
    }
    return side->sensor.clips ? av_clipd(sum, 0, 1) : sum;
}

void ref_demosaic(const RefSide *side, const AVFrame *frame, RefPlane planes[3])
{
    const RefPlane codes = reference_read(frame, 0);
    const RefRect *crop  = &side->picture;

    for (int c = 0; c < 3; c++) {
        double *sample = (planes[c] = reference_new_plane(crop->w, crop->h)).data;

        for (int y = crop->y; y < crop->y + crop->h; y++)
            for (int x = crop->x; x < crop->x + crop->w; x++)
                *sample++ = estimate(side, codes, c, x, y);
    }
    free(codes.data);
}
