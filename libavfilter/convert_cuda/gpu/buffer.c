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

#include "buffer.h"

int ff_convert_reserve(ConvertBuffer *buffer, size_t size, const ConvertDriver *driver)
{
    CUdeviceptr address;
    int ret;

    if (size <= buffer->size)
        return 0;
    // Growing waits for the GPU, so it must be rare, even when each frame asks for a little more.
    size = FFMAX(size, 2 * buffer->size);
    if (buffer->size &&
        (ret = CONVERT_CALL(driver, cuStreamSynchronize(driver->hwctx->stream))) < 0)
        return ret;
    ff_convert_free_buffer(buffer, driver);
    if ((ret = CONVERT_CALL(driver, cuMemAlloc(&address, size))) < 0)
        return ret;
    *buffer = (ConvertBuffer){ address, size };
    return 0;
}

int ff_convert_upload(ConvertBuffer *buffer, const void *data, size_t size,
                      const ConvertDriver *driver)
{
    const int ret = ff_convert_reserve(buffer, size, driver);

    if (ret < 0 || !size)
        return ret;
    // The driver stages pageable memory before it returns.
    return CONVERT_CALL(driver,
                        cuMemcpyHtoDAsync(buffer->address, data, size, driver->hwctx->stream));
}

void ff_convert_free_buffer(ConvertBuffer *buffer, const ConvertDriver *driver)
{
    if (buffer->size)
        CONVERT_CALL(driver, cuMemFree(buffer->address));
    *buffer = (ConvertBuffer){ 0 };
}
