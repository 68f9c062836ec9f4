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
 * The registers and labels of a kernel's body.
 *
 * Only registers declared as compilers do it, a numbered family at a time, are listed. Nothing is
 * concluded about any other, and an instruction that writes one is opaque.
 */

#include <stdlib.h>

#include "libavutil/error.h"
#include "libavutil/mem.h"

#include "steps.h"

#define MAX_FAMILY_SIZE (1 << 20)

/** Reads ".reg .TYPE PREFIX<COUNT>;". */
static void add_family(PTXProgram *program, const char *declaration)
{
    const PTXText directive = ptx_word_at(declaration);
    const char *dot         = ptx_skip_space(directive.end);
    const PTXText type      = ptx_name_at(dot + (*dot == '.'));
    const PTXText prefix    = ptx_name_at(ptx_skip_space(type.end));
    PTXText digits;
    int count;

    if (!ptx_is(directive, ".reg") || *prefix.end != '<')
        return;
    digits = ptx_name_at(prefix.end + 1);
    count  = ff_convert_ptx_decimal(digits);
    if (count < 0 || count > MAX_FAMILY_SIZE || program->nb_families == PTX_MAX_FAMILIES)
        return;
    program->families[program->nb_families++] =
        (PTXFamily){ prefix, program->nb_registers, count, ptx_is(type, "pred") };
    program->nb_registers += count;
}

static int list_registers(PTXProgram *program)
{
    program->nb_registers = 1;
    for (int i = 0; i < program->nb_statements; i++)
        if (program->statements[i].kind == PTX_DIRECTIVE)
            add_family(program, program->statements[i].text.start);

    program->registers = av_calloc(program->nb_registers, sizeof(*program->registers));
    if (!program->registers)
        return AVERROR(ENOMEM);
    for (int family = 0; family < program->nb_families; family++)
        for (int i = 0; i < program->families[family].count; i++)
            program->registers[program->families[family].first + i].family = family;
    return 0;
}

int ff_convert_ptx_find_register(const PTXProgram *program, PTXText name)
{
    PTXText prefix = name;
    int number;

    while (ptx_length(prefix) && av_isdigit(prefix.end[-1]))
        prefix.end--;
    number = ff_convert_ptx_decimal((PTXText){ prefix.end, name.end });
    for (int i = 0; i < program->nb_families && number >= 0; i++) {
        const PTXFamily *family = &program->families[i];

        if (number < family->count && ptx_equal(prefix, family->prefix))
            return family->first + number;
    }
    return 0;
}

static int compare_labels(const void *a, const void *b)
{
    const PTXText first = ((const PTXLabel *)a)->name, second = ((const PTXLabel *)b)->name;

    if (ptx_length(first) != ptx_length(second))
        return ptx_length(first) - ptx_length(second);
    return memcmp(first.start, second.start, ptx_length(first));
}

static int list_labels(PTXProgram *program)
{
    PTXLabel *labels;
    int count = 0;

    for (int i = 0; i < program->nb_statements; i++)
        count += program->statements[i].kind == PTX_LABEL;
    if (!(program->labels = labels = av_calloc(count, sizeof(*labels))))
        return AVERROR(ENOMEM);
    for (int i = 0; i < program->nb_statements; i++)
        if (program->statements[i].kind == PTX_LABEL)
            labels[program->nb_labels++] = (PTXLabel){ program->statements[i].text, i };

    qsort(labels, count, sizeof(*labels), compare_labels);
    for (int i = 1; i < count; i++)
        if (ptx_equal(labels[i - 1].name, labels[i].name))
            return ff_convert_ptx_refuse(program, labels[i].name.start, "a label is defined twice");
    return 0;
}

PTXStatement *ff_convert_ptx_find_label(const PTXProgram *program, PTXText name)
{
    const PTXLabel key = { name };
    const PTXLabel *label =
        bsearch(&key, program->labels, program->nb_labels, sizeof(key), compare_labels);

    return label ? &program->statements[label->statement] : NULL;
}

int ff_convert_ptx_list_names(PTXProgram *program)
{
    const int ret = list_registers(program);

    return ret < 0 ? ret : list_labels(program);
}
