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

#include "libavutil/log.h"

#include "libavfilter/convert_cuda/colour/codes.h"

#include "mosaic.h"

/** The name of an option for Bayer input that is off its default, or NULL. */
static const char *given_option(const ConvertOptions *options)
{
    const double *gains = options->sensor.white_balance;

    if (options->sensor.black_level != 0)
        return "black_level";
    return gains[0] != 1 || gains[1] != 1 || gains[2] != 1 ? "white_balance" : NULL;
}

static int is_handed_on(const ConvertRequest *request, const ConvertOptions *options)
{
    const ConvertStructure *structure = &request->structure;

    return options->passthrough && structure->in.format.id == structure->out.format.id &&
           convert_keeps_pixels(&request->geometry) && !structure->via_rgb &&
           structure->in.tags.range == structure->out.tags.range && !options->adjusting &&
           !options->tensor && !given_option(options);
}

static int check_input(const ConvertRequest *request, const ConvertOptions *options, void *log)
{
    const ConvertSide *in     = &request->structure.in;
    const ConvertExtent *size = &request->geometry.in;
    const char *name          = ff_convert_format_name(&in->format);
    const double largest      = ff_convert_largest_code(&in->format, 0);

    if (size->width < 2 || size->height < 2)
        av_log(log, AV_LOG_ERROR, "A %dx%d frame of %s lacks a colour: it must be 2x2 or more.\n",
               size->width, size->height, name);
    else if (in->tags.range != AVCOL_RANGE_JPEG)
        av_log(log, AV_LOG_ERROR, "in_range cannot be limited for %s. Use black_level.\n", name);
    else if (options->sensor.black_level > largest - 1)
        av_log(log, AV_LOG_ERROR, "black_level is a code, and must be at most %g for %s.\n",
               largest - 1, name);
    else
        return 0;
    return AVERROR(EINVAL);
}

int ff_convert_resolve_mosaic(ConvertRequest *request, const ConvertOptions *options, void *log)
{
    ConvertStructure *structure = &request->structure;
    const ConvertFormat *in = &structure->in.format, *out = &structure->out.format;

    if (out->is_bayer && !is_handed_on(request, options)) {
        av_log(log, AV_LOG_ERROR,
               "Unsupported output format %s: Bayer frames can only be handed on as they are. "
               "Choose another, such as format=rgb24.\n",
               ff_convert_format_name(out));
        return AVERROR(ENOSYS);
    }
    if (!in->is_bayer && given_option(options)) {
        av_log(log, AV_LOG_ERROR,
               "%s needs Bayer input, and this is %s. To upload Bayer frames as they are, use "
               "-cuda or hwupload_cuda=all_formats=1.\n",
               given_option(options), ff_convert_format_name(in));
        return AVERROR(EINVAL);
    }
    if (!in->is_bayer || out->is_bayer)
        return 0;

    structure->demosaic = options->demosaic;
    structure->balances = !!given_option(options);
    // White balance takes burnt highlights above 1 unevenly, and YUV would keep that tint.
    structure->clips_mosaic = !out->layout.is_float || structure->clamp;
    request->values.sensor  = options->sensor;
    return check_input(request, options, log);
}
