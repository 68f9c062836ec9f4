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
 * Packs codes into any layout and writes them. Nothing beyond a row's last pixel is touched.
 */

#ifndef CUDA_CONVERT_STORE_CUH
#define CUDA_CONVERT_STORE_CUH

#include "common.cuh"

#define NO_EXCHANGE (-1)

/** One row of a brick, ready to be packed: [component][column]. */
typedef u32 Codes[4][CONVERT_GROUP];

/** Joins four pixels, if they are of exactly SIZE words. */
template <int SIZE, int WORDS>
CUDA_INLINE void join_words(u32 (&words)[WORDS], const u32 (&pixel)[CONVERT_GROUP][4], int step)
{
    EACH (k, 4 * SIZE < WORDS ? 4 * SIZE : WORDS)
        words[k] = choose(step == 4 * SIZE, pixel[k / SIZE][k % SIZE], words[k]);
}

/** Joins four pixels of `step` bytes. A pixel has at most N words. */
template <int N>
CUDA_INLINE void join_pixels(u32 (&words)[4 * N], const u32 (&pixel)[CONVERT_GROUP][4], int step)
{
    EACH (k, 4 * N)
        words[k] = pixel[k / N][k % N];
    words[0] = choose(step == 1,
                      pixel[0][0] + (pixel[1][0] << 8) + (pixel[2][0] << 16) + (pixel[3][0] << 24),
                      words[0]);
    EACH (k, 2)
        words[k] = choose(step == 2, pixel[2 * k][0] + (pixel[2 * k + 1][0] << 16), words[k]);
    if (N == 1)
        return;

    const u32 threes[3] = { permute_bytes(pixel[0][0], pixel[1][0], 0x4210),
                            permute_bytes(pixel[1][0], pixel[2][0], 0x5421),
                            permute_bytes(pixel[2][0], pixel[3][0], 0x6542) };
    EACH (k, 3)
        words[k] = choose(step == 3, threes[k], words[k]);
    EACH (k, N / 2) {
        const u32 *a = pixel[2 * k], *b = pixel[2 * k + 1];
        const u32 sixes[3] = { a[0], permute_bytes(a[1], b[0], 0x5410),
                               permute_bytes(b[0], b[1], 0x5432) };

        EACH (n, 3)
            words[3 * k + n] = choose(step == 6, sixes[n], words[3 * k + n]);
    }
    join_words<1>(words, pixel, step);
    join_words<2>(words, pixel, step);
    join_words<3>(words, pixel, step);
}

/** Writes the first `bytes` bytes, at any address. */
template <int WORDS>
CUDA_INLINE void store_narrow(u64 address, u32 (&words)[WORDS], int bytes)
{
    ROLLED for (; bytes > 0; bytes -= 4, address += 4)
    {
        if (bytes >= 4 && !(address & 3)) {
            store_global<u32>(address, words[0]);
        } else {
            EACH (i, 4)
                if (i < bytes)
                    store_global<u8>(address + i, words[0] >> 8 * i);
        }
        EACH (k, WORDS - 1)
            words[k] = words[k + 1];
    }
}

/** Hands the words to write(offset, vector) in the widest vectors that divide `bytes`. */
template <int N, int WORDS, typename Writer>
CUDA_INLINE void write_as(const Writer &writer, const u32 (&words)[WORDS], int bytes)
{
    EACH (k, WORDS == 4 ? 1 : N == 4 ? 4 : 3) {
        Vector<u32, N> vector;

        EACH (i, N)
            vector.v[i] = words[N * k + i];
        if (k == 0 || 4 * N * k < bytes)
            Writer::write(writer.start + 4 * N * k, vector);
    }
}

template <int WORDS, typename Writer>
CUDA_INLINE void write_words(const Writer &writer, const u32 (&words)[WORDS], int bytes)
{
    if (!(bytes & 15))
        write_as<4>(writer, words, bytes);
    else if (!(bytes & 7))
        write_as<2>(writer, words, bytes);
    else if (!(bytes & 3))
        write_as<1>(writer, words, bytes);
    else if (bytes == 2)
        Writer::write(writer.start, (u16)words[0]);
    else
        Writer::write(writer.start, (u8)words[0]);
}

struct GlobalWriter {
    u64 start;

