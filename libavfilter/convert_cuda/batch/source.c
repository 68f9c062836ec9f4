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

#include <math.h>
#include <string.h>

#include "libavutil/avstring.h"

#include "libavfilter/convert_cuda/filter/frames.h"
#include "libavfilter/convert_cuda/resolve/turn.h"

#include "check.h"
#include "source.h"

int ff_convert_open_reader(ConvertSourceReader *reader, ConvertOptions *options,
                           const ConvertSlots *slots, CUcontext context)
{
    reader->slots     = slots;
    reader->context   = context;
    reader->format.id = AV_PIX_FMT_NONE;
    reader->resolver  = (ConvertResolver){
         .options     = options,
         .demands     = { { AVCOL_SPC_UNSPECIFIED, UINT_MAX },
                          { AVCOL_RANGE_UNSPECIFIED, UINT_MAX },
                          { CONVERT_ALPHA_UNSPECIFIED, UINT_MAX } },
         .notices.log = options,
         .reshaping   = &reader->reshaping,
    };
    reader->plain = av_frame_alloc();
    return reader->plain ? 0 : AVERROR(ENOMEM);
}

void ff_convert_close_reader(ConvertSourceReader *reader)
{
    av_frame_free(&reader->plain);
}

static int set_format(ConvertSourceReader *reader, enum AVPixelFormat id)
{
    if (id == reader->format.id)
        return 0;
    reader->format_name[0] = 0;
    return ff_convert_require_format(reader->resolver.notices.log, &reader->format, id, 0);
}

static int read_frame(ConvertSourceReader *reader, ConvertSource *source, const AVFrame *frame)
{
    const AVHWFramesContext *frames =
        frame->hw_frames_ctx ? (const void *)frame->hw_frames_ctx->data : NULL;
    void *log = reader->resolver.notices.log;

    if (!frames || frames->format != AV_PIX_FMT_CUDA) {
        av_log(log, AV_LOG_ERROR,
               "A source is not a CUDA frame. Give the decoder a CUDA device, or upload the frame "
               "with av_hwframe_transfer_data().\n");
        return AVERROR(EINVAL);
    }
    if (((const AVCUDADeviceContext *)frames->device_ctx->hwctx)->cuda_ctx != reader->context) {
        av_log(log, AV_LOG_ERROR,
               "A source is a frame of another CUDA context than the batch's.\n");
        return AVERROR(EINVAL);
    }
    source->memory = ff_convert_frame_memory(frame);
    return set_format(reader, frames->sw_format);
}

static int find_format(ConvertSourceReader *reader, const char *name)
{
    enum AVPixelFormat id;
    int ret;

    if (name && *name && !strcmp(name, reader->format_name))
        return 0;
    if (!name || (id = av_get_pix_fmt(name)) == AV_PIX_FMT_NONE) {
        av_log(reader->resolver.notices.log, AV_LOG_ERROR,
               "A source needs a frame, or a format such as nv12 (see ffmpeg -pix_fmts), and has "
               "'%s'.\n",
               name ? name : "");
        return AVERROR(EINVAL);
    }
    if ((ret = set_format(reader, id)) >= 0)
        av_strlcpy(reader->format_name, name, sizeof(reader->format_name));
    return ret;
}

static int read_planes(ConvertSourceReader *reader, ConvertSource *source,
                       const AVConvertCUDASource *given)
{
    AVFrame *frame = reader->plain;

    // The resolver takes any value that names nothing as unspecified. A matrix of 0 would name GBR.
    frame->colorspace          = convert_given_or(0, given->matrix, AVCOL_SPC_UNSPECIFIED);
    frame->color_primaries     = given->primaries;
    frame->color_trc           = given->transfer;
    frame->color_range         = given->range;
    frame->chroma_location     = given->chroma_location;
    frame->sample_aspect_ratio = (AVRational){ given->aspect_num, given->aspect_den };
    frame->width               = given->width;
    frame->height              = given->height;
    for (int i = 0; i < FF_ARRAY_ELEMS(given->data); i++)
        source->memory.planes[i] = (ConvertPlaneMemory){ given->data[i], given->pitch[i] };
    return find_format(reader, given->format);
}

static int choose_turn(ConvertResolver *resolver, const AVConvertCUDASource *given)
{
    const ConvertOptions *options = resolver->options;

    if (given->frame)
        return ff_convert_choose_turn(
            options, av_frame_get_side_data(given->frame, AV_FRAME_DATA_DISPLAYMATRIX),
            &resolver->notices);
    return ff_convert_turn_for_angle(options, given->display_rotation ? given->display_rotation
                                                                      : options->display_rotation);
}

