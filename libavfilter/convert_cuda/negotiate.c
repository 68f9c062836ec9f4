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

#include "libavfilter/formats.h"

#include "cuda/ffmpeg_compat.h"

#include "negotiate.h"

#define ANY_VALUE (~0U)
#define NO_VALUE  (-1)

static const struct {
    size_t list; ///< in an AVFilterFormatsConfig
    AVFilterFormats *(*all)(void);
    int unspecified;
} properties[] = {
    [CONVERT_LINK_MATRIX] = { offsetof(AVFilterFormatsConfig, color_spaces), ff_all_color_spaces,
                              AVCOL_SPC_UNSPECIFIED },
    [CONVERT_LINK_RANGE]  = { offsetof(AVFilterFormatsConfig, color_ranges), ff_all_color_ranges,
                              AVCOL_RANGE_UNSPECIFIED },
#if FF_COMPAT_HAS_ALPHA_MODE
    [CONVERT_LINK_ALPHA_MODE] = { offsetof(AVFilterFormatsConfig, alpha_modes), ff_all_alpha_modes,
                                  AVALPHA_MODE_UNSPECIFIED },
#endif
};

static AVFilterFormats **list_of(AVFilterFormatsConfig *config, int property)
{
    return (AVFilterFormats **)((uint8_t *)config + properties[property].list);
}

static int value_of(const ConvertTags *tags, int property)
{
    return property == CONVERT_LINK_MATRIX  ? tags->matrix
           : property == CONVERT_LINK_RANGE ? tags->range
                                            : tags->alpha_mode;
}

/** A link's matrix and range speak of YUV alone, and would mislead a later filter otherwise. */
static int applies(const ConvertOptions *options, int property)
{
    return property == CONVERT_LINK_ALPHA_MODE || !options->format_name ||
           options->format.model == CONVERT_MODEL_YUV;
}

static int required_value(const ConvertOptions *options, int property)
{
    const int value = value_of(&options->out, property);

    return applies(options, property) && value != properties[property].unspecified ? value
                                                                                   : NO_VALUE;
}

/** What the output has if nothing is demanded, where that is not the input link's value. */
static int preferred_value(const ConvertOptions *options, int property)
{
    const int with_primaries = ff_convert_matrix_for_primaries(options->out.primaries);
    const int overridden     = value_of(&options->in, property);

    if (!applies(options, property))
        return properties[property].unspecified;
    if (property == CONVERT_LINK_MATRIX && with_primaries != AVCOL_SPC_UNSPECIFIED)
        return with_primaries;
    if (property == CONVERT_LINK_RANGE && options->format_name && options->format.full_range)
        return AVCOL_RANGE_JPEG;
    return overridden != properties[property].unspecified ? overridden : NO_VALUE;
}

static int offer(ConvertNegotiation *negotiation, AVFilterFormatsConfig *out, int property,
                 int value)
{
    AVFilterFormats *list =
        value == NO_VALUE ? properties[property].all() : ff_make_formats_list_singleton(value);
    const int ret = ff_formats_ref(list, list_of(out, property));

    negotiation->preferred[property] = value;
    if (ret < 0 || property != CONVERT_LINK_ALPHA_MODE)
        return ret;
    ff_formats_unref(&negotiation->alpha_modes);
    return ff_formats_ref(list, &negotiation->alpha_modes);
}

static int first_round(ConvertNegotiation *negotiation, const ConvertOptions *options,
                       AVFilterFormatsConfig *in, AVFilterFormatsConfig *out)
{
    int undecided = 0, ret;

    if ((ret = ff_formats_ref(ff_make_formats_list_singleton(AV_PIX_FMT_CUDA), &in->formats)) < 0 ||
        (ret = ff_formats_ref(ff_make_formats_list_singleton(AV_PIX_FMT_CUDA), &out->formats)) < 0)
        return ret;
    for (int i = 0; i < CONVERT_LINK_PROPERTIES; i++)
        negotiation->accepted[i] = ANY_VALUE;
    for (int i = 0; i < FF_ARRAY_ELEMS(properties); i++) {
        const int value = required_value(options, i);

        if ((ret = ff_formats_ref(properties[i].all(), list_of(in, i))) < 0)
            return ret;
        // Offered now, a conflict lands on a later software link, where FFmpeg can resolve it.
        if (value != NO_VALUE && (ret = offer(negotiation, out, i, value)) < 0)
            return ret;
        undecided |= value == NO_VALUE;
    }
    return undecided ? AVERROR(EAGAIN) : 0;
}

int ff_convert_query_formats(ConvertNegotiation *negotiation, const ConvertOptions *options,
                             const AVFilterContext *ctx, AVFilterFormatsConfig *in,
                             AVFilterFormatsConfig *out)
{
    if (!in->formats)
        return first_round(negotiation, options, in, out);

    for (int i = 0; i < FF_ARRAY_ELEMS(properties); i++) {
        const AVFilterFormats *downstream = *list_of(&ctx->outputs[0]->outcfg, i);
        const int value                   = preferred_value(options, i);
        unsigned accepted                 = downstream ? 0 : ANY_VALUE;
        int ret;

        if (*list_of(out, i))
            continue;
        for (int k = 0; downstream && k < downstream->nb_formats; k++)
            accepted |= 1U << downstream->formats[k];
        negotiation->accepted[i] = accepted;
        if ((ret = offer(negotiation, out, i,
                         value != NO_VALUE && accepted >> value & 1 ? value : NO_VALUE)) < 0)
            return ret;
    }
    return 0;
}

static ConvertDemand demand(const ConvertNegotiation *negotiation, int property, int value,
                            int inherited, int unspecified)
{
    const unsigned accepted = negotiation->accepted[property];

    if (value == unspecified)
        return (ConvertDemand){ value, ANY_VALUE };
    // Neither ours nor our input's, so another branch chose it, as when two feed an overlay.
    if (value != inherited && value != negotiation->preferred[property])
        return (ConvertDemand){ value, 1U << value };
    return (ConvertDemand){ value, accepted >> unspecified & 1 ? ANY_VALUE : accepted };
}

ConvertDemands ff_convert_read_demands(const ConvertNegotiation *negotiation,
                                       const AVFilterContext *ctx)
{
    const AVFilterLink *in = ctx->inputs[0], *out = ctx->outputs[0];
    const int matrix = out->colorspace == AVCOL_SPC_RGB ? AVCOL_SPC_UNSPECIFIED : out->colorspace;
    const int alpha =
        negotiation->alpha_modes ? negotiation->alpha_modes->formats[0] : CONVERT_ALPHA_UNSPECIFIED;

    return (ConvertDemands){
        .matrix =
            demand(negotiation, CONVERT_LINK_MATRIX, matrix, in->colorspace, AVCOL_SPC_UNSPECIFIED),
        .range = demand(negotiation, CONVERT_LINK_RANGE, out->color_range, in->color_range,
                        AVCOL_RANGE_UNSPECIFIED),
        .alpha_mode =
            demand(negotiation, CONVERT_LINK_ALPHA_MODE, alpha, alpha, CONVERT_ALPHA_UNSPECIFIED),
    };
}

void ff_convert_free_negotiation(ConvertNegotiation *negotiation)
{
    ff_formats_unref(&negotiation->alpha_modes);
}
