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

#include "libavfilter/filters.h"
#include "libavfilter/formats.h"

#include "libavfilter/convert_cuda/colour/matrix.h"
#include "libavfilter/convert_cuda/compat.h"

#include "negotiate.h"

#define ANY_VALUE (~0U)
#define NO_VALUE  (-1)

static const struct {
    size_t list; ///< in an AVFilterFormatsConfig
    AVFilterFormats *(*all)(void);
    int unspecified;
    const char *option;
} properties[] = {
    [CONVERT_LINK_MATRIX] = { offsetof(AVFilterFormatsConfig, color_spaces), ff_all_color_spaces,
                              AVCOL_SPC_UNSPECIFIED, "out_color_matrix" },
    [CONVERT_LINK_RANGE]  = { offsetof(AVFilterFormatsConfig, color_ranges), ff_all_color_ranges,
                              AVCOL_RANGE_UNSPECIFIED, "out_range" },
#if FF_COMPAT_HAS_ALPHA_MODE
    [CONVERT_LINK_ALPHA_MODE] = { offsetof(AVFilterFormatsConfig, alpha_modes), ff_all_alpha_modes,
                                  AVALPHA_MODE_UNSPECIFIED, "out_alpha_mode" },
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

/** A link's properties speak of YUV, or of alpha, and would mislead a later filter otherwise. */
static int applies(const ConvertOptions *options, int property)
{
    if (!options->format_name)
        return 1;
    return property == CONVERT_LINK_ALPHA_MODE ? options->format.has_alpha
                                               : options->format.model == CONVERT_MODEL_YUV;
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
    if (required_value(options, property) != NO_VALUE)
        return required_value(options, property);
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

static int declare_input(AVFilterFormatsConfig *in)
{
    int ret = ff_formats_ref(ff_make_formats_list_singleton(AV_PIX_FMT_CUDA), &in->formats);

    for (int i = 0; i < FF_ARRAY_ELEMS(properties) && ret >= 0; i++)
        ret = ff_formats_ref(properties[i].all(), list_of(in, i));
    return ret;
}

static unsigned mask_of(const AVFilterFormats *list)
{
    unsigned mask = list ? 0 : ANY_VALUE;

    for (int i = 0; list && i < list->nb_formats; i++)
        mask |= 1U << list->formats[i];
    return mask;
}

/** Reports an option that the next filter refuses. The option wins, but for alpha it is an error.
 */
static int report_conflict(const AVFilterContext *ctx, int property, int value,
                           const AVFilterFormats *accepted)
{
    const int fatal = property == CONVERT_LINK_ALPHA_MODE;

    for (int i = 0; property == CONVERT_LINK_MATRIX && i < accepted->nb_formats; i++)
        if (ff_convert_same_matrix(value, accepted->formats[i]))
            return 0;
    av_log((void *)ctx, fatal ? AV_LOG_ERROR : AV_LOG_WARNING,
           "%s is not what a later filter or the encoder asks for. %s\n",
           properties[property].option, fatal ? "Leave it out." : "The option is followed.");
    return fatal ? AVERROR(EINVAL) : 0;
}

void ff_convert_init_negotiation(ConvertNegotiation *negotiation)
{
    for (int i = 0; i < CONVERT_LINK_PROPERTIES; i++)
        negotiation->accepted[i] = ANY_VALUE;
}

int ff_convert_query_formats(ConvertNegotiation *negotiation, const ConvertOptions *options,
                             const AVFilterContext *ctx, AVFilterFormatsConfig *in,
                             AVFilterFormatsConfig *out)
{
    int ret;

    // None of the output is declared yet: FFmpeg cannot insert a converter on half a link.
    if (!in->formats)
        return (ret = declare_input(in)) < 0 ? ret : AVERROR(EAGAIN);

    for (int i = 0; i < FF_ARRAY_ELEMS(properties); i++) {
        const AVFilterFormats *downstream = *list_of(&ctx->outputs[0]->outcfg, i);
        int value                         = preferred_value(options, i);

        negotiation->accepted[i] = mask_of(downstream);
        if (value != NO_VALUE && !(negotiation->accepted[i] >> value & 1)) {
            if (required_value(options, i) != NO_VALUE &&
                (ret = report_conflict(ctx, i, value, downstream)) < 0)
                return ret;
            value = NO_VALUE;
        }
        if ((ret = offer(negotiation, out, i, value)) < 0)
            return ret;
    }
    return ff_formats_ref(ff_make_formats_list_singleton(AV_PIX_FMT_CUDA), &out->formats);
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
