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

#include "libavutil/hwcontext.h"
#include "libavutil/mem.h"
#include "libavutil/opt.h"
#include "libavutil/pixdesc.h"

#include "libavfilter/convert_cuda/request/format.h"
#include "libavfilter/filters.h"

#include "finish.h"
#include "graph.h"
#include "links.h"

/** Goes up from a link by first inputs. The count ends a walk round a graph that has no source. */
#define EACH_LINK_UP(link)                                                             \
    for (unsigned steps_left = (link)->src->graph->nb_filters; (link) && steps_left--; \
         (link)              = (link)->src->nb_inputs ? (link)->src->inputs[0] : NULL)

int ff_cuda_list_has(const AVFilterFormats *list, enum AVPixelFormat format)
{
    for (unsigned i = 0; list && i < list->nb_formats; i++)
        if (list->formats[i] == format)
            return 1;
    return 0;
}

static int is_software(enum AVPixelFormat format)
{
    return !(av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_HWACCEL);
}

int ff_cuda_list_has_software(const AVFilterFormats *list)
{
    for (unsigned i = 0; list && i < list->nb_formats; i++)
        if (is_software(list->formats[i]))
            return 1;
    return 0;
}

int ff_cuda_list_is_cuda(const AVFilterFormats *list)
{
    return list && list->nb_formats == 1 && list->formats[0] == AV_PIX_FMT_CUDA;
}

int ff_cuda_passes_format_on(const AVFilterLink *link)
{
    return link->incfg.formats && link->src->nb_inputs &&
           link->src->inputs[0]->outcfg.formats == link->incfg.formats;
}

int ff_cuda_carries_cuda(const AVFilterLink *link)
{
    if (link->type != AVMEDIA_TYPE_VIDEO)
        return 0;
    EACH_LINK_UP(link)
    {
        if (link->format != AV_PIX_FMT_NONE)
            return link->format == AV_PIX_FMT_CUDA;
        // convert_cuda declares its output late.
        if (ff_cuda_list_is_cuda(link->incfg.formats) || cuda_filter_is(link->src, "convert_cuda"))
            return 1;
        if (!ff_cuda_passes_format_on(link) ||
            !ff_cuda_list_has(link->incfg.formats, AV_PIX_FMT_CUDA))
            return 0;
    }
    return 0;
}

int ff_cuda_can_hold(enum AVPixelFormat format)
{
    return !(av_pix_fmt_desc_get(format)->flags &
             (AV_PIX_FMT_FLAG_HWACCEL | AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_PAL));
}

int ff_cuda_can_read(enum AVPixelFormat format)
{
    ConvertFormat described;

    // swscale's XYZ lacks DCI's scaling, and has another white.
    return ff_convert_describe_format(&described, format) >= 0 && !described.is_xyz;
}

int ff_cuda_can_write(enum AVPixelFormat format)
{
    return ff_cuda_can_read(format) &&
           !(av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_BAYER);
}

/** As libavfilter chooses. @param from  may be unknown, and the first is then taken */
static enum AVPixelFormat nearer(enum AVPixelFormat best, enum AVPixelFormat other,
                                 enum AVPixelFormat from)
{
    if (from == AV_PIX_FMT_NONE || best == from)
        return best == AV_PIX_FMT_NONE ? other : best;
    return av_find_best_pix_fmt_of_2(best, other, from,
                                     av_pix_fmt_desc_get(from)->nb_components % 2 == 0, NULL);
}

enum AVPixelFormat ff_cuda_nearest_format(const AVFilterFormats *list, enum AVPixelFormat from)
{
    enum AVPixelFormat best = AV_PIX_FMT_NONE;

    if (ff_cuda_list_has(list, from))
        return from;
    for (unsigned i = 0; i < list->nb_formats; i++)
        if (ff_cuda_can_write(list->formats[i]))
            best = nearer(best, list->formats[i], from);
    return best;
}

/** The output format that a CUDA filter has been told, or has by its nature. */
static enum AVPixelFormat own_format(const AVFilterContext *ctx)
{
    const AVOption *option =
        ctx->filter->priv_class ? av_opt_find(ctx->priv, "format", NULL, 0, 0) : NULL;
    enum AVPixelFormat format = AV_PIX_FMT_NONE;
    uint8_t *name;

    if (cuda_filter_is(ctx, "chromakey_cuda"))
        return AV_PIX_FMT_YUVA420P;
    if (option && av_opt_get(ctx->priv, option->name, 0, &name) >= 0) {
        format = av_get_pix_fmt((const char *)name);
        av_free(name);
    }
    return format;
}

static enum AVPixelFormat predict(const AVFilterLink *link, unsigned depth);

static enum AVPixelFormat predict_input(const AVFilterContext *ctx, unsigned depth)
{
    return ctx->nb_inputs && ctx->inputs[0]->type == AVMEDIA_TYPE_VIDEO && depth
               ? predict(ctx->inputs[0], depth - 1)
               : AV_PIX_FMT_NONE;
}

