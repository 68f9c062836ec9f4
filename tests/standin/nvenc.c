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
 * As much of libnvidia-encode.so.1 as FFmpeg's hevc_nvenc calls. A packet is a line of text about
 * the picture, which is read as NVENC reads it: from one address, one pitch and a size. A test gets
 * it by linking that name to the stand-in.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

#include <ffnvcodec/nvEncodeAPI.h>

typedef struct Picture {
    uint8_t *data;
    size_t width, height, pitch;
    NV_ENC_BUFFER_FORMAT format;
    int is_on_gpu;
} Picture;

typedef struct Packet {
    char text[128];
    uint64_t time;
} Packet;

/** The planes after the first follow it, with their rows and pitch divided by these. */
typedef struct Layout {
    NV_ENC_BUFFER_FORMAT format;
    int pixel_bytes, planes, row_divisor, pitch_divisor;
} Layout;

static const Layout layouts[] = {
    { NV_ENC_BUFFER_FORMAT_YV12, 1, 3, 2, 2 },
    { NV_ENC_BUFFER_FORMAT_NV12, 1, 2, 2, 1 },
    { NV_ENC_BUFFER_FORMAT_YUV420_10BIT, 2, 2, 2, 1 },
    { NV_ENC_BUFFER_FORMAT_YUV444, 1, 3, 1, 1 },
    { NV_ENC_BUFFER_FORMAT_YUV444_10BIT, 2, 3, 1, 1 },
    { NV_ENC_BUFFER_FORMAT_ARGB, 4, 1 },
    { NV_ENC_BUFFER_FORMAT_ABGR, 4, 1 },
    { NV_ENC_BUFFER_FORMAT_ARGB10, 4, 1 },
    { NV_ENC_BUFFER_FORMAT_ABGR10, 4, 1 },
#if NVENCAPI_MAJOR_VERSION >= 13
    { NV_ENC_BUFFER_FORMAT_NV16, 1, 2, 1, 1 },
    { NV_ENC_BUFFER_FORMAT_P210, 2, 2, 1, 1 },
#endif
};

static const Layout *layout_of(const Picture *picture)
{
    for (int i = 0; i < sizeof(layouts) / sizeof(*layouts); i++)
        if (layouts[i].format == picture->format)
            return &layouts[i];
    standin_abort("NVENC has no format %#x", picture->format);
}

static uint32_t hash_picture(const Picture *picture)
{
    const Layout *layout = layout_of(picture);
    const uint8_t *row   = picture->data;
    uint32_t hash        = 0;
    // HEVC without an alpha layer does not code it.
    const int has_alpha_byte = picture->format == NV_ENC_BUFFER_FORMAT_ARGB ||
                               picture->format == NV_ENC_BUFFER_FORMAT_ABGR;

    for (int plane = 0; plane < layout->planes; plane++) {
        const int down     = plane ? layout->row_divisor : 1,
                  across   = plane ? layout->pitch_divisor : 1;
        const size_t bytes = picture->width * layout->pixel_bytes / across;

        for (size_t y = 0; y < picture->height / down; y++, row += picture->pitch / across) {
            if (picture->is_on_gpu)
                standin_check_range((uintptr_t)row, bytes);
            for (size_t x = 0; x < bytes; x++)
                if (!has_alpha_byte || x % 4 != 3)
                    hash = hash * 31 + row[x];
        }
    }
    return hash;
}

static NVENCSTATUS encode(void *session, NV_ENC_PIC_PARAMS *params)
{
    __attribute__((cleanup(standin_leave))) int failing = standin_enter("nvEncEncodePicture");
    const Picture *picture                              = params->inputBuffer;
    Packet *packet                                      = params->outputBitstream;
    unsigned max_luminance = 0, max_light_level = 0;

    if (params->encodePicFlags & NV_ENC_PIC_FLAG_EOS)
        return NV_ENC_SUCCESS;
#if NVENCAPI_MAJOR_VERSION >= 13
    if (params->codecPicParams.hevcPicParams.pMasteringDisplay)
        max_luminance = params->codecPicParams.hevcPicParams.pMasteringDisplay->maxLuma;
    if (params->codecPicParams.hevcPicParams.pMaxCll)
        max_light_level = params->codecPicParams.hevcPicParams.pMaxCll->maxContentLightLevel;
#endif
    snprintf(packet->text, sizeof(packet->text), "%s %zux%zu format %#x hash %08x HDR %u %u\n",
             picture->is_on_gpu ? "gpu" : "host", picture->width, picture->height, picture->format,
             hash_picture(picture), max_luminance, max_light_level);
    packet->time = params->inputTimeStamp;
    return failing ? NV_ENC_ERR_GENERIC : NV_ENC_SUCCESS;
}

