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
 * Copying into memory that the GPU will fetch. It is all inline, as libavfilter uses it too.
 */

#ifndef AVCODEC_CRC32_STREAMING_H
#define AVCODEC_CRC32_STREAMING_H

#include <stdint.h>
#include <string.h>

#include "config.h"

#include "libavutil/macros.h"

#define STREAMING_LINE_BYTES 64
/** Less than this is copied sooner than a thread wakes. */
#define STREAMING_MIN_SHARED_BYTES (512 << 10)
/** What a thread takes at a time. */
#define STREAMING_SLICE_BYTES (128 << 10)

/**
 * Only the GPU reads the copy, so it goes past the cache. Ordinary stores, which first fetch the
 * lines that they overwrite, take twice as long on some servers.
 */
static inline void ff_stream_bytes(uint8_t *dst, const uint8_t *src, size_t size)
{
#if ARCH_X86_64 && HAVE_INLINE_ASM
    const size_t head = FFMIN(-(uintptr_t)dst % STREAMING_LINE_BYTES, size);

    memcpy(dst, src, head);
    for (dst += head, src += head, size -= head; size >= STREAMING_LINE_BYTES;
         dst += STREAMING_LINE_BYTES, src += STREAMING_LINE_BYTES, size -= STREAMING_LINE_BYTES) {
        __asm__ volatile("prefetcht1 2048(%1)\n"
                         "movups   (%1), %%xmm0\n"
                         "movups 16(%1), %%xmm1\n"
                         "movups 32(%1), %%xmm2\n"
                         "movups 48(%1), %%xmm3\n"
                         "movntps %%xmm0,   (%0)\n"
                         "movntps %%xmm1, 16(%0)\n"
                         "movntps %%xmm2, 32(%0)\n"
                         "movntps %%xmm3, 48(%0)\n"
                         :
                         : "r"(dst), "r"(src)
                         : "xmm0", "xmm1", "xmm2", "xmm3", "memory");
    }
#endif
    memcpy(dst, src, size);
}

/** Each thread calls this after its last ff_stream_bytes(), before the GPU may read. */
static inline void ff_finish_streaming(void)
{
#if ARCH_X86_64 && HAVE_INLINE_ASM
    __asm__ volatile("sfence" : : : "memory");
#endif
}

#endif /* AVCODEC_CRC32_STREAMING_H */
