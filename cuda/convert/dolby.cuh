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
 * Dolby Vision's reshaping, of a group of pixels at a time.
 *
 * The curves change with the scene, so their kinds are tested as the kernel runs. All threads take
 * the same branches, and a curve of one piece reads its coefficients once for the whole group.
 */

#ifndef CUDA_CONVERT_DOLBY_CUH
#define CUDA_CONVERT_DOLBY_CUH

#include "common.cuh"

static_assert(sizeof(ConvertPiece) == CONVERT_VECTOR_BYTES, "a piece is read as one vector");

#define PIECE_START  (3 * (int)sizeof(float)) ///< its offset
#define PIECES_BYTES (CONVERT_PIECES * CONVERT_VECTOR_BYTES)

/** A binary search. @return the piece's offset in its curve, which starts at `curve` in shared
 * memory */
CUDA_INLINE int find_piece(float sample, int curve)
{
    int offset = 0;

    EACH (k, 3) {
        const int step = PIECES_BYTES / 2 >> k;

        offset = choose(sample >= load_shared<float>(offset, curve + step + PIECE_START),
                        offset + step, offset);
    }
    return offset;
}

/** y, u, w, yu, yw, uw or yuw. */
CUDA_INLINE float mmr_term(const Group (&base)[3], int i, int term)
{
    const float y = base[0][i], u = base[1][i], w = base[2][i];
    const float terms[CONVERT_MMR_TERMS] = {
        y, u, w, multiply(y, u), multiply(y, w), multiply(u, w), multiply(multiply(y, u), w)
    };

    return terms[term];
}

template <bool HAS_PIECES>
CUDA_INLINE void follow_curve(Group &result, const Group (&base)[3], int component, int curve,
                              bool has_mmr)
{
    int piece[CONVERT_GROUP];

    EACH (i, CONVERT_GROUP) {
        const float sample = base[component][i];

        piece[i]      = HAS_PIECES ? find_piece(sample, curve) : 0;
        const f32x4 a = load_shared<f32x4>(piece[i], curve);

        result[i] = multiply_add(multiply_add(a.v[2], sample, a.v[1]), sample, a.v[0]);
    }
    if (!has_mmr)
        return;
    EACH (term, CONVERT_MMR_TERMS) {
        EACH (i, CONVERT_GROUP) {
            const f32x4 a = load_shared<f32x4>(piece[i], curve + (1 + term) * PIECES_BYTES);
            const float t = mmr_term(base, i, term);

            result[i] = multiply_add(multiply_add(multiply_add(a.v[2], t, a.v[1]), t, a.v[0]), t,
                                     result[i]);
        }
    }
}

/** From loaded samples to the results of the curves. */
CUDA_INLINE void reshape_group(Group (&samples)[4], const ConvertLightSpec &spec,
                               const ConvertDolbyArgs &args)
{
    Group base[3];

    EACH (c, 3)
        EACH (i, CONVERT_GROUP)
            base[c][i] =
                saturate(multiply_add(samples[c][i], args.to_base.m[c][c], args.to_base.m[c][3]));
    Repeat<3>::run([&](int c) CUDA_LAMBDA {
        const int curve = convert_reshaping_offset(&spec) + c * (int)sizeof(ConvertReshapingCurve);

        if (has_bit(args.kinds.has_pieces, c))
            follow_curve<true>(samples[c], base, c, curve, has_bit(args.kinds.has_mmr, c));
        else
            follow_curve<false>(samples[c], base, c, curve, has_bit(args.kinds.has_mmr, c));
        EACH (i, CONVERT_GROUP)
            samples[c][i] = saturate(samples[c][i]);
    });
}

#endif /* CUDA_CONVERT_DOLBY_CUH */
