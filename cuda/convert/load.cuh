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
 * Reads samples of any layout, one component at a time.
 *
 * A sample comes back as its code less the plane's bias, as a subnormal float, or as its bits if
 * the component is raw.
 */

#ifndef CUDA_CONVERT_LOAD_CUH
#define CUDA_CONVERT_LOAD_CUH

#include "common.cuh"

#define MAX_GROUP_WORDS 16 ///< four pixels of four floats

typedef u32 GroupWords[MAX_GROUP_WORDS];

/**
 * A selector for permute_bytes() has a hex digit for each byte of the result. Digits 0 to 3 pick a
 * byte of the first operand, and 4 to 7 one of the second, whose lowest byte is always 0 here.
 */
#define SELECTOR(highest, high, low, lowest) ((highest) << 12 | (high) << 8 | (low) << 4 | (lowest))
#define ZERO_BYTE                            4

/**
 * Takes one sample out of 32 loaded bits.
 * @param position  byte of `word` at which the field's own word starts
 */
CUDA_INLINE float decode_sample(const ConvertSpec &spec, int component, float bias, u32 word,
                                int position)
{
    const ConvertField &field = spec.in.field[component];
    const bool raw            = has_bit(spec.raw, component);
    // A factor that repeats the field's mask over all 32 bits.
    const u32 each_word  = field.bytes == 1 ? 0x01010101 : field.bytes == 2 ? 0x00010001 : 1;
    const int spare_bits = 8 * field.bytes - field.shift - field.depth;

    // These steps serve every sample that the word holds, so the compiler does them once.
    word = choose(spec.in.big_endian, reverse_bytes(word, field.bytes), word);
    word &= (largest_code(field.depth) << field.shift) * each_word;
    const u32 lifted = word << (spare_bits & 31); // each code at the top of its own word

    // The two digits that pick a code of up to 16 bits. One byte gets a zero byte below it.
    const u32 top     = position + field.bytes - 1;
    const u32 top_two = SELECTOR(0, 0, top, field.bytes == 1 ? ZERO_BYTE : top - 1);
    const u32 own     = field.bytes == 1 ? SELECTOR(ZERO_BYTE, ZERO_BYTE, ZERO_BYTE, position)
                                         : SELECTOR(ZERO_BYTE, ZERO_BYTE, 0, 0) | top_two;
    const u32 bits    = choose(field.bytes == 4, word, permute_bytes(word, 0, own));

    // In the low 16 bits of the float 2^(7 + depth), a lifted code counts whole units. So one
    // subtraction converts it and takes off its bias, faster than the GPU's own conversion.
    const u32 base    = power_of_two_bits(7 + field.depth);
    const u32 on_base = permute_bytes(lifted, base, SELECTOR(7, 6, 0, 0) | top_two);
    const float small = subtract(float_from_bits(on_base), add(float_from_bits(base), bias));
    // See CONVERT_SUBNORMAL_SCALE.
    const float tiny = float_from_bits(
        permute_bytes(lifted, 0, SELECTOR(ZERO_BYTE, 0, 0, ZERO_BYTE) | top_two << 4));

    const float code = choose(field.depth == 32, subtract(float_from_u32(bits), bias),
                              choose(has_bit(spec.subnormal, component), tiny, small));
    const float real = choose(field.depth == 32, float_from_bits(bits), float_from_half(bits));
    return choose(raw, float_from_bits(bits >> field.shift), choose(spec.in.is_float, real, code));
}

/** Whether loading an earlier component of the same pixels has loaded this one too. */
CUDA_INLINE bool shares_previous_plane(const ConvertSpec &spec, int component)
{
    const int packing = spec.in.packing;

    // A crop that starts inside a pair parts its luma from its chroma, and is never aligned.
    return spec.loading <=
               (packing == CONVERT_PACKED_PAIRS ? CONVERT_LOAD_VECTORS : CONVERT_LOAD_WORDS) &&
           (packing == CONVERT_SEMI_PLANAR ? component == 2
                                           : packing != CONVERT_PLANAR && component > 0);
}

CUDA_INLINE u32 load_unaligned(u64 address, int bytes)
{
    u32 word = load_global<u8>(address);

    if (bytes > 1)
        word |= load_global<u8>(address + 1) << 8;
    if (bytes > 2)
        word |= load_global<u8>(address + 2) << 16 | (u32)load_global<u8>(address + 3) << 24;
    return word;
}

template <int N>
CUDA_INLINE void load_vectors(GroupWords &words, u64 address, int bytes)
{
    EACH (k, N == 4 ? 4 : 3) {
        if (k == 0 || 4 * N * k < bytes) {
            const Vector<u32, N> vector = load_global<Vector<u32, N>>(address + 4 * N * k);

            EACH (i, N)
                words[N * k + i] = vector.v[i];
        }
    }
}

