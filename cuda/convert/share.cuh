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
 * Copies tables to the start of shared memory.
 */

#ifndef CUDA_CONVERT_SHARE_CUH
#define CUDA_CONVERT_SHARE_CUH

#include "common.cuh"

#define SHARE_BURST 3 ///< vectors of each table

struct Table {
    u64 address;
    int vectors;
};

CUDA_INLINE Table light_table(u64 address, bool is_read)
{
    return Table{ address, is_read ? CONVERT_LIGHT_TABLE_BYTES / CONVERT_VECTOR_BYTES : 0 };
}

/**
 * Puts the tables one after another. The block can do nothing until they are there, so a burst of
 * loads goes out before the first store. The caller then waits for the block.
 */
template <int N>
CUDA_INLINE void share_tables(const Table (&tables)[N], int threads)
{
    int longest = 0;

    EACH (n, N)
        longest = larger(longest, tables[n].vectors);
    ROLLED for (int done = 0; done < longest; done += SHARE_BURST * threads)
    {
        u32x4 vectors[N][SHARE_BURST] = {};
        int start                     = 0;

        EACH (n, N)
            EACH (k, SHARE_BURST)
                if (k * threads < tables[n].vectors)
                    vectors[n][k] = load_global<u32x4>(add_product(
                        tables[n].address,
                        smaller(done + k * threads + thread_index(), tables[n].vectors - 1),
                        CONVERT_VECTOR_BYTES));
        EACH (n, N) {
            EACH (k, SHARE_BURST)
                if (k * threads < tables[n].vectors &&
                    done + thread_index() < tables[n].vectors - k * threads)
                    store_shared((done + thread_index()) * CONVERT_VECTOR_BYTES, vectors[n][k],
                                 (start + k * threads) * CONVERT_VECTOR_BYTES);
            start += tables[n].vectors;
        }
        if (SHARE_BURST * threads >= longest)
            break;
    }
}

#endif /* CUDA_CONVERT_SHARE_CUH */
