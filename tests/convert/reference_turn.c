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
 * The eight orientations. The model leaves the input as it is stored, and turns positions instead.
 */

#include <math.h>

#include "libavutil/display.h"

#include "reference_internal.h"

int ref_turn_of_angle(int degrees)
{
    static const int turns[] = { 0, REF_TRANSPOSE | REF_HFLIP, REF_HFLIP | REF_VFLIP,
                                 REF_TRANSPOSE | REF_VFLIP };

    return degrees % 90 ? -1 : turns[(degrees / 90 % 4 + 4) % 4];
}

int ref_turn_of_frame(const AVFrame *frame)
{
    const AVFrameSideData *data = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    const int32_t *m;
    double angle;

    if (!data || data->size < 9 * sizeof(*m))
        return 0;
    /* The matrix shows the point x, y at m[0] x + m[3] y, m[1] x + m[4] y. */
    m     = (const int32_t *)data->data;
    angle = fmod(fabs(round(av_display_rotation_get(m))), 180);
    if (angle == 90)
        return REF_TRANSPOSE | (m[3] < 0 ? REF_HFLIP : 0) | (m[1] < 0 ? REF_VFLIP : 0);
    return angle == 0 ? (m[0] < 0 ? REF_HFLIP : 0) | (m[4] < 0 ? REF_VFLIP : 0) : 0;
}

RefRect ref_upright_size(int w, int h, int turn)
{
    return turn & REF_TRANSPOSE ? (RefRect){ 0, 0, h, w } : (RefRect){ 0, 0, w, h };
}

RefBox ref_stored_box(RefBox part, RefRect whole, int turn)
{
    const RefRect upright = ref_upright_size(whole.w, whole.h, turn);
    const double x        = turn & REF_HFLIP ? upright.w - part.x - part.w : part.x;
    const double y        = turn & REF_VFLIP ? upright.h - part.y - part.h : part.y;

    if (turn & REF_TRANSPOSE)
        return (RefBox){ whole.x + y, whole.y + x, part.h, part.w };
    return (RefBox){ whole.x + x, whole.y + y, part.w, part.h };
}

int ref_is_resized(const RefJob *job)
{
    const RefRect crop = ref_upright_size(job->in.picture.w, job->in.picture.h, job->in.turn);

    return job->in.subpixel || crop.w != job->out.picture.w || crop.h != job->out.picture.h;
}
