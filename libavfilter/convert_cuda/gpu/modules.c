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

#include "libavutil/mem.h"

#include "kernels.h"
#include "modules.h"

static int load_module(ConvertModule *slot, enum ConvertKernel kernel, const ConvertSpec *spec,
                       const ConvertDriver *driver)
{
    CUmodule module = NULL;
    char *ptx       = NULL;
    int ret = ff_convert_specialise_kernel(&ptx, kernel, spec, driver->launches_early, driver->log);

    if (ret >= 0)
        ret = CONVERT_CALL(driver, cuModuleLoadData(&module, ptx));
    av_free(ptx);
    if (ret < 0)
        return ret;

    ret = CONVERT_CALL(
        driver, cuModuleGetFunction(&slot->function, module, ff_convert_kernel_name(kernel)));
    if (ret >= 0 && (convert_is_tiled(kernel) || kernel == CONVERT_KERNEL_BATCH))
        ret = ff_convert_allow_shared_memory(driver, slot->function);
    if (ret < 0) {
        CONVERT_CALL(driver, cuModuleUnload(module));
        return ret;
    }
    slot->module = module;
    slot->kernel = kernel;
    slot->spec   = *spec;
    return 0;
}

static void unload_module(ConvertModule *slot, const ConvertDriver *driver)
{
    if (slot->module)
        CONVERT_CALL(driver, cuModuleUnload(slot->module));
    slot->module   = NULL;
    slot->last_use = 0;
}

/** @param oldest  receives, if there is no such module, a free slot or else the longest unused */
static ConvertModule *find_module(ConvertModules *modules, ConvertModule **oldest,
                                  enum ConvertKernel kernel, const ConvertSpec *spec)
{
    *oldest = modules->slots;
    for (int i = 0; i < CONVERT_CACHED_MODULES; i++) {
        ConvertModule *next = &modules->slots[(modules->latest + i) % CONVERT_CACHED_MODULES];

        if (next->module && next->kernel == kernel && !memcmp(&next->spec, spec, sizeof(*spec)))
            return next;
        if (next->last_use < (*oldest)->last_use)
            *oldest = next;
    }
    return NULL;
}

int ff_convert_get_kernel(CUfunction *function, ConvertModules *modules, enum ConvertKernel kernel,
                          const ConvertSpec *spec, const ConvertDriver *driver)
{
    ConvertModule *slot, *oldest;
    int ret;

    while (!(slot = find_module(modules, &oldest, kernel, spec)) && modules->keeps_all &&
           oldest->module) {
        if (!modules->more && !(modules->more = av_mallocz(sizeof(*modules))))
            return AVERROR(ENOMEM);
        modules            = modules->more;
        modules->keeps_all = 1;
    }
    if (!slot) {
        slot = oldest;
        if (slot->module &&
            (ret = CONVERT_CALL(driver, cuStreamSynchronize(driver->hwctx->stream))) < 0)
            return ret;
        unload_module(slot, driver);
        if ((ret = load_module(slot, kernel, spec, driver)) < 0)
            return ret;
    }
    slot->last_use  = ++modules->uses;
    modules->latest = (int)(slot - modules->slots);
    *function       = slot->function;
    return 0;
}

static void unload_slots(ConvertModules *modules, const ConvertDriver *driver)
{
    for (int i = 0; i < CONVERT_CACHED_MODULES; i++)
        unload_module(&modules->slots[i], driver);
}

void ff_convert_unload_modules(ConvertModules *modules, const ConvertDriver *driver)
{
    unload_slots(modules, driver);
    while (modules->more) {
        ConvertModules *more = modules->more;

        modules->more = more->more;
        unload_slots(more, driver);
        av_free(more);
    }
}
