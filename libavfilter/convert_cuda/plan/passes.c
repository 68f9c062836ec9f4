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

#include "passes.h"
#include "strip.h"
#include "window.h"

/** Scratch the size of the crop. One that starts on an odd row gets a spare row, to keep fields. */
static ConvertExtent scratch_extent(const ConvertRequest *request)
{
    const ConvertRect *crop = &request->geometry.in.area;
    const int top           = request->structure.interlaced ? crop->top & 1 : 0;
    const int width = convert_rect_width(crop), height = top + convert_rect_height(crop);

    return (ConvertExtent){ width, height, { 0, top, width, height } };
}

/** The first pass gives each pixel its own chroma, and multiplies. The second does all the rest. */
static void premultiply_apart(ConvertRequest steps[2], const ConvertRequest *request)
{
    const ConvertStructure *whole = &request->structure;
    const ConvertExtent extent    = scratch_extent(request);
    ConvertSide scratch           = { ff_convert_scratch_format(), whole->in.tags };

    scratch.tags.range      = AVCOL_RANGE_JPEG;
    scratch.tags.alpha_mode = CONVERT_PREMULTIPLIED;
    steps[0]                = (ConvertRequest){
        .structure = {
            .in            = whole->in,
            .out           = scratch,
            .pads          = !convert_fills_frame(&extent),
            .luma_interp   = whole->luma_interp,
            .chroma_interp = whole->chroma_interp,
            .antialias     = 1,
            .interlaced    = whole->interlaced,
            .tonemap       = CONVERT_TONEMAP_NONE,
        },
        .geometry = { .in = request->geometry.in, .out = extent },
        .values   = { .controls = convert_neutral_controls() },
    };
    steps[0].geometry.in.inset         = (ConvertRect){ 0 };
    steps[1]                           = *request;
    steps[1].structure.in              = scratch;
    steps[1].structure.in_was_straight = 1;
    steps[1].geometry.in               = extent;
    steps[1].geometry.in.inset         = request->geometry.in.inset;
}

/** They read the input as it comes, so they are told nothing that would only make them compile
 * again. */
static void measure_first(ConvertRequest steps[2], const ConvertRequest *request)
{
    const ConvertStructure *whole = &request->structure;

    steps[0] = (ConvertRequest){
        .structure = {
            .in           = whole->in,
            .out          = { ff_convert_scratch_format(), whole->out.tags },
            .via_rgb      = 1,
            .via_light    = 1,
            .tonemap      = whole->tonemap,
            .measures     = 1,
            .reshapes     = whole->reshapes,
            .linear_white = whole->linear_white,
            .xyz_white = whole->xyz_white,
        },
        .geometry = { .in = request->geometry.in, .stage = CONVERT_STAGE_MEASURE },
        .values   = { .dolby = request->values.dolby, .controls = convert_neutral_controls() },
    };
    steps[1]                    = steps[0];
    steps[1].structure.reshapes = 0;
    steps[1].geometry           = (ConvertGeometry){ .stage = CONVERT_STAGE_ADAPT };
    steps[1].values.dolby       = (ConvertDolbyValues){ 0 };
}

/**
 * A side of the canvas. Mirroring must take bricks to bricks, and each field's rows to one field's.
 * After a resize it takes squares of chroma to squares too, so that they can go straight to the
 * frame.
 */
static int canvas_side(int side, int log2_chroma, int resizes, int by_field)
{
    const int samples = resizes ? CONVERT_GROUP : 1 + by_field;

    return FFALIGN(side, FFMAX(samples << log2_chroma, CONVERT_GROUP));
}

/** Kernels resample in the source's orientation, so the planner is shown the output in that. */
static void undo_turn(ConvertRequest *step)
{
    ConvertStructure *structure = &step->structure;
    const ConvertLayout *layout = &structure->out.format.layout;
    const int back              = convert_invert_turn(structure->turn);
    ConvertExtent canvas        = step->geometry.out;

    if (back & CONVERT_TURN_MIRROR_X)
        canvas.width = canvas_side(canvas.width, layout->log2_chroma_w, structure->resizes, 0);
    // Tiles start at the canvas's far edge then, and their patches must still lie on whole sectors.
    if (back & CONVERT_TURN_MIRROR_X && back & CONVERT_TURN_SWAP && structure->resizes)
        canvas.width = FFALIGN(canvas.width, CONVERT_PATCH_LONG * CONVERT_GROUP);
    if (back & CONVERT_TURN_MIRROR_Y)
        canvas.height = canvas_side(canvas.height, layout->log2_chroma_h, structure->resizes,
                                    structure->interlaced);
    step->geometry.turned = step->geometry.out;
    step->geometry.out    = convert_turn_extent(canvas, back);
    structure->out.format = convert_turn_format(structure->out.format, back);
}

