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

#define LIGHT_TABLES 3

/** Those of the light stage, in their order in shared memory. @param is_read  the kernel has that
 * stage */
CUDA_INLINE Table light_table(int n, const ConvertLightSpec &spec, const ConvertLightArgs &args,
                              bool is_read)
{
    const int lines                  = CONVERT_LIGHT_TABLE_BYTES / CONVERT_VECTOR_BYTES;
    const Table tables[LIGHT_TABLES] = {
        { args.decoding_table, convert_decodes_by_table(&spec) * lines },
        { args.encoding_table, convert_encodes_by_table(&spec) * lines },
        { args.dolby.table, spec.reshapes * (int)sizeof(ConvertReshaping) / CONVERT_VECTOR_BYTES },
    };

    return Table{ tables[n].address, is_read ? tables[n].vectors : 0 };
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

/** For a kernel that has no other tables. */
CUDA_INLINE void share_light_tables(const ConvertLightSpec &spec, const ConvertLightArgs &args,
                                    int threads)
{
    Table tables[LIGHT_TABLES];

    EACH (n, LIGHT_TABLES)
        tables[n] = light_table(n, spec, args, true);
    share_tables(tables, threads);
}

#endif /* CUDA_CONVERT_SHARE_CUH */
