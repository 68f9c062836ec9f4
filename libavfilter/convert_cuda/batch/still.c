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

#include "libavfilter/convert_cuda/plan/batch.h"

#include "check.h"
#include "still.h"

static int has_boxes(const AVConvertCUDABatch *batch)
{
    return batch->boxes || batch->device_boxes;
}

static int has_one_size(const AVConvertCUDABatch *batch, const ConvertExtent *size)
{
    for (int i = 0; i < batch->nb_sources; i++) {
        const AVConvertCUDASource *source = convert_source_at(batch, i);

        if ((source->frame ? source->frame->width : source->width) != size->width ||
            (source->frame ? source->frame->height : source->height) != size->height)
            return 0;
    }
    return 1;
}

int ff_convert_still_serves(const ConvertStill *still, const ConvertSource *source,
                            const AVConvertCUDABatch *batch)
{
    const ConvertRequest *own = &still->request, *other = &source->request;

    return !has_boxes(batch) &&
           !convert_differs(&own->geometry, &other->geometry, sizeof(own->geometry)) &&
           !convert_differs(&own->structure, &other->structure, sizeof(own->structure)) &&
           ff_convert_can_load_vectors(&still->pass.structure, &source->area, &source->memory);
}

int ff_convert_make_still(ConvertStill *still, const ConvertSource *source,
                          const AVConvertCUDABatch *batch, const ConvertDriver *driver)
{
    const ConvertTables *tables = &still->pass.geometry.tables;
    int ret = has_boxes(batch) || !has_one_size(batch, &source->request.geometry.in)
                  ? 0
                  : ff_convert_plan_still_batch(&still->pass, &source->request, batch->nb_items,
                                                &driver->limits);

    still->request = source->request;
    if (ret > 0 && ff_convert_still_serves(still, source, batch) &&
        (ret = ff_convert_upload(&still->tables, tables->data, tables->size, driver)) >= 0 &&
        (ret = CONVERT_CALL(driver, cuStreamSynchronize(driver->hwctx->stream))) >= 0)
        return 0;
    ff_convert_free_still(still, driver);
    return FFMIN(ret, 0);
}

void ff_convert_free_still(ConvertStill *still, const ConvertDriver *driver)
{
    ff_convert_free_tables(&still->pass.geometry.tables);
    ff_convert_free_buffer(&still->tables, driver);
    memset(still, 0, sizeof(*still));
}
