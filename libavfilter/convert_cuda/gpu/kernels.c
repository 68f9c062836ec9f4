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

#include "libavutil/avassert.h"
#include "libavutil/avstring.h"
#include "libavutil/intreadwrite.h"
#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/compat.h"

#include "kernels.h"
#include "libavfilter/convert_cuda/ptx/specialise.h"

#if FF_COMPAT_PTX_COMPRESSED
#include <zlib.h>
#endif

#define RESIDENT_BLOCKS ".minnctapersm 1"
#define BODY            "\n{\n"
#define SPEC_WORDS      (sizeof(ConvertSpec) / sizeof(uint32_t))

/** What a module must ask of the driver and the GPU, and how its kernel must begin. */
typedef struct Preamble {
    int version, target; ///< in tenths
    const char *first_instruction;
} Preamble;

/** shfl.sync came with PTX 6.0. clang labels its output with the oldest PTX that it can. */
static const Preamble plain_preamble = { 60, 0, "" };
static const Preamble early_preamble = { 78, 90, "griddepcontrol.wait;\n" };

#define DECLARE_PTX(name)                              \
    extern const unsigned char ff_##name##_ptx_data[]; \
    extern const unsigned int ff_##name##_ptx_len
#define KERNEL(name)                                      \
    {                                                     \
#name, ff_##name##_ptx_data, &ff_##name##_ptx_len \
    }

DECLARE_PTX(convert_direct);
DECLARE_PTX(convert_direct_far);
DECLARE_PTX(convert_strip);
DECLARE_PTX(convert_tile);
DECLARE_PTX(convert_tile_light);

static const struct {
    const char *name;
    const unsigned char *data;
    const unsigned *size;
} kernels[CONVERT_KERNELS] = {
    [CONVERT_KERNEL_DIRECT]     = KERNEL(convert_direct),
    [CONVERT_KERNEL_DIRECT_FAR] = KERNEL(convert_direct_far),
    [CONVERT_KERNEL_STRIP]      = KERNEL(convert_strip),
    [CONVERT_KERNEL_TILE]       = KERNEL(convert_tile),
    [CONVERT_KERNEL_TILE_LIGHT] = KERNEL(convert_tile_light),
};

/** ff_cuda_load_module() would load the text at once. @return NULL if out of memory */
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

static void set_resident_blocks(char *ptx, int blocks)
{
    char *directive = strstr(ptx, RESIDENT_BLOCKS);

    if (blocks)
        directive[strlen(RESIDENT_BLOCKS) - 1] = (char)('0' + blocks);
    else
        memset(directive, ' ', strlen(RESIDENT_BLOCKS));
}

static char *add_preamble(const char *ptx, const Preamble *preamble)
{
    const char *body = strstr(ptx, BODY);
    int major, minor, target, length = 0, version;

    av_sscanf(ptx, ".version %d.%d .target sm_%d%n", &major, &minor, &target, &length);
    av_assert0(length && body);
    body += strlen(BODY);
    version = FFMAX(10 * major + minor, preamble->version);
    return av_asprintf(".version %d.%d\n.target sm_%d%.*s%s%s", version / 10, version % 10,
                       FFMAX(target, preamble->target), (int)(body - ptx) - length, ptx + length,
                       preamble->first_instruction, body);
}

const char *ff_convert_kernel_name(enum ConvertKernel kernel)
{
    return kernels[kernel].name;
}

char *ff_convert_make_source(const ConvertPlan *plan, int launched_early)
{
    char *general = unpack(kernels[plan->kernel].data, *kernels[plan->kernel].size), *result = NULL;
    uint32_t words[SPEC_WORDS];
    AVBPrint special;

    if (!general)
        return NULL;
    set_resident_blocks(general, plan->spec.resident_blocks);
    memcpy(words, &plan->spec, sizeof(words));
    av_bprint_init(&special, 0, AV_BPRINT_SIZE_UNLIMITED);
    if (ff_convert_specialise(&special, general, words, SPEC_WORDS) >= 0)
        result = add_preamble(special.str, launched_early ? &early_preamble : &plain_preamble);
    av_bprint_finalize(&special, NULL);
    av_free(general);
    return result;
}
