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

#include "libavutil/intfloat.h"

#include "libavfilter/convert_cuda/colour/codes.h"
#include "libavfilter/convert_cuda/colour/encoding.h"

#include "padding.h"

static unsigned half_bits(double value)
{
    const double size  = fabs(value);
    const int exponent = size < 0x1p-14 ? -14 : ilogb(size);

    // A mantissa that rounds up carries into the exponent, as it should.
    return (value < 0) << 15 |
           (exponent > 15 ? 0x7C00 : ((exponent + 14) << 10) + lrint(ldexp(size, 10 - exponent)));
}

void ff_convert_encode_padding(unsigned stored[4], const ConvertSide *out,
                               const ConvertValues *values)
{
    const ConvertAffine encode = ff_convert_to_codes(out);
    double colour[4];

    for (int c = 0; c < 4; c++)
        colour[c] = values->pad_colour[c];
    if (!out->format.has_alpha)
        colour[CONVERT_ALPHA] = 1;
    ff_convert_encode_colour(out, colour);
    for (int c = 0; c < 3 && out->tags.alpha_mode == CONVERT_PREMULTIPLIED; c++)
        colour[c] *= colour[CONVERT_ALPHA];
    ff_convert_apply(&encode, colour);

    for (int c = 0; c < 4; c++) {
        const double real =
            colour[c] * values->normalisation.gain[c] + values->normalisation.offset[c];

        if (!out->format.layout.is_float)
            stored[c] =
                llrint(av_clipd(colour[c], 0, 1) * ff_convert_largest_code(&out->format, c));
        else if (out->format.layout.is_bfloat)
            stored[c] = convert_to_bfloat(av_float2int((float)real));
        else
            stored[c] = out->format.depth == 16 ? half_bits(real) : av_float2int((float)real);
    }
}
