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

#include <string.h>

#include "placement.h"

static int describe_picture(ConvertPlacement *placement, const ConvertRect *picture)
{
    static const char *const keys[] = { "lavfi.convert_cuda.x", "lavfi.convert_cuda.y",
                                        "lavfi.convert_cuda.w", "lavfi.convert_cuda.h" };
    const int values[]              = { picture->left, picture->top, convert_rect_width(picture),
                                        convert_rect_height(picture) };

    ff_convert_free_placement(placement);
    for (int i = 0; i < FF_ARRAY_ELEMS(keys); i++) {
        const int ret = av_dict_set_int(&placement->entries, keys[i], values[i], 0);

        if (ret < 0)
            return ret;
    }
    placement->picture = *picture;
    return 0;
}

int ff_convert_record_picture(AVFrame *frame, ConvertPlacement *placement,
                              const ConvertRect *picture)
{
    int ret;

    if (memcmp(&placement->picture, picture, sizeof(*picture)) != 0 &&
        (ret = describe_picture(placement, picture)) < 0)
        return ret;
    // Looking for entries to replace costs as much as adding them, and usually there are none.
    return av_dict_copy(&frame->metadata, placement->entries,
                        frame->metadata ? 0 : AV_DICT_MULTIKEY);
}

void ff_convert_free_placement(ConvertPlacement *placement)
{
    av_dict_free(&placement->entries);
    placement->picture = (ConvertRect){ 0 };
}