void ff_convert_note_boxes(ConvertSourceReader *reader, const AVConvertCUDABatch *batch)
{
    float *longest = reader->longest;

    longest[CONVERT_ACROSS] = longest[CONVERT_DOWN] = batch->boxes ? 0 : CONVERT_MAX_SIZE;
    for (int i = 0; i < batch->nb_items && batch->boxes; i++) {
        const ConvertBox box = convert_host_box(batch, i);

        for (int d = 0; d < CONVERT_DIRECTIONS; d++)
            if (isfinite(box.edge[d]) && isfinite(box.edge[d + CONVERT_DIRECTIONS]))
                longest[d] = FFMAX(longest[d], box.edge[d + CONVERT_DIRECTIONS] - box.edge[d]);
    }
}

static int check_reduction(const ConvertSourceReader *reader, const ConvertGeometry *geometry)
{
    const ConvertRect in          = convert_turn_extent(geometry->in, geometry->turn).area;
    const ConvertFitting *fitting = &reader->slots->fitting;
    const double width  = FFMIN((double)convert_rect_width(&in), reader->longest[CONVERT_ACROSS]);
    const double height = FFMIN((double)convert_rect_height(&in), reader->longest[CONVERT_DOWN]);

    if (width <= AV_CONVERT_CUDA_MAX_REDUCTION * fitting->width &&
        height <= AV_CONVERT_CUDA_MAX_REDUCTION * fitting->height)
        return 0;
    av_log(reader->resolver.notices.log, AV_LOG_ERROR,
           "A box may be as large as %gx%g, which is too much for slots of %dx%d: a batch reduces "
           "by at most %d. "
           "The convert_cuda filter has no such limit.\n",
           width, height, fitting->width, fitting->height, AV_CONVERT_CUDA_MAX_REDUCTION);
    return AVERROR(EINVAL);
}

int ff_convert_read_source(ConvertSourceReader *reader, ConvertSource *source,
                           const AVConvertCUDASource *given)
{
    const AVFrame *frame      = given->frame ? given->frame : reader->plain;
    ConvertRequest *request   = &source->request;
    ConvertGeometry *geometry = &request->geometry;
    void *log                 = reader->resolver.notices.log;
    ConvertTags unused;
    int ret = given->frame ? read_frame(reader, source, frame) : read_planes(reader, source, given);

    if (ret < 0 ||
        (ret = ff_convert_check_size(log, "The source size", frame->width, frame->height)) < 0 ||
        (ret = ff_convert_check_planes(log, &reader->format, frame->width, &source->memory)) < 0 ||
        (ret = ff_convert_apply_crop_fields(log, &source->area, frame)) < 0)
        return ret;

    if (reader->format.is_bayer) {
        av_log(log, AV_LOG_ERROR,
               "%s cannot be used in a batch. Demosaic it with the convert_cuda filter first.\n",
               ff_convert_format_name(&reader->format));
        return AVERROR(ENOSYS);
    }

    memset(request, 0, sizeof(*request));
    request->structure.in.format  = reader->format;
    request->structure.out.format = reader->slots->format;
    geometry->in                  = (ConvertExtent){ frame->width, frame->height, source->area };
    geometry->out                 = reader->slots->extent;
    geometry->out.area            = (ConvertRect){ 0 }; // any item may be empty, so every kind pads
    geometry->turn                = choose_turn(&reader->resolver, given);
    geometry->subpixel            = 1;
    source->pixel_aspect = convert_pixel_aspect(frame->sample_aspect_ratio, geometry->turn);
    if ((ret = check_reduction(reader, geometry)) < 0 ||
        (ret = ff_convert_resolve(&reader->resolver, request, &unused, frame)) < 0)
        return ret;
    if (convert_multiplies_first(&request->structure) && convert_is_subsampled(&reader->format)) {
        av_log(log, AV_LOG_ERROR,
               "out_alpha_mode=premultiplied cannot be used in a batch with %s, whose chroma has "
               "no alpha of its own. "
               "Convert it to a 4:4:4 format first.\n",
               ff_convert_format_name(&reader->format));
        return AVERROR(ENOSYS);
    }
    geometry->out.area = convert_place_item(CONVERT_WHOLE_BOX, &source->area, source->pixel_aspect,
                                            geometry->turn, &reader->slots->fitting)
                             .picture;
    // No command can change the picture controls.
    request->structure.adjustable = reader->resolver.options->adjusting;
    return 0;
}
