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
 * The display matrix of CUDA frames that ffmpeg does not turn.
 */

#include <math.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/display.h"
#include "libavutil/mem.h"
#include "libavutil/opt.h"

#include "hooks.h"

/** What the filters after an input do. */
typedef struct Survey {
    double degrees;
    int follows, turns, mirrors; ///< one has rotate=auto; turns by an angle of its own; flips
    AVFilterContext **seen;
    int nb_seen;
} Survey;

static int64_t int_option(AVFilterContext *ctx, const char *name)
{
    int64_t value = 0;

    av_opt_get_int(ctx->priv, name, 0, &value);
    return value;
}

static void survey_filter(Survey *survey, AVFilterContext *ctx)
{
    const char *name = ctx->filter->name;
    int automatic    = 0;

    survey->turns |= av_strstart(name, "transpose", NULL) || !strcmp(name, "rotate");
    survey->mirrors |= av_strstart(name, "hflip", NULL) || av_strstart(name, "vflip", NULL);
    if (strcmp(name, "convert_cuda") != 0)
        return;
    av_opt_eval_int(ctx->priv, av_opt_find(ctx->priv, "rotate", NULL, 0, 0), "auto", &automatic);
    if (int_option(ctx, "rotate") == automatic) {
        survey->follows = 1;
        // Before FFmpeg 8, links cannot tell it.
        av_opt_set_double(ctx->priv, "display_rotation", survey->degrees, 0);
    } else {
        survey->turns |= int_option(ctx, "rotate") != 0;
        survey->mirrors |= int_option(ctx, "hflip") || int_option(ctx, "vflip");
    }
}

static int survey_from(Survey *survey, AVFilterContext *ctx)
{
    int ret;

    for (int i = 0; i < survey->nb_seen; i++)
        if (survey->seen[i] == ctx)
            return 0;
    if ((ret = av_dynarray_add_nofree(&survey->seen, &survey->nb_seen, ctx)) < 0)
        return ret;
    survey_filter(survey, ctx);
    for (unsigned i = 0; i < ctx->nb_outputs && ret >= 0; i++)
        if (ctx->outputs[i])
            ret = survey_from(survey, ctx->outputs[i]->dst);
    return ret;
}

int cuda_check_rotation(CudaInput *input, AVFilterContext *first, const int32_t matrix[9],
                        enum AVPixelFormat format, int autorotate)
{
    const double degrees = round(av_display_rotation_get(matrix));
    Survey survey        = { isnan(degrees) ? 0 : degrees };
    int ret;

    if ((autorotate && (format != AV_PIX_FMT_CUDA || input->device)) ||
        (survey.degrees == 0 && matrix[4] >= 0))
        return CUDA_MATRIX_AS_USUAL;
    ret = survey_from(&survey, first);
    av_free(survey.seen);
    if (ret < 0 || !autorotate)
        return ret < 0 ? ret : CUDA_MATRIX_AS_USUAL;
    if (survey.follows)
        return CUDA_MATRIX_KEPT;
    // A flip cannot make up for a quarter turn.
    if (survey.turns || (survey.mirrors && fmod(survey.degrees, 180) == 0))
        return CUDA_MATRIX_DROPPED;
    av_log_once(
        first->graph, AV_LOG_WARNING, AV_LOG_VERBOSE, &input->has_warned,
        "CUDA frames are not turned upright, so the output keeps the input's display matrix. "
        "To turn them, use -cuda in place of the -hwaccel options, or add "
        "convert_cuda=rotate=auto.\n");
    return CUDA_MATRIX_KEPT;
}

int cuda_keep_matrix(AVFrameSideData ***side_data, int *count, const int32_t matrix[9])
{
    AVFrameSideData *entry =
        av_frame_side_data_new(side_data, count, AV_FRAME_DATA_DISPLAYMATRIX, 9 * sizeof(*matrix),
                               AV_FRAME_SIDE_DATA_FLAG_REPLACE);

    if (!entry)
        return AVERROR(ENOMEM);
    memcpy(entry->data, matrix, entry->size);
    return 0;
}
