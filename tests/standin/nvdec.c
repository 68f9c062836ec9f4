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
 * As much of libnvcuvid.so.1 as says what it could decode: 8-bit AV1 from 128x128 to 512x512. It
 * then decodes nothing. A test gets it by linking that name to the stand-in.
 */

#include "internal.h"

#include <ffnvcodec/dynlink_cuviddec.h>

CUresult cuvidGetDecoderCaps(CUVIDDECODECAPS *caps)
{
    ENTER_IN_CONTEXT();
    caps->bIsSupported = caps->eCodecType == cudaVideoCodec_AV1 && !caps->nBitDepthMinus8;
    caps->nMinWidth = caps->nMinHeight = 128;
    caps->nMaxWidth = caps->nMaxHeight = 512;
    caps->nMaxMBCount                  = 512 * 512 / 256;
    return CUDA_SUCCESS;
}