static enum AVPixelFormat predict_held(const AVFilterLink *link, unsigned depth)
{
    const AVFilterContext *src = link->src;
    enum AVPixelFormat format;

    if (cuda_filter_is(src, "buffer"))
        return ((const AVHWFramesContext *)ff_buffersrc_hw_frames(src)->data)->sw_format;
    if (cuda_filter_is(src, "hwmap"))
        return AV_PIX_FMT_NONE;
    if (cuda_filter_is(src, CUDA_FINISH_NAME))
        return ff_cuda_finish_format(src, predict_input(src, depth));
    format = own_format(src);
    return format != AV_PIX_FMT_NONE ? format : predict_input(src, depth);
}

/** Leaves in a list the software formats that another has too. @return 0 if that would be none */
static int narrow(AVFilterFormats *list, const AVFilterFormats *other)
{
    int kept[AV_PIX_FMT_NB], count = 0;

    for (unsigned i = 0; other && i < other->nb_formats && count < AV_PIX_FMT_NB; i++)
        if (is_software(other->formats[i]) && ff_cuda_list_has(list, other->formats[i]))
            kept[count++] = other->formats[i];
    if (count) {
        memcpy(list->formats, kept, count * sizeof(*kept));
        list->nb_formats = count;
    }
    return count;
}

/** Goes up while the filters have formats in common, to the one that will convert or to the source.
 */
static enum AVPixelFormat predict_negotiated(const AVFilterLink *link, unsigned depth)
{
    int formats[AV_PIX_FMT_NB];
    AVFilterFormats common  = { .nb_formats = AV_PIX_FMT_NB, .formats = formats };
    enum AVPixelFormat from = AV_PIX_FMT_NONE, best = AV_PIX_FMT_NONE;

    for (int i = 0; i < AV_PIX_FMT_NB; i++)
        formats[i] = i;
    narrow(&common, link->outcfg.formats);
    for (; depth; depth--, link = link->src->inputs[0]) {
        if (!link->incfg.formats)
            return AV_PIX_FMT_NONE;
        if (!narrow(&common, link->incfg.formats) || !ff_cuda_passes_format_on(link))
            break;
    }
    if (!narrow(&common, link->incfg.formats) && !link->src->nb_inputs)
        from = link->incfg.formats->formats[0];
    else
        from = predict_input(link->src, depth);
    for (unsigned i = 0; i < common.nb_formats; i++)
        best = nearer(best, formats[i], from);
    return best;
}

static enum AVPixelFormat predict(const AVFilterLink *link, unsigned depth)
{
    if (ff_cuda_carries_cuda(link))
        return predict_held(link, depth);
    if (link->format == AV_PIX_FMT_NONE)
        return predict_negotiated(link, depth);
    return is_software(link->format) ? link->format : AV_PIX_FMT_NONE;
}

enum AVPixelFormat ff_cuda_predict_format(const AVFilterLink *link)
{
    return predict(link, link->src->graph->nb_filters);
}

const AVFilterContext *ff_cuda_find_origin(const AVFilterLink *link)
{
    EACH_LINK_UP(link)
    if (cuda_filter_is(link->src, "cuda_defer"))
        return link->src;
    return NULL;
}

int ff_cuda_is_in_run(const AVFilterLink *link)
{
    EACH_LINK_UP(link)
    if (cuda_filter_is(link->src, "cuda_defer") || cuda_filter_is(link->src, CUDA_FINISH_NAME))
        return cuda_filter_is(link->src, "cuda_defer");
    return 0;
}

static AVBufferRef *if_cuda(AVBufferRef *device)
{
    return device && ((AVHWDeviceContext *)device->data)->type == AV_HWDEVICE_TYPE_CUDA ? device
                                                                                        : NULL;
}

static AVBufferRef *device_of_frames(const AVBufferRef *frames)
{
    return frames ? if_cuda(((AVHWFramesContext *)frames->data)->device_ref) : NULL;
}

static AVBufferRef *device_of_filter(const AVFilterContext *ctx)
{
    return cuda_filter_is(ctx, "buffer") ? device_of_frames(ff_buffersrc_hw_frames(ctx))
                                         : if_cuda(ctx->hw_device_ctx);
}

AVBufferRef *ff_cuda_find_device(const AVFilterLink *link)
{
    const AVFilterContext *dst = link->dst;
    AVBufferRef *device        = NULL;

    EACH_LINK_UP(link)
    {
        device = device_of_frames(ff_filter_link((AVFilterLink *)link)->hw_frames_ctx);
        if (!device && cuda_filter_is(link->src, "cuda_defer") &&
            !ff_cuda_carries_cuda(link->src->inputs[0]))
            device = if_cuda(link->src->hw_device_ctx);
        if (device)
            return device;
    }
    device = device_of_filter(dst);
    for (unsigned i = 0; i < dst->graph->nb_filters && !device; i++)
        device = device_of_filter(dst->graph->filters[i]);
    return device;
}
