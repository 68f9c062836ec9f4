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

#include <inttypes.h>

#include "libavutil/error.h"
#include "libavutil/macros.h"

#include "module.h"
#include "steps.h"

/** What a module must ask of the driver and the GPU, and how its kernel must begin. */
typedef struct Preamble {
    int version, target; ///< in tenths
    const char *first_instruction;
} Preamble;

/** shfl.sync came with PTX 6.0. clang labels its output with the oldest PTX that it can. */
static const Preamble plain_preamble = { 60, 0, "" };
static const Preamble early_preamble = { 78, 90, "griddepcontrol.wait;\n" };

/** The parts of the module's head that change. */
typedef struct Header {
    int version, target;    ///< in tenths
    PTXText target_options; ///< what follows the target's number, such as ", debug"
    const char *end;        ///< of ".address_size 64"
    PTXText min_blocks;     ///< ".minnctapersm 1"
} Header;

/** Finds a directive and its value. @return 0 if it is missing or has another value */
static int find_directive(PTXText *found, PTXText text, const char *name, const char *value)
{
    PTXText number;

    if (!(found->start = ff_convert_ptx_find_word(text, name)))
        return 0;
    number     = ptx_name_at(ptx_skip_space(found->start + strlen(name)));
    found->end = number.end;
    return ptx_is(number, value);
}

static int read_header(Header *header, const PTXProgram *program)
{
    const char *start = ptx_skip_space(program->head.start);
    int major, minor, length = 0;
    PTXText address_size;

    av_sscanf(start, ".version %2d.%1d .target sm_%3d%n", &major, &minor, &header->target, &length);
    if (!length)
        return ff_convert_ptx_refuse(program, start, "it does not begin with .version and .target");
    header->version = 10 * major + minor;

    if (!find_directive(&address_size, (PTXText){ start, program->signature.start },
                        ".address_size", "64"))
        return ff_convert_ptx_refuse(program, start, "the header lacks .address_size 64");
    header->target_options = (PTXText){ start + length, address_size.start };
    header->end            = address_size.end;

    // Kernels declare a budget of one block, which stands in for the real one.
    if (!find_directive(&header->min_blocks, program->signature, ".minnctapersm", "1"))
        return ff_convert_ptx_refuse(program, program->signature.start,
                                     "the signature lacks .minnctapersm 1");
    return 0;
}

static int specialise(PTXProgram *program)
{
    int ret;

    if ((ret = ff_convert_ptx_list_names(program)) < 0 ||
        (ret = ff_convert_ptx_decode(program)) < 0)
        return ret;
    ff_convert_ptx_fold(program);
    if ((ret = ff_convert_ptx_trace_flow(program)) < 0)
        return ret;
    ff_convert_ptx_prune(program);
    return 0;
}

static void print_header(AVBPrint *out, const Header *header, const Preamble *preamble)
{
    const int version = FFMAX(header->version, preamble->version);

    av_bprintf(out, ".version %d.%d\n.target sm_%d%.*s.address_size 64\n", version / 10,
               version % 10, FFMAX(header->target, preamble->target),
               ptx_length(header->target_options), header->target_options.start);
}

static void print_words(AVBPrint *out, const PTXChoices *choices)
{
    for (int i = 0; i < choices->nb_words; i++)
        av_bprintf(out, "%s 0x%" PRIx32, i ? "," : ".const .align 16 .b32 spec_words[] = {",
                   choices->words[i]);
    if (choices->nb_words)
        av_bprintf(out, " };\n");
}

static int print_module(AVBPrint *out, const PTXProgram *program, const Header *header,
                        const PTXChoices *choices)
{
    const Preamble *preamble    = choices->launched_early ? &early_preamble : &plain_preamble;
    const PTXText before_budget = { header->end, header->min_blocks.start };
    const PTXText after_budget  = { header->min_blocks.end, program->head.end };
    int ret;

    print_header(out, header, preamble);
    print_words(out, choices);
    if ((ret = ff_convert_ptx_print_lines(out, program, before_budget)) < 0)
        return ret;
    if (choices->registers > 0)
        av_bprintf(out, ".minnctapersm 1\n.maxnreg %d\n", choices->registers);
    if ((ret = ff_convert_ptx_print_lines(out, program, after_budget)) < 0)
        return ret;
    av_bprintf(out, "{\n%s", preamble->first_instruction);
    if ((ret = ff_convert_ptx_print_body(out, program)) < 0)
        return ret;
    av_bprintf(out, "}\n");
    if ((ret = ff_convert_ptx_print_lines(out, program, program->tail)) < 0)
        return ret;
    return av_bprint_is_complete(out) ? 0 : AVERROR(ENOMEM);
}

int ff_convert_make_module(char **module, char *general, const PTXChoices *choices, void *log)
{
    PTXProgram program = { .log = log, .words = choices->words, .nb_words = choices->nb_words };
    Header header;
    AVBPrint out;
    int ret;

    *module = NULL;
    av_bprint_init(&out, 0, AV_BPRINT_SIZE_UNLIMITED);
    ret = ff_convert_ptx_split(&program, general);
    if (ret >= 0)
        ret = read_header(&header, &program);
    if (ret >= 0)
        ret = specialise(&program);
    if (ret >= 0)
        ret = print_module(&out, &program, &header, choices);
    ff_convert_ptx_free(&program);
    if (ret >= 0)
        return av_bprint_finalize(&out, module);
    av_bprint_finalize(&out, NULL);
    return ret;
}
