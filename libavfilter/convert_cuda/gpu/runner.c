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

#include "runner.h"

#define CALL(call) CONVERT_CALL(&device->driver, call)

#define MAX_VECTOR_BYTES 16

int ff_convert_open_device(ConvertDevice *device, AVBufferRef *ref, void *log)
{
    AVCUDADeviceContext *hwctx = ((AVHWDeviceContext *)ref->data)->hwctx;
    ConvertDriver *driver      = &device->driver;
    int ret;

    device->ref = av_buffer_ref(ref);
    if (!device->ref)
        return AVERROR(ENOMEM);
    *driver = (ConvertDriver){ log, hwctx, hwctx->internal->cuda_dl };
    if ((ret = ff_convert_enter(driver)) < 0)
        return ret;
    return ff_convert_leave(driver, ff_convert_query_driver(driver));
}

void ff_convert_close_device(ConvertDevice *device)
{
    if (device->modules.uses || device->tables) {
        const int pushed = ff_convert_enter(&device->driver) >= 0;

        if (pushed)
            CALL(cuStreamSynchronize(device->driver.hwctx->stream));
        ff_convert_unload_modules(&device->modules, &device->driver);
        if (device->tables)
            CALL(cuMemFree(device->tables));
        if (pushed)
            ff_convert_leave(&device->driver, 0);
    }
    ff_convert_free_plan(&device->plan);
    av_buffer_unref(&device->ref);
    memset(device, 0, sizeof(*device));
}

int ff_convert_prepare(ConvertDevice *device, const ConvertRequest *request)
{
    AVBPrint text;
    int ret;

    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only replans
    if (!memcmp(&device->request, request, sizeof(*request)))
        return 0;
    memset(&device->request, 0, sizeof(device->request));
    device->tables_uploaded = 0;
    if ((ret = ff_convert_make_plan(&device->plan, request, &device->driver.limits)) < 0)
        return ret;
    memcpy(&device->request, request, sizeof(*request));

    av_bprint_init(&text, 0, AV_BPRINT_SIZE_AUTOMATIC);
    ff_convert_print_plan(&text, &device->plan, request);
    av_log(device->driver.log, AV_LOG_VERBOSE, "%s\n", text.str);
    return 0;
}

/** The copy is queued on the stream, behind the kernels that still read the old tables. */
static int upload_tables(ConvertDevice *device)
{
    const ConvertTables *tables = &device->plan.tables;
    CUdeviceptr larger;
    int ret;

    if (device->tables_uploaded || !tables->size)
        return 0;
    if (tables->size > device->tables_size) {
        if (device->tables && (ret = CALL(cuStreamSynchronize(device->driver.hwctx->stream))) < 0)
            return ret;
        if ((ret = CALL(cuMemAlloc(&larger, tables->size))) < 0)
            return ret;
        if (device->tables)
            CALL(cuMemFree(device->tables));
        device->tables      = larger;
        device->tables_size = tables->size;
    }
    ret = CALL(cuMemcpyHtoDAsync(device->tables, tables->data, tables->size,
                                 device->driver.hwctx->stream));
    if (ret < 0)
        return ret;
    ff_convert_place_tables(&device->plan, device->tables);
    device->tables_uploaded = 1;
    return 0;
}

/** Whether groups of this many bytes can move as the widest vectors that divide them. */
static int suits_vectors(const ConvertPlane *plane, int bytes)
{
    return !((plane->address | plane->pitch) & (FFMIN(bytes & -bytes, MAX_VECTOR_BYTES) - 1));
}

/** A row's last group may run past its last pixel, but not past the frame's memory. */
static int can_read_whole_groups(const AVFrame *frame, const ConvertPlane *plane, int group,
                                 int step)
{
    const uint64_t last_row =
        plane->address + (uint64_t)FFMAX(plane->pitch, 0) * (plane->height - 1);

    if (plane->width % group == 0)
        return 1;
    for (int i = 0; i < FF_ARRAY_ELEMS(frame->buf) && frame->buf[i]; i++) {
        const uint64_t offset = last_row - (uintptr_t)frame->buf[i]->data;

        if (offset < frame->buf[i]->size)
            return (uint64_t)FFALIGN(plane->width, group) * step <= frame->buf[i]->size - offset;
    }
    return 0;
}

static void bind_frames(ConvertPlan *plan, const ConvertFormat *format, const AVFrame *out,
                        const AVFrame *in)
{
    ConvertSpec *spec = &plan->spec;

    spec->narrow_in = spec->narrow_out = 0;
    for (int c = 0; c < 4; c++) {
        const ConvertSource *source = &plan->source[c];
        ConvertPlane *from = &plan->args.frame.in[c], *to = &plan->args.frame.out[c];
        const int step      = spec->in.field[c].step;
        const int out_bytes = spec->coalescing ? MAX_VECTOR_BYTES
                                               : (CONVERT_GROUP >> convert_log2_w(format, c)) *
                                                     spec->out.field[c].step;

        from->pitch   = in->linesize[source->plane];
        from->address = (uintptr_t)in->data[source->plane] + (int64_t)source->y * from->pitch +
                        (int64_t)source->x * step;
        to->pitch   = out->linesize[format->plane[c]];
        to->address = (uintptr_t)out->data[format->plane[c]];
        if (step)
            spec->narrow_in |= !suits_vectors(from, source->group * step) ||
                               !can_read_whole_groups(in, from, source->group, step);
        if (spec->out.field[c].step)
            spec->narrow_out |= !suits_vectors(to, out_bytes);
    }
}

/** Prefetching takes a plane for one run of memory, so it pays only if most of that is read. */
static void bind_prefetch(ConvertPlan *plan, const ConvertSide *side)
{
    ConvertTileArgs *args = &plan->args.tile;

    for (int c = 0; c < plan->spec.tile.planes; c++) {
        const ConvertPlane *plane = &args->frame.in[c];
        const int top             = side->area.top >> convert_log2_h(&side->format, c);
        const int64_t bytes =
            (int64_t)(convert_rect_width(&side->area) >> convert_log2_w(&side->format, c)) *
            plan->spec.in.field[c].step;
        const int dense = plane->pitch > 0 && 4 * bytes >= 3LL * plane->pitch;
        const int lines = dense
                              ? (int)(((int64_t)(plane->height - top - 1) * plane->pitch + bytes) /
                                      CONVERT_PREFETCH_LINE)
                              : 0;

        args->prefetch[c] = (ConvertPrefetch){
            plane->address + (int64_t)top * plane->pitch, lines,
            FFMIN(convert_divide_up(lines, plan->blocks_across * plan->blocks_down), plan->threads)
        };
    }
}

int ff_convert_launch(ConvertDevice *device, AVFrame *out, const AVFrame *in)
{
    ConvertPlan *plan = &device->plan;
    CUfunction kernel;
    int ret;

    bind_frames(plan, &device->request.out.format, out, in);
    bind_prefetch(plan, &device->request.in);
    if ((ret = ff_convert_enter(&device->driver)) < 0)
        return ret;
    if ((ret = upload_tables(device)) >= 0 &&
        (ret = ff_convert_get_kernel(&kernel, &device->modules, plan, &device->driver)) >= 0)
        ret = ff_convert_queue_kernel(&device->driver, kernel, plan);
    return ff_convert_leave(&device->driver, ret);
}
