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
 * Decodes what is outside the kernels' bodies: the header, variables and the kernels' signatures.
 */

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../internal.h"
#include "decoder.h"
#include "opcodes.h"

typedef struct Variable {
    Word name;
    size_t alignment, element_bytes, count; ///< the count is 0 for "name[]"
} Variable;

/** Reads ".align 16 .b8 name[4]", where the alignment and the brackets are optional. */
static Variable read_variable(Scanner *scanner)
{
    const size_t alignment = ptx_accept(scanner, ".align") ? ptx_take_number(scanner) : 0;
    const Word type        = ptx_take(scanner);
    const size_t bytes     = ptx_type((Word){ type.text + 1, type.length - 1 }).bits / 8;
    Variable variable      = { ptx_take(scanner), alignment ? alignment : bytes, bytes, 1 };

    if (!bytes)
        PTX_ABORT(scanner->line, "unknown type '%.*s'", SPELL(type));
    if (ptx_accept(scanner, "[")) {
        variable.count = *scanner->next.text == ']' ? 0 : ptx_take_number(scanner);
        ptx_expect(scanner, "]");
    }
    return variable;
}

/** Only the array that a launch gives its size is known. */
static void read_shared_array(Decoder *decoder)
{
    ptx_expect(&decoder->scanner, ".shared");
    ptx_add_name(&decoder->variables, read_variable(&decoder->scanner).name, NAME_CONSTANT,
                 SPACE_BASE(SPACE_SHARED));
    ptx_expect(&decoder->scanner, ";");
}

static void append_constant(PTXModule *module, uint64_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++, value >>= 8) {
        module->constants = ptx_grow(module->constants, module->constant_bytes, 1);
        module->constants[module->constant_bytes++] = value;
    }
}

static void read_constant_array(Decoder *decoder)
{
    Scanner *scanner        = &decoder->scanner;
    PTXModule *module       = decoder->module;
    const Variable variable = read_variable(scanner);
    size_t count            = 0;

    append_constant(module, 0, -module->constant_bytes % variable.alignment);
    ptx_add_name(&decoder->variables, variable.name, NAME_CONSTANT,
                 SPACE_BASE(SPACE_CONST) + module->constant_bytes);
    ptx_expect(scanner, "=");
    ptx_expect(scanner, "{");
    do {
        append_constant(module, ptx_take_number(scanner), variable.element_bytes);
        count++;
    } while (ptx_accept(scanner, ","));
    for (; count < variable.count; count++)
        append_constant(module, 0, variable.element_bytes);
    ptx_expect(scanner, "}");
    ptx_expect(scanner, ";");
}

/** Of the directives between the parameter and the body, only one changes what a kernel can do. */
static void read_tuning(Scanner *scanner, PTXKernel *kernel)
{
    kernel->max_threads = INT_MAX;
    for (;;) {
        if (ptx_accept(scanner, ".maxntid")) {
            kernel->max_threads = ptx_take_number(scanner);
            while (ptx_accept(scanner, ","))
                kernel->max_threads *= ptx_take_number(scanner);
        } else if (ptx_accept(scanner, ".minnctapersm") || ptx_accept(scanner, ".maxnreg")) {
            ptx_take_number(scanner);
        } else {
            return;
        }
    }
}

static void read_kernel(Decoder *decoder)
{
    Scanner *scanner  = &decoder->scanner;
    PTXKernel *kernel = standin_allocated(calloc(1, sizeof(*kernel)));
    Variable parameter;

    kernel->module           = decoder->module;
    kernel->next             = decoder->module->kernels;
    decoder->module->kernels = decoder->kernel = kernel;

    kernel->name = ptx_take(scanner);
    ptx_expect(scanner, "(");
    ptx_expect(scanner, ".param");
    parameter = read_variable(scanner);
    ptx_expect(scanner, ")");
    kernel->parameter_bytes = parameter.element_bytes * parameter.count;
    ptx_add_name(&decoder->variables, parameter.name, NAME_CONSTANT, SPACE_BASE(SPACE_PARAM));
    read_tuning(scanner, kernel);
    ptx_decode_body(decoder);
}

static void read_header(Decoder *decoder)
{
    Scanner *scanner = &decoder->scanner;
    char *minor;

    ptx_expect(scanner, ".version");
    decoder->version = 10 * strtol(ptx_take(scanner).text, &minor, 10);
    decoder->version += strtol(minor + 1, NULL, 10);
    ptx_expect(scanner, ".target");
    decoder->target = strtol(ptx_take(scanner).text + strlen("sm_"), NULL, 10);
    ptx_expect(scanner, ".address_size");
    ptx_expect(scanner, "64");
}

PTXModule *ptx_decode_module(const char *text)
{
    Decoder decoder = { ptx_scan(text), .module = standin_allocated(calloc(1, sizeof(PTXModule))) };
    Scanner *scanner = &decoder.scanner;

    read_header(&decoder);
    while (scanner->next.length) {
        ptx_accept(scanner, ".visible");
        if (ptx_accept(scanner, ".extern"))
            read_shared_array(&decoder);
        else if (ptx_accept(scanner, ".const"))
            read_constant_array(&decoder);
        else if (ptx_accept(scanner, ".entry"))
            read_kernel(&decoder);
        else
            PTX_ABORT(scanner->next_line, "unknown directive '%.*s'", SPELL(scanner->next));
    }
    free(decoder.variables.entries);
    return decoder.module;
}

void ptx_free_module(PTXModule *module)
{
    if (!module)
        return;
    while (module->kernels) {
        PTXKernel *kernel = module->kernels;

        module->kernels = kernel->next;
        free(kernel->slots.entries);
        free(kernel->instructions);
        free(kernel);
    }
    free(module->constants);
    free(module);
}

const PTXKernel *ptx_find_kernel(const PTXModule *module, const char *name)
{
    const PTXKernel *kernel = module->kernels;

    while (kernel && !ptx_same_word(kernel->name, ptx_word(name)))
        kernel = kernel->next;
    return kernel;
}

int ptx_max_threads(const PTXKernel *kernel)
{
    return kernel->max_threads;
}
