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
 * Modules and launches. A kernel is the host build of the same source, found by its name, and
 * its specialisation is read from the array that the PTX declares. With STANDIN_RUN=ptx it is the
 * PTX itself.
 *
 * With STANDIN_PTX_DIR set, each module is also saved there, for ptxas to check.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "internal.h"
#include "ptx/interpreter.h"

#define SPEC_ARRAY         "spec_words[] = {"
#define TARGET             ".target sm_"
#define WAITING_BODY       "\n{\ngriddepcontrol.wait;\n"
#define EARLY_LAUNCH       6
#define MAX_FUNCTIONS      16
#define MAX_THREADS        1024
#define MAX_GRID_HEIGHT    65535
#define BASIC_SHARED_BYTES (48 << 10)

struct CUfunc_st {
    StandinKernel *source;    ///< NULL for PTX that a test wrote
    const PTXKernel *decoded; ///< NULL unless it is interpreted
    CUmodule module;
    int shared_bytes;
};

struct CUmod_st {
    CUcontext context;
    char *ptx;
    PTXModule *decoded;
    uint32_t spec[STANDIN_MAX_SPEC_WORDS];
    struct CUfunc_st functions[MAX_FUNCTIONS];
    int nb_functions;
};

static StandinKernel *kernels;

void standin_register_kernel(StandinKernel *kernel)
{
    kernel->next = kernels;
    kernels      = kernel;
}

const StandinKernel *standin_kernels(void)
{
    return kernels;
}

static StandinKernel *find_source(const char *name)
{
    StandinKernel *kernel = kernels;

    while (kernel && strcmp(kernel->name, name))
        kernel = kernel->next;
    return kernel;
}

static int interprets_ptx(void)
{
    const char *choice = getenv("STANDIN_RUN");

    if (choice && strcmp(choice, "ptx") && strcmp(choice, "source"))
        standin_abort("STANDIN_RUN is source or ptx");
    return choice && !strcmp(choice, "ptx");
}

static void save_ptx(const char *ptx)
{
    static int serial;
    const char *dir = getenv("STANDIN_PTX_DIR");
    char path[4096];
    FILE *file;

    if (!dir)
        return;
    snprintf(path, sizeof(path), "%s/%d-%d.ptx", dir, (int)getpid(), serial++);
    file = fopen(path, "wb");
    if (!file || fputs(ptx, file) < 0 || fclose(file))
        standin_abort("cannot write %s", path);
}

CUresult cuModuleLoadData(CUmodule *result_module, const void *image)
{
    ENTER_IN_CONTEXT();
    CUmodule module;
    const char *target = strstr(image, TARGET);
    char *words;

    if (!strstr(image, ".version") || strstr(image, " SPEC_") || !target ||
        strtol(target + strlen(TARGET), NULL, 10) > standin_model()->sm)
        return ERROR_INVALID_PTX;
    module = calloc(1, sizeof(*module));
    if (!module || !(module->ptx = strdup(image))) {
        free(module);
        return ERROR_OUT_OF_MEMORY;
    }
    module->context = standin_context(__func__);
    words           = strstr(module->ptx, SPEC_ARRAY);
    if (words) {
        words += strlen(SPEC_ARRAY);
        for (int i = 0; i < STANDIN_MAX_SPEC_WORDS && *words != '}'; i++, words++)
            module->spec[i] = strtoul(words, &words, 16);
    }
    save_ptx(module->ptx);
    if (interprets_ptx())
        module->decoded = ptx_decode_module(module->ptx);
    standin_track(RESOURCE_MODULE, 1);
    *result_module = module;
    return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module)
{
    ENTER_RELEASE();
    ptx_free_module(module->decoded);
    free(module->ptx);
    free(module);
    standin_track(RESOURCE_MODULE, -1);
    return result;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    ENTER();
    char entry[256];
    int found;
    StandinKernel *source    = find_source(name);
    const PTXKernel *decoded = module->decoded ? ptx_find_kernel(module->decoded, name) : NULL;

    snprintf(entry, sizeof(entry), ".entry %s(", name);
    found = module->decoded ? decoded != NULL : source && strstr(module->ptx, entry);
    if (!found || module->nb_functions == MAX_FUNCTIONS)
        return ERROR_NO_SYMBOL;
    *function  = &module->functions[module->nb_functions++];
    **function = (struct CUfunc_st){ source, decoded, module, BASIC_SHARED_BYTES };
    return CUDA_SUCCESS;
}

/** Only the limit on shared memory is known. */
CUresult cuFuncSetAttribute(CUfunction function, int attribute, int value)
{
    ENTER();
    if (attribute != 8 || value > standin_model()->shared_bytes)
        return ERROR_INVALID_VALUE;
    function->shared_bytes = value;
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned threads_x, unsigned threads_y, unsigned threads_z,
                        unsigned shared_bytes, CUstream stream, void **params, void **extra)
{
    ENTER();
    void *shared;

    if (function->module->context != standin_context(__func__))
        standin_abort("launch of a kernel from another context");
    if (!grid_x || !grid_y || grid_y > MAX_GRID_HEIGHT || !threads_x || threads_x > MAX_THREADS ||
        shared_bytes > function->shared_bytes || grid_z != 1 || threads_y != 1 || threads_z != 1)
        return ERROR_INVALID_VALUE;
    if (function->decoded && threads_x > ptx_max_threads(function->decoded))
        return ERROR_INVALID_VALUE;
    if (!(shared = standin_alloc_aligned(16, shared_bytes ? shared_bytes : 1)))
        return ERROR_OUT_OF_MEMORY;

    for (int y = 0; y < grid_y; y++) {
        for (int x = 0; x < grid_x; x++) {
            memset(shared, 0xFF, shared_bytes); // NaN, so that a stale float shows
            standin_thread = (StandinThread){ 0,           (int)threads_x,         x,     y,
                                              (int)grid_x, function->module->spec, shared };
            if (function->decoded)
                ptx_run_block(function->decoded, params[0], shared_bytes);
            else
                standin_run_block(function->source->run, params[0]);
        }
    }
    if (function->decoded && function->source)
        function->source->interpreted++;
    standin_free_aligned(shared);
    return CUDA_SUCCESS;
}

typedef struct LaunchConfig {
    unsigned grid[3], threads[3], shared_bytes;
    CUstream stream;
    const struct {
        int id, padding, value;
    } * attributes;
    unsigned nb_attributes;
} LaunchConfig;

/** Only an early launch is known. It is counted, and made to fail, as cuLaunchKernel. */
CUresult cuLaunchKernelEx(const LaunchConfig *config, CUfunction function, void **params,
                          void **extra)
{
    if (standin_model()->sm < 90 || config->nb_attributes != 1 ||
        config->attributes->id != EARLY_LAUNCH || config->attributes->value != 1)
        return ERROR_INVALID_VALUE;
    if (!strstr(function->module->ptx, WAITING_BODY))
        standin_abort("early launch of a kernel that does not begin by waiting");
    if (function->decoded && function->source)
        __atomic_fetch_add(&function->source->interpreted_early, 1, __ATOMIC_RELAXED);
    return cuLaunchKernel(function, config->grid[0], config->grid[1], config->grid[2],
                          config->threads[0], config->threads[1], config->threads[2],
                          config->shared_bytes, config->stream, params, extra);
}