/** Only direct kernels and strips read mosaics, and of those only strips subsample the result. */
static int demosaics_in_one_pass(ConvertRequest *step, const ConvertRequest *request)
{
    ConvertStructure *structure = &step->structure;

    *step = *request;
    undo_turn(step);
    structure->via_rgb |= convert_is_subsampled(&structure->out.format);
    return !structure->measures && ff_convert_suits_windows(structure, &step->geometry) &&
           (!structure->via_rgb || ff_convert_suits_strips(structure, &step->geometry));
}

/** Whole groups keep loads aligned, and the pattern and fields as they are, wherever a crop moves.
 */
static ConvertRect area_to_demosaic(const ConvertRequest *request)
{
    const ConvertExtent *in = &request->geometry.in;

    // Which pixels are measured depends on their place in the frame.
    if (request->structure.measures)
        return (ConvertRect){ 0, 0, in->width, in->height };
    return (ConvertRect){ in->area.left & -CONVERT_GROUP, in->area.top & -CONVERT_GROUP,
                          FFMIN(FFALIGN(in->area.right, CONVERT_GROUP), in->width),
                          FFMIN(FFALIGN(in->area.bottom, CONVERT_GROUP), in->height) };
}

/** Makes the step that demosaics into scratch, and leaves the request to start from there. */
static void demosaic_apart(ConvertRequest *step, ConvertRequest *request)
{
    ConvertStructure *whole = &request->structure;
    ConvertExtent *in       = &request->geometry.in;
    const ConvertRect area  = area_to_demosaic(request);
    const ConvertExtent extent =
        convert_whole_frame(convert_rect_width(&area), convert_rect_height(&area));
    // Half the bytes will do where nothing magnifies their rounding to a twentieth of a code.
    const int is_shallow = whole->out.format.depth <= 8 && !whole->via_rgb;
    ConvertSide scratch  = whole->in;

    ff_convert_describe_format(&scratch.format,
                               is_shallow ? AV_PIX_FMT_GBRP16LE : AV_PIX_FMT_GBRPF32LE);
    *step = (ConvertRequest){
        .structure = {
            .in            = whole->in,
            .out           = scratch,
            .luma_interp   = CONVERT_INTERP_NEAREST,
            .chroma_interp = CONVERT_INTERP_NEAREST,
            .demosaic      = whole->demosaic,
            .balances      = whole->balances,
            .clips_mosaic  = whole->clips_mosaic,
            .tonemap       = CONVERT_TONEMAP_NONE,
        },
        .geometry = { .in = { in->width, in->height, area }, .out = extent },
        .values   = { .sensor = request->values.sensor, .controls = convert_neutral_controls() },
    };
    whole->in       = scratch;
    whole->demosaic = CONVERT_DEMOSAIC_NONE;
    whole->balances = 0;
    *in             = (ConvertExtent){ extent.width, extent.height,
                                       convert_move_rect(in->area, -area.left, -area.top), in->inset };
}

int ff_convert_split_request(ConvertRequest steps[CONVERT_MAX_PASSES],
                             const ConvertRequest *request)
{
    // A tile multiplies samples as it loads them, which needs an alpha at the position of each.
    const int apart = convert_multiplies_first(&request->structure) &&
                      convert_is_subsampled(&request->structure.in.format);
    ConvertRequest rest = *request;
    int first           = 0;

    if (request->structure.demosaic) {
        if (demosaics_in_one_pass(steps, request))
            return 1;
        demosaic_apart(steps, &rest);
        undo_turn(&steps[first++]);
    }
    if (rest.structure.measures) {
        measure_first(steps + first, &rest);
        first += 2;
    }
    if (apart)
        premultiply_apart(steps + first, &rest);
    else
        steps[first] = rest;
    for (int i = first; i <= first + apart; i++)
        undo_turn(&steps[i]);
    return first + 1 + apart;
}
