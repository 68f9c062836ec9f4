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

#include "libavfilter/convert_cuda/plan/batch.h"

#include "check.h"
#include "launcher.h"

static_assert(sizeof(ConvertBatchArgs) <= 4096, "every GPU takes that many bytes of arguments");

int ff_convert_open_launcher(ConvertLauncher *launcher, const ConvertSlots *slots,
                             const AVCUDADeviceContext *hwctx, void *log)
{
    ConvertDriver *driver = &launcher->driver;
    int ret;

    launcher->slots             = slots;
    launcher->hwctx             = *hwctx;
    launcher->modules.keeps_all = 1;
    *driver = (ConvertDriver){ log, &launcher->hwctx, hwctx->internal->cuda_dl };
    if ((ret = ff_convert_enter(driver)) < 0)
        return ret;
    return ff_convert_leave(driver, ff_convert_query_driver(driver));
}

void ff_convert_close_launcher(ConvertLauncher *launcher)
{
    const ConvertDriver *driver = &launcher->driver;

    if (launcher->has_started) {
        const int pushed = ff_convert_enter(driver) >= 0;

        ff_convert_unload_modules(&launcher->modules, driver);
        ff_convert_free_residents(&launcher->residents, driver);
        ff_convert_free_still(&launcher->still, driver);
        if (pushed)
            ff_convert_leave(driver, 0);
    }
    for (int i = 0; i < CONVERT_OPEN_KINDS; i++)
        ff_convert_free_plan(&launcher->kinds[i].plan);
}

static int provide_residents(ConvertLauncher *launcher, ConvertBindings *bindings,
                             const ConvertPlan *plan)
{
    const ConvertDriver *driver = &launcher->driver;
    const unsigned before       = launcher->residents.uploaded;
    int ret = plan->request.structure.reshapes ? ff_convert_is_capturing(driver) : 0;

    if (ret > 0) {
        av_log(driver->log, AV_LOG_ERROR,
               "A batch that applies Dolby Vision cannot be captured in a CUDA graph.\n");
        return AVERROR(ENOSYS);
    }
    if (ret >= 0)
        ret = ff_convert_provide_residents(&launcher->residents, bindings, plan, driver);
    // The next call may be on another stream.
    if (ret >= 0 && launcher->residents.uploaded != before)
        ret = CONVERT_CALL(driver, cuStreamSynchronize(driver->hwctx->stream));
    if (ret < 0)
        launcher->residents.uploaded = before;
    return ret;
}

/** Binds a pass, and finds or compiles its kernel. */
static int prepare_launch(ConvertLaunch *launch, CUfunction *function, ConvertLauncher *launcher,
                          const ConvertPass *pass, ConvertBindings *bindings,
                          enum ConvertLoading loading)
{
    bindings->out    = ff_convert_slot_memory(launcher->slots, launcher->batch->output);
    bindings->tables = launcher->still.tables.address;
    ff_convert_bind(launch, pass, bindings);
    ff_convert_make_batch_spec(&launch->spec, pass, &launcher->slots->fitting);
    launch->spec.loading = loading;
    return ff_convert_get_kernel(function, &launcher->modules, CONVERT_KERNEL_BATCH, &launch->spec,
                                 &launcher->driver);
}

static int compile(ConvertLauncher *launcher, const ConvertPass *pass, enum ConvertLoading loading)
{
    ConvertLaunch launch;
    CUfunction function;

    return prepare_launch(&launch, &function, launcher, pass, &(ConvertBindings){ 0 }, loading);
}

/** A new kind compiles all that its sources may need, so that no later size or pitch has to. */
static int compile_kind(ConvertLauncher *launcher, ConvertKind *kind)
{
    const ConvertPass *pass = kind->plan.passes;
    ConvertStill *still     = &launcher->still;
    int ret;

    if ((ret = compile(launcher, pass, CONVERT_LOAD_VECTORS)) < 0 ||
        (ret = compile(launcher, pass, CONVERT_LOAD_BYTES)) < 0)
        return ret;
    if (!convert_differs(&still->request.structure, &kind->plan.request.structure,
                         sizeof(ConvertStructure))) {
        still->pass.values = pass->values;
        ret                = compile(launcher, &still->pass, CONVERT_LOAD_VECTORS);
    }
    kind->is_compiled = ret >= 0;
    return ret;
}

