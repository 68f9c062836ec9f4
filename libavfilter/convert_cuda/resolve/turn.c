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

#include <math.h>

#include "libavutil/display.h"

#include "turn.h"

#define MATRIX_ENTRIES 9

/** As in ffmpeg, which rounds to whole degrees. False for NaN. */
static int is_right_angle(double degrees)
{
    return fmod(round(degrees), 90) == 0;
}

static int clockwise(int degrees)
{
    static const uint8_t turns[] = { 0, CONVERT_TURN_MIRROR_Y | CONVERT_TURN_SWAP,
                                     CONVERT_TURN_MIRROR_X | CONVERT_TURN_MIRROR_Y,
                                     CONVERT_TURN_MIRROR_X | CONVERT_TURN_SWAP };

    return turns[degrees / 90 & 3];
}

/** It shows the pixel at (x, y) at (m[0] x + m[3] y, m[1] x + m[4] y). */
static int turn_of_matrix(const int32_t m[MATRIX_ENTRIES])
{
    const int swaps = fmod(round(av_display_rotation_get(m)), 180) != 0;

    return swaps * CONVERT_TURN_SWAP | (m[swaps ? 1 : 0] < 0) * CONVERT_TURN_MIRROR_X |
           (m[swaps ? 3 : 4] < 0) * CONVERT_TURN_MIRROR_Y;
}

int ff_convert_follows_matrix(const ConvertOptions *options, const AVFrameSideData *matrix)
{
    return options->rotate == CONVERT_ROTATE_AUTO && matrix &&
           matrix->size >= MATRIX_ENTRIES * sizeof(int32_t) &&
           is_right_angle(av_display_rotation_get((const int32_t *)matrix->data));
}

static int then_flip(int turn, const ConvertOptions *options)
{
    return convert_chain_turns(turn, options->hflip * CONVERT_TURN_MIRROR_X |
                                         options->vflip * CONVERT_TURN_MIRROR_Y);
}

int ff_convert_turn_for_angle(const ConvertOptions *options, double display_rotation)
{
    if (options->rotate != CONVERT_ROTATE_AUTO)
        return then_flip(clockwise(options->rotate), options);
    return then_flip(
        is_right_angle(display_rotation) ? clockwise(-(int)fmod(round(display_rotation), 360)) : 0,
        options);
}

int ff_convert_choose_turn(const ConvertOptions *options, const AVFrameSideData *matrix,
                           ConvertNotices *notices)
{
    if (ff_convert_follows_matrix(options, matrix))
        return then_flip(turn_of_matrix((const int32_t *)matrix->data), options);
    if (matrix && options->rotate == CONVERT_ROTATE_AUTO)
        ff_convert_notify(
            notices, NOTICE_ANGLE, AV_LOG_WARNING,
            "The display matrix is not a multiple of 90 degrees, so rotate=auto "
            "leaves it and the picture as they are. The rotate filter can apply it.\n");
    return ff_convert_turn_for_angle(options, matrix ? 0 : options->display_rotation);
}

void ff_convert_turn_fields(AVFrame *frame, const ConvertStructure *structure)
{
    if (structure->turn & CONVERT_TURN_SWAP)
        frame->flags &= ~(AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST);
    else if (structure->turn & CONVERT_TURN_MIRROR_Y && frame->flags & AV_FRAME_FLAG_INTERLACED)
        frame->flags ^= AV_FRAME_FLAG_TOP_FIELD_FIRST;
}
