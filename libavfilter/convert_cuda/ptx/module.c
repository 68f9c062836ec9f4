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

#include "libavutil/avassert.h"
#include "libavutil/avstring.h"
#include "libavutil/common.h"
#include "libavutil/error.h"

#include "module.h"
#include "specialise.h"

#define MIN_BLOCKS ".minnctapersm 1"
#define BODY       "\n{\n"

/** What a module must ask of the driver and the GPU, and how its kernel must begin. */
typedef struct Preamble {
    int version, target; ///< in tenths
    const char *first_instruction;
} Preamble;

/** shfl.sync came with PTX 6.0. clang labels its output with the oldest PTX that it can. */
static const Preamble plain_preamble = { 60, 0, "" };
static const Preamble early_preamble = { 78, 90, "griddepcontrol.wait;\n" };

static void set_min_blocks(char *ptx, int blocks)
{
    char *directive = strstr(ptx, MIN_BLOCKS);

    if (blocks)
        directive[strlen(MIN_BLOCKS) - 1] = (char)('0' + blocks);
    else
        memset(directive, ' ', strlen(MIN_BLOCKS));
}

static char *add_preamble(const char *ptx, const Preamble *preamble)
{
    const char *body = strstr(ptx, BODY);
    int major, minor, target, length = 0, version;

    av_sscanf(ptx, ".version %d.%d .target sm_%d%n", &major, &minor, &target, &length);
    av_assert0(length && body);
    body += strlen(BODY);
    version = FFMAX(10 * major + minor, preamble->version);
    return av_asprintf(".version %d.%d\n.target sm_%d%.*s%s%s", version / 10, version % 10,
                       FFMAX(target, preamble->target), (int)(body - ptx) - length, ptx + length,
                       preamble->first_instruction, body);
}

int ff_convert_make_module(char **module, char *general, const PTXChoices *choices, void *log)
{
    AVBPrint special;

    *module = NULL;
    set_min_blocks(general, choices->min_blocks);
    av_bprint_init(&special, 0, AV_BPRINT_SIZE_UNLIMITED);
    if (ff_convert_specialise(&special, general, choices->words, choices->nb_words) >= 0)
        *module =
            add_preamble(special.str, choices->launched_early ? &early_preamble : &plain_preamble);
    av_bprint_finalize(&special, NULL);
    return *module ? 0 : AVERROR(ENOMEM);
}