static NVENCSTATUS register_picture(void *session, NV_ENC_REGISTER_RESOURCE *params)
{
    Picture *picture = standin_allocated(malloc(sizeof(*picture)));

    if (params->pitch % 4)
        standin_abort("NVENC needs a pitch that is a multiple of 4");
    *picture                   = (Picture){ params->resourceToRegister,
                                            params->width,
                                            params->height,
                                            params->pitch,
                                            params->bufferFormat,
                                            1 };
    params->registeredResource = picture;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS map_picture(void *session, NV_ENC_MAP_INPUT_RESOURCE *params)
{
    params->mappedResource  = params->registeredResource;
    params->mappedBufferFmt = ((const Picture *)params->registeredResource)->format;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS create_picture(void *session, NV_ENC_CREATE_INPUT_BUFFER *params)
{
    const size_t pitch = (size_t)params->width * 4;
    Picture *picture = standin_allocated(calloc(1, sizeof(*picture) + 3 * pitch * params->height));

    *picture            = (Picture){ (uint8_t *)(picture + 1), params->width, params->height, pitch,
                                     params->bufferFmt };
    params->inputBuffer = picture;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS lock_picture(void *session, NV_ENC_LOCK_INPUT_BUFFER *params)
{
    const Picture *picture = params->inputBuffer;

    params->bufferDataPtr = picture->data;
    params->pitch         = picture->pitch;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS create_packet(void *session, NV_ENC_CREATE_BITSTREAM_BUFFER *params)
{
    params->bitstreamBuffer = standin_allocated(calloc(1, sizeof(Packet)));
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS lock_packet(void *session, NV_ENC_LOCK_BITSTREAM *params)
{
    Packet *packet = params->outputBitstream;

    params->bitstreamBufferPtr   = packet->text;
    params->bitstreamSizeInBytes = strlen(packet->text);
    params->outputTimeStamp      = packet->time;
    params->pictureType          = NV_ENC_PIC_TYPE_IDR;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS destroy(void *session, void *object)
{
    free(object);
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS open_session(NV_ENC_OPEN_ENCODE_SESSION_EX_PARAMS *params, void **session)
{
    *session = params->device;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS count_codecs(void *session, uint32_t *count)
{
    *count = 1;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS list_codecs(void *session, GUID *codecs, uint32_t room, uint32_t *count)
{
    *codecs = NV_ENC_CODEC_HEVC_GUID;
    return count_codecs(session, count);
}

static NVENCSTATUS get_capability(void *session, GUID codec, NV_ENC_CAPS_PARAM *params, int *value)
{
    const NV_ENC_CAPS asked = params->capsToQuery;

    *value = asked == NV_ENC_CAPS_WIDTH_MAX || asked == NV_ENC_CAPS_HEIGHT_MAX ? 8192 : 1;
    return NV_ENC_SUCCESS;
}

static NVENCSTATUS succeed(void)
{
    return NV_ENC_SUCCESS;
}

NVENCSTATUS NvEncodeAPIGetMaxSupportedVersion(uint32_t *version)
{
    *version = NVENCAPI_MAJOR_VERSION << 4 | NVENCAPI_MINOR_VERSION;
    return NV_ENC_SUCCESS;
}

NVENCSTATUS NvEncodeAPICreateInstance(NV_ENCODE_API_FUNCTION_LIST *api)
{
    void *const ignored = succeed;

    *api = (NV_ENCODE_API_FUNCTION_LIST){
        .nvEncOpenEncodeSessionEx     = open_session,
        .nvEncGetEncodeGUIDCount      = count_codecs,
        .nvEncGetEncodeGUIDs          = list_codecs,
        .nvEncGetEncodeCaps           = get_capability,
        .nvEncGetEncodePresetConfigEx = ignored,
        .nvEncInitializeEncoder       = ignored,
        .nvEncSetIOCudaStreams        = ignored,
        .nvEncDestroyEncoder          = ignored,
        .nvEncRegisterResource        = register_picture,
        .nvEncMapInputResource        = map_picture,
        .nvEncUnmapInputResource      = ignored,
        .nvEncUnregisterResource      = destroy,
        .nvEncCreateInputBuffer       = create_picture,
        .nvEncLockInputBuffer         = lock_picture,
        .nvEncUnlockInputBuffer       = ignored,
        .nvEncDestroyInputBuffer      = destroy,
        .nvEncCreateBitstreamBuffer   = create_packet,
        .nvEncLockBitstream           = lock_packet,
        .nvEncUnlockBitstream         = ignored,
        .nvEncDestroyBitstreamBuffer  = destroy,
        .nvEncEncodePicture           = encode,
    };
    return NV_ENC_SUCCESS;
}