CUDA_INLINE u32 load_word(u64 address, int bytes)
{
    if (bytes == 4)
        return load_global<u32>(address);
    return bytes == 2 ? load_global<u16>(address) : load_global<u8>(address);
}

/**
 * Sample x, which is the first of a group, or the last of a group or of its row.
 * @param word     keeps what was read, which for a small pixel is the whole of it
 * @param fetched  it holds this pixel already, from another component
 */
CUDA_INLINE float load_sample(const ConvertSpec &spec, int component, const ConvertPlane &plane,
                              int row, int x, u32 &word, bool fetched)
{
    const ConvertField &field = spec.in.field[component];
    const bool aligned        = spec.loading == CONVERT_LOAD_VECTORS;
    // Three bytes at either end of a whole group lie within one word.
    const bool is_triple   = field.step == 3 && !spec.ragged_in;
    const bool whole_pixel = aligned && (field.step == 2 || field.step == 4 || is_triple);
    const int position     = whole_pixel ? field.offset : 0;
    const int skipped      = whole_pixel && is_triple ? x & 1 : 0;
    const u64 address = locate(plane, row, x * field.step - skipped) + (field.offset - position);

    if (!aligned)
        word = load_unaligned(address, field.bytes);
    else if (!whole_pixel || !fetched)
        word =
            load_word(address, !whole_pixel ? field.bytes : field.step + is_triple) >> 8 * skipped;
    return decode_sample(spec, component, plane.bias, word, position);
}

CUDA_INLINE void load_words(GroupWords &words, u64 address, int bytes)
{
    if (!(bytes & 15))
        load_vectors<4>(words, address, bytes);
    else if (!(bytes & 7))
        load_vectors<2>(words, address, bytes);
    else if (!(bytes & 3))
        load_vectors<1>(words, address, bytes);
    else
        words[0] = load_word(address, bytes);
}

/** `bytes` bytes from any address. A word that has none of the first `room` is not read. */
CUDA_INLINE void load_shifted(GroupWords &words, u64 address, int bytes, int room)
{
    const u32 skipped                      = (u32)address & 3;
    const int end                          = (int)skipped + smaller(room, bytes);
    u32 aligned[CONVERT_SHIFTED_WORDS + 1] = { 0 };

    EACH (k, CONVERT_SHIFTED_WORDS + 1)
        if (k == 0 || (4 * k < bytes + 3 && 4 * k < end))
            aligned[k] = load_global<u32>((address & -4ULL) + 4 * k);
    EACH (k, CONVERT_SHIFTED_WORDS)
        words[k] = permute_bytes(aligned[k], aligned[k + 1], 0x3210 + 0x1111 * skipped);
}

/**
 * `count` samples from x, which is a multiple of count and inside the row. Those beyond the row's
 * end are undefined.
 * @param words    keeps what was read
 * @param fetched  it holds this group already, from another component
 */
CUDA_INLINE void load_group(Group &samples, const ConvertSpec &spec, int component,
                            const ConvertPlane &plane, int row, int x, int count, GroupWords &words,
                            bool fetched)
{
    const ConvertField &field = spec.in.field[component];
    const bool by_bytes       = spec.loading == CONVERT_LOAD_BYTES;
    const u64 address         = locate(plane, row, x * field.step);

    if (spec.loading == CONVERT_LOAD_VECTORS && !fetched)
        load_words(words, address, count * field.step);
    if (spec.loading == CONVERT_LOAD_WORDS && !fetched)
        load_shifted(words, address, count * field.step, (plane.width - x) * field.step);
    EACH (i, CONVERT_GROUP) {
        const int offset = field.offset + i * field.step;
        u32 word         = words[0];

        // Picks words[offset / 4], among those that sample i can be in.
        EACH (k, MAX_GROUP_WORDS - 1)
            word = choose(k < 4 * i + 3 && offset >> 2 == k + 1, words[k + 1], word);
        if (by_bytes)
            word = load_unaligned(locate(plane, row, smaller(x + i, plane.width - 1) * field.step) +
                                      field.offset,
                                  field.bytes);
        samples[i] = decode_sample(spec, component, plane.bias, word, by_bytes ? 0 : offset & 3);
    }
}

/** The nearest row of a plane, which by field is one of the same field. */
CUDA_INLINE int nearest_row(int row, int height, bool by_field)
{
    const int field = by_field ? row & 1 : 0;
    const int last  = height - 1 - (by_field ? (height - 1 - row) & 1 : 0);

    return clip(row, field, last);
}

/** Repeats a row's last sample over the rest of the group that starts at x. */
CUDA_INLINE void repeat_last_sample(Group &samples, const ConvertSpec &spec, int x, int width)
{
    EACH (i, CONVERT_GROUP - 1)
        samples[i + 1] = choose(spec.ragged_in && x + i + 1 >= width, samples[i], samples[i + 1]);
}

#endif /* CUDA_CONVERT_LOAD_CUH */
