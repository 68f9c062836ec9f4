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

#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/plan/lut_table.h"

#include "residents.h"

void ff_convert_note_tables(ConvertResidentBuffers *buffers, const ConvertRequest *request)
{
    if (request->reshaping &&
        convert_differs(&buffers->curves, request->reshaping, sizeof(buffers->curves))) {
        buffers->curves       = *request->reshaping;
        buffers->curves_ready = 0;
    }
    if (buffers->lut != request->lut)
        buffers->uploaded &= ~(1U << CONVERT_RESIDENT_LUT);
    buffers->lut = request->lut;
}

static int upload_resident(ConvertResidentBuffers *buffers, enum ConvertResident resident,
                           const ConvertDriver *driver)
{
    const ConvertResidentInfo *info = &ff_convert_residents[resident];
    const int is_lut                = resident == CONVERT_RESIDENT_LUT;
    const size_t size = is_lut ? convert_lut_table_bytes(&buffers->lut_spec) : info->size;
    void *data        = av_mallocz(size);
    int ret;

    if (!data)
        return AVERROR(ENOMEM);
    if (is_lut)
        ff_convert_fill_lut_table(data, &buffers->lut_spec, buffers->lut);
    else if (info->fill)
        info->fill(data);
    ret = ff_convert_upload(&buffers->residents[resident], data, size, driver);
    av_free(data);
    if (ret >= 0)
        buffers->uploaded |= 1U << resident;
    return ret;
}

int ff_convert_provide_residents(ConvertResidentBuffers *buffers, ConvertBindings *bindings,
                                 const ConvertPlan *plan, const ConvertDriver *driver)
{
    const ConvertLutSpec *lut = &plan->passes[plan->nb_passes - 1].structure.spec.light.lut;
    int ret;

    if (convert_differs(&buffers->lut_spec, lut, sizeof(*lut)))
        buffers->uploaded &= ~(1U << CONVERT_RESIDENT_LUT);
    buffers->lut_spec = *lut;
    for (int i = 0; i < CONVERT_RESIDENTS; i++) {
        if ((plan->residents & ~buffers->uploaded) >> i & 1 &&
            (ret = upload_resident(buffers, i, driver)) < 0)
            return ret;
        bindings->residents[i] = buffers->residents[i].address;
    }
    if (plan->request.structure.reshapes && !buffers->curves_ready) {
        if ((ret = ff_convert_upload(&buffers->reshaping, &buffers->curves, sizeof(buffers->curves),
                                     driver)) < 0)
            return ret;
        buffers->curves_ready = 1;
    }
    bindings->reshaping = buffers->reshaping.address;
    return 0;
}

void ff_convert_free_residents(ConvertResidentBuffers *buffers, const ConvertDriver *driver)
{
    for (int i = 0; i < CONVERT_RESIDENTS; i++)
        ff_convert_free_buffer(&buffers->residents[i], driver);
    ff_convert_free_buffer(&buffers->reshaping, driver);
}
