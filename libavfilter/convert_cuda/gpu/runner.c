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

#include "libavfilter/convert_cuda/plan/print.h"

#include "runner.h"

int ff_convert_open_runner(ConvertRunner *runner, AVBufferRef *device, void *log)
{
    AVCUDADeviceContext *hwctx = ((AVHWDeviceContext *)device->data)->hwctx;
    ConvertDriver *driver      = &runner->driver;
    int ret;

    runner->device = av_buffer_ref(device);
    if (!runner->device)
        return AVERROR(ENOMEM);
    *driver = (ConvertDriver){ log, hwctx, hwctx->internal->cuda_dl };
    if ((ret = ff_convert_enter(driver)) < 0)
        return ret;
    return ff_convert_leave(driver, ff_convert_query_driver(driver));
}

void ff_convert_close_runner(ConvertRunner *runner)
{
    const ConvertDriver *driver = &runner->driver;

    if (runner->has_run) {
        const int pushed = ff_convert_enter(driver) >= 0;

        if (pushed)
            CONVERT_CALL(driver, cuStreamSynchronize(driver->hwctx->stream));
        ff_convert_unload_modules(&runner->modules, driver);
        for (int i = 0; i < CONVERT_MAX_PASSES; i++) {
            ff_convert_free_buffer(&runner->tables[i], driver);
            ff_convert_free_buffer(&runner->scratch[i], driver);
        }
        ff_convert_free_residents(&runner->residents, driver);
        if (pushed)
            ff_convert_leave(driver, 0);
    }
    ff_convert_free_plan(&runner->plan);
    ff_convert_free_plan(&runner->spare);
    av_buffer_unref(&runner->device);
    memset(runner, 0, sizeof(*runner));
}

int ff_convert_prepare(ConvertRunner *runner, const ConvertRequest *request)
{
    int remade;

    if (convert_differs(&runner->plan.request.structure, &request->structure,
                        sizeof(request->structure))) {
        FFSWAP(ConvertPlan, runner->plan, runner->spare);
        runner->buffers_ready = 0;
    }
    ff_convert_note_tables(&runner->residents, request);
    if ((remade = ff_convert_update_plan(&runner->plan, request, &runner->driver.limits)) <= 0)
        return remade;
    if (remade & CONVERT_PART_GEOMETRY)
        runner->buffers_ready = 0;
    ff_convert_print_plan(runner->driver.log, &runner->plan, remade);
    return 0;
}

/** Gives the GPU the tables and the scratch of the plan's geometry. */
static int provide_buffers(ConvertRunner *runner)
{
    const ConvertPlan *plan = &runner->plan;
    int ret;

    for (int i = 0; i < plan->nb_passes && !runner->buffers_ready; i++) {
        const ConvertTables *tables = &plan->passes[i].geometry.tables;

        if ((ret = ff_convert_upload(&runner->tables[i], tables->data, tables->size,
                                     &runner->driver)) < 0 ||
            (ret = ff_convert_reserve(&runner->scratch[i], plan->passes[i].scratch.bytes,
                                      &runner->driver)) < 0)
            return ret;
    }
    runner->buffers_ready = 1;
    return 0;
}

static ConvertMemory scratch_memory(const ConvertScratch *scratch, uint64_t address)
{
    ConvertMemory memory = { 0 };

    for (size_t i = 0; i * scratch->plane_bytes < scratch->bytes; i++)
        memory.planes[i] = (ConvertPlaneMemory){ address + i * scratch->plane_bytes, scratch->pitch,
                                                 address + scratch->bytes };
    return memory;
}

static int launch_passes(ConvertRunner *runner, const ConvertMemory *out, const ConvertMemory *in)
{
    ConvertBindings bindings = { .in = *in };
    int ret =
        ff_convert_provide_residents(&runner->residents, &bindings, &runner->plan, &runner->driver);

    if (ret < 0)
        return ret;
    for (int i = 0; i < runner->plan.nb_passes; i++) {
        const ConvertPass *pass = &runner->plan.passes[i];
        ConvertLaunch launch;
        CUfunction function;

        bindings.out =
            pass->scratch.bytes ? scratch_memory(&pass->scratch, runner->scratch[i].address) : *out;
        bindings.tables = runner->tables[i].address;
        ff_convert_bind(&launch, pass, &bindings);
        if ((ret = ff_convert_get_kernel(&function, &runner->modules, launch.kernel, &launch.spec,
                                         &runner->driver)) < 0 ||
            (ret = ff_convert_queue_kernel(&runner->driver, function, &launch.shape,
                                           &launch.args)) < 0)
            return ret;
        if (pass->scratch.bytes)
            bindings.in = bindings.out;
    }
    return 0;
}

int ff_convert_run(ConvertRunner *runner, const ConvertMemory *out, const ConvertMemory *in)
{
    int ret = ff_convert_enter(&runner->driver);

    if (ret < 0)
        return ret;
    runner->has_run = 1;
    if ((ret = provide_buffers(runner)) >= 0)
        ret = launch_passes(runner, out, in);
    return ff_convert_leave(&runner->driver, ret);
}
