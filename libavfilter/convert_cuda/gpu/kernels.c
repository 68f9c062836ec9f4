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

#include <assert.h>
#include <stddef.h>
#include <string.h>

#include "libavutil/intreadwrite.h"
#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/compat.h"
#include "libavfilter/convert_cuda/ptx/module.h"

#include "kernels.h"

#if FF_COMPAT_PTX_COMPRESSED
#include <zlib.h>
#endif

#define SPEC_WORDS (sizeof(ConvertSpec) / sizeof(uint32_t))

static_assert(offsetof(ConvertSpec, weights) == CONVERT_WEIGHTS_WORD * sizeof(uint32_t) &&
                  _Alignof(ConvertSpec) == sizeof(uint32_t),
              "kernels read a spec as 32-bit words, with the weights last");

#define DECLARE_PTX(NAME, name)                                \
    extern const unsigned char ff_convert_##name##_ptx_data[]; \
    extern const unsigned int ff_convert_##name##_ptx_len;
#define LIST_PTX(NAME, name) \
    { "convert_" #name, ff_convert_##name##_ptx_data, &ff_convert_##name##_ptx_len },

CONVERT_EACH_KERNEL(DECLARE_PTX)

static const struct {
    const char *name;
    const unsigned char *data;
    const unsigned *size;
} kernels[CONVERT_KERNELS] = { CONVERT_EACH_KERNEL(LIST_PTX) };

/**
 * The embedded PTX as text. ff_cuda_load_module() would load it before it could be specialised.
 * @return NULL if out of memory
 */
static char *unpack(const unsigned char *data, unsigned size)
{
#if FF_COMPAT_PTX_COMPRESSED
    const unsigned length = AV_RL32(data + size - 4); // gzip ends with it
    char *text            = av_mallocz(length + 1);
    z_stream stream       = {
              .next_in = data, .avail_in = size, .next_out = (Bytef *)text, .avail_out = length
    };
    const int failed = !text || inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK ||
                       inflate(&stream, Z_FINISH) != Z_STREAM_END;

    inflateEnd(&stream);
    if (!failed)
        return text;
    av_free(text);
    return NULL;
#else
    return av_memdup(data, size + 1);
#endif
}

const char *ff_convert_kernel_name(enum ConvertKernel kernel)
{
    return kernels[kernel].name;
}

int ff_convert_specialise_kernel(char **ptx, enum ConvertKernel kernel, const ConvertSpec *spec,
                                 int launched_early, void *log)
{
    char *general = unpack(kernels[kernel].data, *kernels[kernel].size);
    uint32_t words[SPEC_WORDS];
    const PTXChoices choices = { words, SPEC_WORDS, spec->registers, launched_early };
    int ret;

    if (!general)
        return AVERROR(ENOMEM);
    memcpy(words, spec, sizeof(words));
    ret = ff_convert_make_module(ptx, general, &choices, log);
    av_free(general);
    return ret;
}
