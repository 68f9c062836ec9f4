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
 * The three parts of the plan for one pass, and the functions that make them.
 *
 * Each part holds, as its key, the part of the request that it was made for. Geometry and values
 * build on the structure. Values depend on the geometry only through log2_subnormal_gain.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_PARTS_H
#define AVFILTER_CONVERT_CUDA_PLAN_PARTS_H

#include "libavfilter/convert_cuda/request/request.h"
#include "libavfilter/convert_cuda/resample/tables.h"

/** X(NAME, name) for each kernel. Its source is cuda/convert/convert_name.cu. */
#define CONVERT_EACH_KERNEL(X) \
    X(DIRECT, direct)          \
    X(DIRECT_FAR, direct_far)  \
    X(STRIP, strip)            \
    X(REDUCE, reduce)          \
    X(TILE, tile)              \
    X(TILE_LIGHT, tile_light)  \
    X(MEASURE, measure)        \
    X(ADAPT, adapt)            \
    X(BATCH, batch)

#define CONVERT_KERNEL_ENUM(NAME, name) CONVERT_KERNEL_##NAME,

enum ConvertKernel {
    CONVERT_EACH_KERNEL(CONVERT_KERNEL_ENUM) CONVERT_KERNELS
};

#define CONVERT_BASIC_SHARED_BYTES (48 << 10) ///< what every GPU gives a block without being asked
#define CONVERT_REGISTERS          65536      ///< of a multiprocessor, on every GPU
#define CONVERT_LEAST_REGISTERS    64 ///< of a thread. They let 1024 run, which every GPU can.

/** All that planning knows of the GPU. */
typedef struct ConvertLimits {
    int multiprocessors;
    int shared_bytes;         ///< the most that a block can have
    int multiprocessor_bytes; ///< the shared memory of a multiprocessor
} ConvertLimits;

/** The shared memory that the driver takes for each block. */
static inline int convert_reserved_bytes(const ConvertLimits *limits)
{
    return FFMIN(limits->multiprocessor_bytes - limits->shared_bytes, 1 << 10);
}

/** What happens to a sample, wherever it lies and whatever the numbers are. */
typedef struct ConvertStructurePlan {
    ConvertStructure key;
    ConvertSpec spec;         ///< as far as it does not depend on the geometry
    int reads[CONVERT_GRIDS]; ///< masks of the input components that each grid needs
    int in_plane[4];          ///< the plane that each component is loaded from
    float bias[4];            ///< see ConvertPlane
    int may_be_raw;           ///< mask of the components that need no arithmetic, unless they move
    int equal_is_grey;        ///< the last matrix makes no chroma from three equal codes
    double neutral_offset[3]; ///< of the last matrix, with the picture controls at rest
    ConvertLightArgs light;   ///< less what depends on the values, and all addresses
    unsigned residents;       ///< mask of the ConvertResidents that the kernel reads
} ConvertStructurePlan;

/** The part of an input plane that the kernel is given for a component. */
typedef struct ConvertView {
    int x, y;  ///< its first sample
    int group; ///< samples in one load
} ConvertView;

typedef struct ConvertLaunchShape {
    int blocks_across, blocks_down, threads, shared_bytes;
} ConvertLaunchShape;

/** The arguments of any kernel. All begin with `frame`. */
typedef union ConvertKernelArgs {
    ConvertTileArgs tile;
    ConvertStripArgs strip;
    ConvertMeasureArgs measure;
    ConvertArgs frame;
} ConvertKernelArgs;

/** Which kernel moves the samples, and with what weights. */
typedef struct ConvertGeometryPlan {
    ConvertGeometry key;
    enum ConvertKernel kernel;
    ConvertLaunchShape shape;
    ConvertSpec spec;       ///< whole, but for what binding adds
    ConvertKernelArgs args; ///< less the colour and all addresses
    ConvertView views[4];
    ConvertTables tables;
    int first_blocks;      ///< of tiles: how many the GPU starts with
    size_t partials_bytes; ///< between the two passes of a reduction
    int unmoved;           ///< mask of the components whose samples are not resampled
    /**
     * The first matrix that a subnormal sample meets must scale it by 2^(this + depth) to get its
     * code. It is 0 where the weights have done the rest.
     */
    int log2_subnormal_gain;
} ConvertGeometryPlan;

/** The numbers that a kernel computes with. */
typedef struct ConvertValuesPlan {
    ConvertValues key;
    ConvertColourArgs args;
    int subnormal; ///< the spec's mask, or 0 if these values would overflow with it
    int unchanged; ///< mask of the components that keep their codes, unless they move
} ConvertValuesPlan;

void ff_convert_plan_structure(ConvertStructurePlan *plan, const ConvertStructure *key);

/** @param plan  zeroed, or an earlier one. Its tables must be freed, even after an error. */
int ff_convert_plan_geometry(ConvertGeometryPlan *plan, const ConvertGeometry *key,
                             const ConvertStructurePlan *structure, const ConvertLimits *limits);

/** This takes a few microseconds and allocates nothing, so it can be done for every frame. */
void ff_convert_plan_values(ConvertValuesPlan *plan, const ConvertValues *key,
                            const ConvertStructurePlan *structure, int log2_subnormal_gain);

/** Whether it resamples by bands, and takes ConvertTileArgs. */
static inline int convert_is_tiled(enum ConvertKernel kernel)
{
    return kernel == CONVERT_KERNEL_REDUCE || kernel == CONVERT_KERNEL_TILE ||
           kernel == CONVERT_KERNEL_TILE_LIGHT;
}

/** Whether a pass of this stage only chooses the tone curve, and leaves no picture for the next. */
static inline int convert_only_measures(enum ConvertStage stage)
{
    return stage == CONVERT_STAGE_MEASURE || stage == CONVERT_STAGE_ADAPT;
}

/** Whether a turn moves a brick's rows, which it can do only for bricks of the full height. */
static inline int convert_turns_rows(const ConvertStructure *structure)
{
    return structure->turn & (CONVERT_TURN_MIRROR_Y | CONVERT_TURN_SWAP);
}

/** The grid on which an output component is made. */
static inline enum ConvertGrid convert_grid_of(const ConvertFormat *out, int component)
{
    return convert_is_chroma(component) && convert_is_subsampled(out) ? CONVERT_GRID_CHROMA
                                                                      : CONVERT_GRID_FULL;
}

#endif /* AVFILTER_CONVERT_CUDA_PLAN_PARTS_H */
