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

#include "plan.h"
#include "reduction.h"

#define SCRATCH_ALIGNMENT 128 ///< of rows: a cache line

int ff_convert_plan_serves(const ConvertPlan *plan, const ConvertRequest *request)
{
    const ConvertRequest *a = &plan->request, *b = request;

    return plan->nb_passes &&
           !convert_differs(&a->structure, &b->structure, sizeof(a->structure)) &&
           !convert_differs(&a->geometry, &b->geometry, sizeof(a->geometry)) &&
           !convert_differs(&a->values, &b->values, sizeof(a->values));
}

static void update_structure(ConvertPass *pass, const ConvertStructure *structure)
{
    if (convert_differs(&pass->structure.key, structure, sizeof(*structure))) {
        ff_convert_plan_structure(&pass->structure, structure);
        pass->stale = CONVERT_PART_STRUCTURE | CONVERT_PART_GEOMETRY | CONVERT_PART_VALUES;
    }
}

/** @return the mask of the parts that were remade, or an AVERROR */
static int update_pass(ConvertPass *pass, const ConvertRequest *request,
                       const ConvertLimits *limits)
{
    const int old_gain = pass->geometry.log2_subnormal_gain;
    int stale, ret;

    update_structure(pass, &request->structure);
    stale       = pass->stale;
    pass->stale = 0;
    if (stale ||
        convert_differs(&pass->geometry.key, &request->geometry, sizeof(request->geometry))) {
        stale |= CONVERT_PART_GEOMETRY;
        if ((ret = ff_convert_plan_geometry(&pass->geometry, &request->geometry, &pass->structure,
                                            limits)) < 0)
            return ret;
    }
    if (stale & CONVERT_PART_VALUES || pass->geometry.log2_subnormal_gain != old_gain ||
        convert_differs(&pass->values.key, &request->values, sizeof(request->values))) {
        stale |= CONVERT_PART_VALUES;
        ff_convert_plan_values(&pass->values, &request->values, &pass->structure,
                               pass->geometry.log2_subnormal_gain);
    }
    return stale;
}

static ConvertScratch scratch_for(const ConvertPass *pass)
{
    const ConvertFormat *format = &pass->structure.key.out.format;
    const ConvertExtent *size   = &pass->geometry.key.out;
    const int pitch = FFALIGN(size->width * format->layout.field[0].step, SCRATCH_ALIGNMENT);
    const size_t plane_bytes = (size_t)pitch * size->height;
    const size_t partials    = pass->geometry.partials_bytes;

    return partials ? (ConvertScratch){ 0, partials, partials }
                    : (ConvertScratch){ pitch, plane_bytes, plane_bytes * format->nb_planes };
}

/** Makes a request for each pass. @return their number, or an AVERROR */
static int list_steps(ConvertRequest steps[CONVERT_MAX_PASSES], ConvertPlan *plan,
                      const ConvertRequest *request, const ConvertLimits *limits)
{
    const int last    = ff_convert_split_request(steps, request) - 1;
    ConvertPass *pass = &plan->passes[last];

    update_structure(pass, &steps[last].structure);
    if (convert_differs(&plan->request.structure, &request->structure,
                        sizeof(request->structure)) ||
        convert_differs(&plan->request.geometry, &request->geometry, sizeof(request->geometry)))
        plan->longest_band =
            ff_convert_plan_reduction(&pass->structure, &steps[last].geometry, limits);
    if (plan->longest_band <= 0)
        return plan->longest_band ? plan->longest_band : last + 1;

    steps[last].geometry.longest_band = plan->longest_band;
    steps[last + 1]                   = steps[last];
    steps[last].geometry.stage        = CONVERT_STAGE_REDUCE;
    steps[last + 1].geometry.stage    = CONVERT_STAGE_GATHER;
    return last + 2;
}

static int is_noop(const ConvertPass *pass)
{
    const ConvertStructure *structure = &pass->structure.key;
    const int kept                    = pass->values.unchanged & pass->geometry.unmoved;

    for (int c = 0; c < 4; c++)
        if (convert_has_component(&structure->out.format, c) && !(kept >> c & 1))
            return 0;
    return structure->in.format.id == structure->out.format.id &&
           convert_keeps_pixels(&pass->geometry.key) && !structure->tensor;
}

int ff_convert_update_plan(ConvertPlan *plan, const ConvertRequest *request,
                           const ConvertLimits *limits)
{
    ConvertRequest steps[CONVERT_MAX_PASSES];
    const int old_count = plan->nb_passes;
    int count, remade;

    if (ff_convert_plan_serves(plan, request))
        return 0;
    // Passes beyond the count are kept, since a crop that moves may soon need them again.
    count           = list_steps(steps, plan, request, limits);
    plan->nb_passes = count;
    plan->residents = 0;
    remade          = FFMIN(count, 0);
    for (int i = 0; i < count && remade >= 0; i++) {
        ConvertPass *pass = &plan->passes[i];
        const int ret     = update_pass(pass, &steps[i], limits);

        remade        = ret < 0 ? ret : remade | ret;
        pass->scratch = i + 1 < count && !convert_only_measures(steps[i].geometry.stage)
                            ? scratch_for(pass)
                            : (ConvertScratch){ 0 };
        plan->residents |= pass->structure.residents;
    }
    if (remade < 0) {
        ff_convert_free_plan(plan);
        return remade;
    }
    if (count != old_count)
        remade |= CONVERT_PART_GEOMETRY;
    plan->request = *request;
    plan->is_noop = count == 1 && is_noop(plan->passes);
    return remade;
}

void ff_convert_free_plan(ConvertPlan *plan)
{
    for (int i = 0; i < CONVERT_MAX_PASSES; i++)
        ff_convert_free_tables(&plan->passes[i].geometry.tables);
    memset(plan, 0, sizeof(*plan));
}
