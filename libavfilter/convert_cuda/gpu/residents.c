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

#include "residents.h"

void ff_convert_note_curves(ConvertResidentBuffers *buffers, const ConvertRequest *request)
{
    if (request->reshaping &&
        convert_differs(&buffers->curves, request->reshaping, sizeof(buffers->curves))) {
        buffers->curves       = *request->reshaping;
        buffers->curves_ready = 0;
    }
}

static int upload_resident(ConvertResidentBuffers *buffers, enum ConvertResident resident,
                           const ConvertDriver *driver)
{
    const ConvertResidentInfo *info = &ff_convert_residents[resident];
    void *data                      = av_mallocz(info->size);
    int ret;

    if (!data)
        return AVERROR(ENOMEM);
    if (info->fill)
        info->fill(data);
    ret = ff_convert_upload(&buffers->residents[resident], data, info->size, driver);
    av_free(data);
    if (ret >= 0)
        buffers->uploaded |= 1U << resident;
    return ret;
}

int ff_convert_provide_residents(ConvertResidentBuffers *buffers, ConvertBindings *bindings,
                                 const ConvertPlan *plan, const ConvertDriver *driver)
{
    int ret;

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
