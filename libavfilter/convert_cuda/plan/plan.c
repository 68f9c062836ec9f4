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

#define SCRATCH_ALIGNMENT 128 ///< of rows: a cache line

/** A false difference, as between 0 and -0, only plans again. */
static int differs(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

static int is_same_request(const ConvertRequest *a, const ConvertRequest *b)
{
    return !differs(&a->structure, &b->structure, sizeof(a->structure)) &&
           !differs(&a->geometry, &b->geometry, sizeof(a->geometry)) &&
           !differs(&a->values, &b->values, sizeof(a->values));
}

/** @return the mask of the parts that were remade, or an AVERROR */
static int update_pass(ConvertPass *pass, const ConvertRequest *request,
                       const ConvertLimits *limits)
{
    const int old_gain = pass->geometry.log2_subnormal_gain;
    int stale          = 0, ret;

    if (differs(&pass->structure.key, &request->structure, sizeof(request->structure))) {
        stale = CONVERT_PART_STRUCTURE | CONVERT_PART_GEOMETRY | CONVERT_PART_VALUES;
        ff_convert_plan_structure(&pass->structure, &request->structure);
    }
    if (stale || differs(&pass->geometry.key, &request->geometry, sizeof(request->geometry))) {
        stale |= CONVERT_PART_GEOMETRY;
        if ((ret = ff_convert_plan_geometry(&pass->geometry, &request->geometry, &pass->structure,
                                            limits)) < 0)
            return ret;
    }
    if (stale & CONVERT_PART_VALUES || pass->geometry.log2_subnormal_gain != old_gain ||
        differs(&pass->values.key, &request->values, sizeof(request->values))) {
        stale |= CONVERT_PART_VALUES;
        ff_convert_plan_values(&pass->values, &request->values, &pass->structure,
                               pass->geometry.log2_subnormal_gain);
    }
    return stale;
}

static void free_pass(ConvertPass *pass)
{
    ff_convert_free_tables(&pass->geometry.tables);
    memset(pass, 0, sizeof(*pass));
}

static ConvertScratch scratch_for(const ConvertRequest *request)
{
    const ConvertFormat *format = &request->structure.out.format;
    const ConvertExtent *size   = &request->geometry.out;
    const int pitch = FFALIGN(size->width * format->layout.field[0].step, SCRATCH_ALIGNMENT);
    const size_t plane_bytes = (size_t)pitch * size->height;

    return (ConvertScratch){ pitch, plane_bytes, plane_bytes * format->nb_planes };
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
    int count, remade = 0;

    if (plan->nb_passes && is_same_request(&plan->request, request))
        return 0;
    count = ff_convert_split_request(steps, request);
    while (plan->nb_passes > count)
        free_pass(&plan->passes[--plan->nb_passes]);

    plan->nb_passes = count;
    plan->residents = 0;
    for (int i = 0; i < count; i++) {
        ConvertPass *pass = &plan->passes[i];
        const int ret     = update_pass(pass, &steps[i], limits);

        if (ret < 0) {
            ff_convert_free_plan(plan);
            return ret;
        }
        remade |= ret;
        pass->scratch = i + 1 < count ? scratch_for(&steps[i]) : (ConvertScratch){ 0 };
        plan->residents |= pass->structure.residents;
    }
    plan->request = *request;
    plan->is_noop = count == 1 && is_noop(plan->passes);
    return remade;
}

void ff_convert_free_plan(ConvertPlan *plan)
{
    for (int i = 0; i < plan->nb_passes; i++)
        free_pass(&plan->passes[i]);
    memset(plan, 0, sizeof(*plan));
}
