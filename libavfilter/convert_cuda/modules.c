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

#include "libavutil/cuda_check.h"
#include "libavutil/intreadwrite.h"
#include "libavutil/mem.h"

#include "cuda/ffmpeg_compat.h"

#include "modules.h"
#include "specialise.h"

#if FF_COMPAT_PTX_COMPRESSED
#include <zlib.h>
#endif

#define CHECK_CU(call) FF_CUDA_CHECK_DL(log, cu, call)

#define RESIDENT_BLOCKS ".minnctapersm 1"
#define VERSION         ".version "
/** The first PTX with shfl.sync. clang labels its output with the oldest that has the target. */
#define LEAST_VERSION "6.0"
#define SPEC_WORDS    (sizeof(ConvertSpec) / sizeof(uint32_t))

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

static void raise_version(char *ptx)
{
    char *version = strstr(ptx, VERSION) + strlen(VERSION);

    if (strtol(version, NULL, 10) < strtol(LEAST_VERSION, NULL, 10))
        memcpy(version, LEAST_VERSION, sizeof(LEAST_VERSION) - 1);
}

static void set_resident_blocks(char *ptx, int blocks)
{
    char *directive = strstr(ptx, RESIDENT_BLOCKS);

    if (blocks)
        directive[strlen(RESIDENT_BLOCKS) - 1] = (char)('0' + blocks);
    else
        memset(directive, ' ', strlen(RESIDENT_BLOCKS));
}

/** FFmpeg's loader leaves this call out. Every driver that it accepts has it. */
static int allow_shared_memory(CUfunction function, int bytes, CudaFunctions *cu, void *log)
{
    enum {
        MAX_DYNAMIC_SHARED_BYTES = 8
    };
    typedef CUresult CUDAAPI SetAttribute(CUfunction function, int attribute, int value);
    SetAttribute *cuFuncSetAttribute = (SetAttribute *)FFNV_SYM_FUNC(cu->lib, "cuFuncSetAttribute");

    return CHECK_CU(cuFuncSetAttribute(function, MAX_DYNAMIC_SHARED_BYTES, bytes));
}

static int load_module(ConvertModule *slot, const ConvertPlan *plan, int shared_bytes,
                       CudaFunctions *cu, void *log)
{
    CUmodule module = NULL;
    uint32_t words[SPEC_WORDS];
    AVBPrint text;
    char *ptx = unpack(kernels[plan->kernel].data, *kernels[plan->kernel].size);
    int ret;

    if (!ptx)
        return AVERROR(ENOMEM);
    raise_version(ptx);
    set_resident_blocks(ptx, plan->spec.resident_blocks);
    av_bprint_init(&text, 0, AV_BPRINT_SIZE_UNLIMITED);
    memcpy(words, &plan->spec, sizeof(words));
    ret = ff_convert_specialise(&text, ptx, words, SPEC_WORDS);
    av_free(ptx);
    if (ret >= 0)
        ret = CHECK_CU(cu->cuModuleLoadData(&module, text.str));
    av_bprint_finalize(&text, NULL);
    if (ret < 0)
        return ret;

    ret = CHECK_CU(cu->cuModuleGetFunction(&slot->function, module, kernels[plan->kernel].name));
    if (ret >= 0 && plan->kernel == CONVERT_KERNEL_TILE_LIGHT)
        ret = allow_shared_memory(slot->function, shared_bytes, cu, log);
    if (ret < 0) {
        CHECK_CU(cu->cuModuleUnload(module));
        return ret;
    }
    slot->module = module;
    slot->kernel = plan->kernel;
    slot->spec   = plan->spec;
    return 0;
}

static void unload_module(ConvertModule *slot, CudaFunctions *cu, void *log)
{
    if (slot->module)
        CHECK_CU(cu->cuModuleUnload(slot->module));
    slot->module   = NULL;
    slot->last_use = 0;
}

int ff_convert_get_kernel(CUfunction *function, ConvertModules *modules, const ConvertPlan *plan,
                          AVCUDADeviceContext *hwctx, void *log)
{
    CudaFunctions *cu   = hwctx->internal->cuda_dl;
    ConvertModule *slot = NULL, *oldest = modules->slots;
    int ret;

    for (int i = 0; i < CONVERT_CACHED_MODULES && !slot; i++) {
        ConvertModule *next = &modules->slots[(modules->latest + i) % CONVERT_CACHED_MODULES];

        if (next->module && next->kernel == plan->kernel &&
            !memcmp(&next->spec, &plan->spec, sizeof(plan->spec)))
            slot = next;
        else if (next->last_use < oldest->last_use)
            oldest = next;
    }
    if (!slot) {
        slot = oldest;
        if (slot->module && (ret = CHECK_CU(cu->cuStreamSynchronize(hwctx->stream))) < 0)
            return ret;
        unload_module(slot, cu, log);
        if ((ret = load_module(slot, plan, modules->shared_bytes, cu, log)) < 0)
            return ret;
    }
    slot->last_use  = ++modules->uses;
    modules->latest = (int)(slot - modules->slots);
    *function       = slot->function;
    return 0;
}

void ff_convert_unload_modules(ConvertModules *modules, AVCUDADeviceContext *hwctx, void *log)
{
    for (int i = 0; i < CONVERT_CACHED_MODULES; i++)
        unload_module(&modules->slots[i], hwctx->internal->cuda_dl, log);
}