static int launch_waiting(ConvertLauncher *launcher, ConvertWaiting *waiting,
                          const ConvertPlan *plan, const ConvertPass *pass)
{
    const AVConvertCUDABatch *batch = launcher->batch;
    const ConvertDriver *driver     = &launcher->driver;
    ConvertBindings bindings        = { 0 };
    ConvertBatchArgs args           = { .rules.fitting = launcher->slots->fitting };
    ConvertLaunch launch;
    CUfunction function;
    int slot = 0, count, ret = provide_residents(launcher, &bindings, plan);

    if (ret < 0 ||
        (ret = prepare_launch(&launch, &function, launcher, pass, &bindings, waiting->loading)) < 0)
        return ret;
    args.frame = launch.args.frame;
    ff_convert_describe_items(&args.items, batch, launcher->slots, waiting, launcher->owes_padding);
    while (ret >= 0 && (count = ff_convert_take_items(&args, &slot, batch, launch.spec.turn))) {
        const ConvertLaunchShape shape =
            launch.spec.tile.moves
                ? ff_convert_plan_batch(&args.rules, pass, count,
                                        ff_convert_largest_box(&args.items, count), &driver->limits)
                : ff_convert_describe_still(&args.still, pass, &launch.args.tile, count);

        ret = ff_convert_queue_kernel(driver, function, &shape, &args);
    }
    launcher->owes_padding = 0;
    waiting->count         = 0;
    return ret;
}

static int flush_kind(ConvertLauncher *launcher, ConvertKind *kind)
{
    int ret = kind->waiting.count
                  ? launch_waiting(launcher, &kind->waiting, &kind->plan, kind->plan.passes)
                  : 0;

    if (ret >= 0 && kind->waiting_still.count) {
        launcher->still.pass.values = kind->plan.passes->values;
        ret = launch_waiting(launcher, &kind->waiting_still, &kind->plan, &launcher->still.pass);
    }
    return ret;
}

/** The one with the request's structure, or else that which was longest unused. */
static ConvertKind *choose_kind(ConvertLauncher *launcher, const ConvertRequest *request)
{
    ConvertKind *oldest = launcher->kinds;

    for (ConvertKind *kind = launcher->kinds; kind < launcher->kinds + CONVERT_OPEN_KINDS; kind++) {
        if (!convert_differs(&kind->plan.request.structure, &request->structure,
                             sizeof(request->structure)))
            return kind;
        if (kind->last_use < oldest->last_use)
            oldest = kind;
    }
    return oldest;
}

/** Sources that wait for another request are launched first. */
static int prepare_kind(ConvertLauncher *launcher, ConvertKind *kind, const ConvertRequest *request)
{
    int ret;

    kind->last_use = ++launcher->uses;
    if (!ff_convert_plan_serves(&kind->plan, request)) {
        if ((ret = flush_kind(launcher, kind)) < 0 ||
            (ret = ff_convert_update_plan(&kind->plan, request, &launcher->driver.limits)) < 0)
            return ret;
        kind->is_compiled &= !(ret & CONVERT_PART_STRUCTURE);
    }
    return kind->is_compiled ? 0 : compile_kind(launcher, kind);
}

static int add_source(ConvertLauncher *launcher, const ConvertSource *source, int index)
{
    ConvertRequest request = source->request;
    ConvertKind *kind      = choose_kind(launcher, &request);
    ConvertWaiting *waiting;
    int ret;

    if (!launcher->has_started &&
        (ret = ff_convert_make_still(&launcher->still, source, launcher->batch,
                                     &launcher->driver)) < 0)
        return ret;
    launcher->has_started = 1;
    ff_convert_generalise_request(&request, &launcher->slots->extent);
    if ((ret = prepare_kind(launcher, kind, &request)) < 0)
        return ret;

    waiting = ff_convert_still_serves(&launcher->still, source, launcher->batch)
                  ? &kind->waiting_still
                  : &kind->waiting;
    ff_convert_add_waiting(waiting, &kind->plan.passes->structure, source, index);
    // The next source may bring other curves, so one that has any cannot wait.
    ff_convert_note_tables(&launcher->residents, &request);
    return request.reshaping || waiting->count == CONVERT_BATCH_SOURCES ? flush_kind(launcher, kind)
                                                                        : 0;
}

int ff_convert_launch_batch(ConvertLauncher *launcher, ConvertSourceReader *reader,
                            const AVConvertCUDABatch *batch, CUstream stream)
{
    int ret = ff_convert_enter(&launcher->driver);

    if (ret < 0)
        return ret;
    launcher->hwctx.stream = stream;
    launcher->batch        = batch;
    launcher->owes_padding = 1;
    ff_convert_note_boxes(reader, batch);
    for (int i = 0; i < batch->nb_sources && ret >= 0; i++) {
        ConvertSource source;

        if ((ret = ff_convert_read_source(reader, &source, convert_source_at(batch, i))) >= 0)
            ret = add_source(launcher, &source, i);
        else
            av_log(launcher->driver.log, AV_LOG_ERROR, "Source %d of the batch cannot be used.\n",
                   i);
    }
    for (int i = 0; i < CONVERT_OPEN_KINDS; i++) {
        if (ret >= 0)
            ret = flush_kind(launcher, &launcher->kinds[i]);
        launcher->kinds[i].waiting.count = launcher->kinds[i].waiting_still.count = 0;
    }
    return ff_convert_leave(&launcher->driver, ret);
}