    template <typename T>
    CUDA_INLINE void write(u64 address, T value)
    {
        store_global<T>(address, value);
    }
};

struct SharedWriter {
    int start;

    template <typename T>
    CUDA_INLINE void write(int offset, T value)
    {
        store_shared<T>(offset, value);
    }
};

template <int WORDS>
CUDA_INLINE void store_words(const ConvertSpec &spec, const ConvertPlane &plane, int row,
                             int row_bytes, int offset, u32 (&words)[WORDS], int bytes)
{
    const int room = row_bytes - offset;

    if (!spec.narrow_out && (room >= bytes || !(spec.ragged_out || spec.coalescing)))
        write_words(GlobalWriter{ locate(plane, row, offset) }, words, bytes);
    else if (spec.narrow_out || spec.ragged_out)
        store_narrow(locate(plane, row, offset), words, smaller(room, bytes));
}

CUDA_INLINE int lane_index()
{
    return thread_index() & (CONVERT_WARP - 1);
}

/** Lays a warp's consecutive groups side by side in shared memory. @return where they start */
template <int WORDS>
CUDA_INLINE int exchange_groups(const ConvertSpec &spec, const u32 (&words)[WORDS], int bytes,
                                int exchange)
{
    const int start =
        exchange + convert_coalescing_bytes(thread_index() - lane_index(), spec.out.field[0].step);

    sync_warp();
    write_words(SharedWriter{ start + lane_index() * bytes }, words, bytes);
    sync_warp();
    return start;
}

/**
 * Deals the exchanged bytes out to the lanes again, a vector at a time. With wide pixels, each
 * direct store would skip over memory.
 * @param offset  in the row, of the warp's first group
 */
CUDA_INLINE void store_coalesced(const ConvertSpec &spec, const ConvertPlane &plane, int row,
                                 int row_bytes, int offset, int start, int bytes)
{
    EACH (k, 4) {
        const int place = CONVERT_VECTOR_BYTES * (CONVERT_WARP * k + lane_index());

        if (CONVERT_VECTOR_BYTES * k < bytes &&
            (CONVERT_VECTOR_BYTES * (k + 1) <= bytes || place < CONVERT_WARP * bytes)) {
            u32x4 vector = load_shared<u32x4>(start + place);

            store_words(spec, plane, row, row_bytes, offset + place, vector.v,
                        CONVERT_VECTOR_BYTES);
        }
    }
}

/** The same at any address: a word at a time, and then the bytes around the aligned words. */
CUDA_INLINE void store_staggered(const ConvertPlane &plane, int row, int row_bytes, int offset,
                                 int start, int bytes)
{
    const u64 address = locate(plane, row, offset);
    const int count   = smaller(row_bytes - offset, CONVERT_WARP * bytes);
    const int head    = -(int)address & 3;
    const int first   = 4 * lane_index();
    const int tail    = head + (larger(count - head, 0) & -4);
    const int loose   = lane_index() < head ? lane_index() : tail + lane_index() - head;

    // The count is constant once specialised, and the driver's compiler unrolls the loop.
    for (int done = 0; done < CONVERT_WARP * bytes; done += 4 * CONVERT_WARP) {
        const int at = start + first + done;
        const u32 word =
            permute_bytes(load_shared<u32>(at), load_shared<u32>(at + 4), 0x3210 + 0x1111 * head);

        if (head + first + done < tail)
            store_global(address + (u32)(head + first) + done, word);
    }
    if (loose < count)
        store_global(address + (u32)loose, load_shared<u8>(start + loose));
}

/**
 * Writes a group of `bytes` bytes at `offset` in its row.
 * @param exchange  offset of the shared memory for coalescing, or NO_EXCHANGE
 */
template <int WORDS>
CUDA_INLINE void store_group(const ConvertSpec &spec, const ConvertPlane &plane, int row,
                             int row_bytes, int offset, u32 (&words)[WORDS], int bytes,
                             int exchange)
{
    const bool is_wide = 4 * WORDS > CONVERT_VECTOR_BYTES && bytes > CONVERT_VECTOR_BYTES;

    if (exchange == NO_EXCHANGE || !spec.coalescing || !(spec.narrow_out || is_wide)) {
        store_words(spec, plane, row, row_bytes, offset, words, bytes);
        return;
    }

    const int start = exchange_groups(spec, words, bytes, exchange);

    offset -= lane_index() * bytes;
    if (spec.narrow_out)
        store_staggered(plane, row, row_bytes, offset, start, bytes);
    else
        store_coalesced(spec, plane, row, row_bytes, offset, start, bytes);
}

