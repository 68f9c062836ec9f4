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

#include "libavfilter/convert_cuda/compat.h"
#include "libavfilter/convert_cuda/filter/frames.h"
#include "libavfilter/convert_cuda/resolve/resolve.h"

#include "stage.h"

/** Light and alpha are left alone, so any tags will do for those if both sides have them. */
static ConvertTags tags_of(const CUDACoding *coding)
{
    const int is_xyz = coding->format.is_xyz;

    return (ConvertTags){ coding->matrix,
                          coding->range,
                          coding->chroma_loc,
                          is_xyz ? AVCOL_PRI_SMPTE428 : AVCOL_PRI_BT709,
                          is_xyz ? AVCOL_TRC_SMPTE428 : AVCOL_TRC_BT709,
                          CONVERT_STRAIGHT };
}

/** Whether the picture, after its turn, starts inside a chroma sample. */
static int is_off_grid(const CUDAStep *step)
{
    const ConvertRect *area     = &step->geometry.in.area;
    const ConvertLayout *layout = &step->in.format.layout;
    const int x = step->geometry.turn & CONVERT_TURN_MIRROR_X ? area->right : area->left;
    const int y = step->geometry.turn & CONVERT_TURN_MIRROR_Y ? area->bottom : area->top;

    return x % (1 << layout->log2_chroma_w) || y % (1 << layout->log2_chroma_h);
}

static int gray_matrix(const CUDACoding *in)
{
    return convert_given_or(AVCOL_SPC_UNSPECIFIED, FF_COMPAT_GRAY_MATRIX,
                            convert_given_or(AVCOL_SPC_UNSPECIFIED, in->matrix, AVCOL_SPC_BT470BG));
}

static ConvertOptions options_for(const CUDAStep *step)
{
    ConvertOptions options = {
        .in            = tags_of(&step->in),
        .out           = tags_of(&step->out),
        .interp_algo   = step->interp,
        .chroma_filter = step->chroma_interp,
        .antialias     = 1,
        .dither        = -1,
        .clamp         = cuda_is_grade(&step->grade) ? 0 : -1,
        .interl        = step->interlaced,
        .tonemap       = CONVERT_TONEMAP_AUTO,
        .guess_matrix  = AVCOL_SPC_BT470BG,
        .linear_white  = CONVERT_WHITE_NITS,
        .controls      = convert_neutral_controls(),
        .passthrough   = 1,
        .demosaic      = CONVERT_DEMOSAIC_BILINEAR,
        .sensor        = { .white_balance = { 1, 1, 1 } },
        .normalisation = { .gain = { 1, 1, 1, 1 } },
    };

    memcpy(options.pad_color, step->pad_color, sizeof(options.pad_color));
    if (step->out.format.model == CONVERT_MODEL_GRAY)
        options.out.matrix = gray_matrix(&step->in);
    // Crops and flips never blend. Each chroma sample is that of the first pixel that it covers.
    if (step->interp == CONVERT_INTERP_AUTO && is_off_grid(step)) {
        options.chroma_filter  = CONVERT_INTERP_NEAREST;
        options.out.chroma_loc = AVCHROMA_LOC_TOPLEFT;
    }
    return options;
}

static int check_sizes(const ConvertGeometry *geometry, void *log)
{
    const ConvertRect *area = &geometry->out.area;
    int ret;

    if ((ret = ff_convert_check_size(log, "The frame size", geometry->in.width,
                                     geometry->in.height)) < 0 ||
        (ret = ff_convert_check_size(log, "The scaled size", convert_rect_width(area),
                                     convert_rect_height(area))) < 0 ||
        (ret = ff_convert_check_size(log, "The padded size", geometry->out.width,
                                     geometry->out.height)) < 0)
        av_log(log, AV_LOG_ERROR,
               "Leave out -cuda, or put hwdownload first, to work on the CPU.\n");
    return ret;
}

static int provide_lut(CUDAStage *stage, const CUDAGrade *grade)
{
    ConvertLut *lut = NULL;

    // A filter keeps its tables for life, so they tell it from any other.
    if (grade->cube == stage->grade.cube && grade->curves[0] == stage->grade.curves[0] &&
        grade->clips == stage->grade.clips)
        return 0;
    // The old one is freed last, so that the runner sees another address.
    if (cuda_is_grade(grade) && !(lut = ff_cuda_make_lut(grade)))
        return AVERROR(ENOMEM);
    av_free(stage->lut);
    stage->lut   = lut;
    stage->grade = *grade;
    return 0;
}

int ff_cuda_run_step(CUDAStage *stage, const CUDAStep *step, AVFrame *out, const AVFrame *in,
                     void *log)
{
    AVBufferRef *device      = ((AVHWFramesContext *)in->hw_frames_ctx->data)->device_ref;
    ConvertOptions options   = options_for(step);
    const ConvertMemory from = ff_convert_frame_memory(in), to = ff_convert_frame_memory(out);
    ConvertResolver resolver = { &options, .notices = { log, CONVERT_ALL_NOTICES } };
    ConvertRequest request   = { .structure = { .in.format  = step->in.format,
                                                .out.format = step->out.format },
                                 .geometry  = step->geometry };
    ConvertTags unused;
    int ret;

    if (!stage->runner.device || stage->runner.device->data != device->data) {
        ff_convert_close_runner(&stage->runner);
        if ((ret = ff_convert_open_runner(&stage->runner, device, log)) < 0)
            return ret;
    }
    if ((ret = provide_lut(stage, &step->grade)) < 0)
        return ret;
    options.lut = stage->lut;
    if ((ret = check_sizes(&step->geometry, log)) < 0 ||
        (ret = ff_convert_resolve(&resolver, &request, &unused, in)) < 0)
        return ret;
    request.structure.repeats_chroma = step->repeats_chroma;
    ff_convert_track_movement(&stage->framing, &request.geometry);
    if ((ret = ff_convert_prepare(&stage->runner, &request)) < 0)
        return ret;
    return ff_convert_run(&stage->runner, &to, &from);
}

void ff_cuda_close_stage(CUDAStage *stage)
{
    ff_convert_close_runner(&stage->runner);
    av_buffer_unref(&stage->pool);
    av_freep(&stage->lut);
}