/** Packs the components FIRST to LAST that are in `members`. A pixel has at most N words. */
template <int N, int FIRST, int LAST>
CUDA_INLINE void pack_group(u32 (&words)[4 * N], const ConvertLayout &layout, const Codes &codes,
                            int members)
{
    const int step              = layout.field[FIRST].step;
    const int bytes             = layout.field[FIRST].bytes;
    u32 pixel[CONVERT_GROUP][4] = { { 0 } };

    EACH (n, LAST - FIRST + 1) {
        const int c               = FIRST + n;
        const ConvertField &field = layout.field[c];
        // U and V of a pair take turns in the same place of each pixel.
        const int offset = field.offset >= step ? field.offset - step : field.offset;
        const int shift  = 8 * (offset & 3) + field.shift;

        EACH (k, N)
            EACH (i, CONVERT_GROUP)
                pixel[i][k] +=
                    choose(has_bit(members, c) && offset >> 2 == k, codes[c][i] << shift, 0U);
    }
    join_pixels<N>(words, pixel, step);
    EACH (k, 4 * N)
        words[k] = choose(layout.big_endian, reverse_bytes(words[k], bytes), words[k]);
}

/** The plane of component 0, with all that shares it. */
CUDA_INLINE void store_first_plane(const ConvertSpec &spec, const ConvertPlane &plane,
                                   const Codes &own, int x, int y, int exchange)
{
    const ConvertLayout &out = spec.out;
    const bool pairs         = out.packing == CONVERT_PACKED_PAIRS;
    const bool u_first       = out.field[1].offset < out.field[2].offset;
    const int step           = out.field[0].step;
    const int row_bytes      = (pairs ? (plane.width + 1) & ~1 : plane.width) * step;
    int members              = 1 << 0 | pairs << 1; // component 1 stands for U and V in turn
    u32 words[16];
    Codes codes;

    EACH (c, 4) {
        members |= (out.packing == CONVERT_PACKED && out.field[c].depth) << c;
        EACH (i, CONVERT_GROUP)
            codes[c][i] = own[c][i];
    }
    EACH (i, CONVERT_GROUP)
        codes[1][i] =
            choose(pairs, choose(u_first != (i & 1), own[1][i / 2], own[2][i / 2]), own[1][i]);
    // At an odd width, the last pair's spare luma sample repeats the last pixel.
    EACH (i, 2)
        codes[0][2 * i + 1] = choose(pairs && spec.ragged_out && x + 2 * i + 1 >= plane.width,
                                     own[0][2 * i], own[0][2 * i + 1]);

    pack_group<4, 0, 3>(words, out, codes, members);
    store_group(spec, plane, y, row_bytes, x * step, words, CONVERT_GROUP * step, exchange);
}

/**
 * Any other plane: that of component FIRST, which LAST shares if it is in `members`.
 * @param x,count  in the plane's own samples
 */
template <int FIRST, int LAST>
CUDA_INLINE void store_plane(const ConvertSpec &spec, const ConvertPlane &plane, const Codes &codes,
                             int members, int x, int count, int y, int exchange)
{
    const int step = spec.out.field[FIRST].step;
    u32 words[4];

    pack_group<1, FIRST, LAST>(words, spec.out, codes, members);
    store_group(spec, plane, y, plane.width * step, x * step, words, count * step, exchange);
}

/** U and V, or G and B, if they are not in the first plane. */
CUDA_INLINE void store_chroma(const ConvertSpec &spec, const ConvertArgs &args, const Codes &codes,
                              int x, int count, int y, int exchange)
{
    const bool planar = spec.out.packing == CONVERT_PLANAR;

    store_plane<1, 2>(spec, args.out[1], codes, planar ? 1 << 1 : CONVERT_CHROMA_MASK, x, count, y,
                      exchange);
    if (planar)
        store_plane<2, 2>(spec, args.out[2], codes, 1 << 2, x, count, y, exchange);
}

#endif /* CUDA_CONVERT_STORE_CUH */
