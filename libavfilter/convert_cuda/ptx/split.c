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
 * Cuts a module into statements. They end at semicolons, wherever the lines break.
 */

#include "libavutil/error.h"
#include "libavutil/macros.h"
#include "libavutil/mem.h"

#include "steps.h"

static int find_body(PTXProgram *program)
{
    const char *start = program->head.start, *end = program->tail.end;
    const char *entry = ff_convert_ptx_find_word((PTXText){ start, end }, ".entry");
    const char *brace = entry ? ff_convert_ptx_find_any(entry, "{;\"") : NULL;

    if (!entry)
        return ff_convert_ptx_refuse(program, end, "the module has no kernel");
    if (!brace || *brace != '{')
        return ff_convert_ptx_refuse(program, entry, "no body follows the kernel's signature");
    program->head.end  = brace;
    program->signature = (PTXText){ entry, brace };
    return 0;
}

/** What follows the brace that closes this one, or NULL. */
static const char *scope_end(const char *at)
{
    for (int depth = 0; (at = ff_convert_ptx_find_any(at, "{}\"")); at++) {
        depth += *at == '{' ? 1 : -1;
        if (!depth)
            return at + 1;
    }
    return NULL;
}

static const char *after_semicolon(const char *at)
{
    at = ff_convert_ptx_find_any(at, ";\"");
    return at ? at + 1 : NULL;
}

/** The end of a directive that has no semicolon, or NULL if more code follows on its line. */
static const char *line_end(const char *at)
{
    at = ff_convert_ptx_find_any(at, "\n;:{}\"");
    return at && *at == '\n' ? at : NULL;
}

/** Where an unknown directive ends cannot be told, so it is given no end. */
static void read_directive(PTXStatement *statement, const char *at)
{
    static const struct {
        const char *name;
        enum PTXKind kind;
        const char *(*find_end)(const char *at);
    } directives[] = {
        { ".reg", PTX_DIRECTIVE, after_semicolon },
        { ".local", PTX_DIRECTIVE, after_semicolon },
        { ".shared", PTX_DIRECTIVE, after_semicolon },
        { ".branchtargets", PTX_DIRECTIVE, after_semicolon },
        { ".loc", PTX_DIRECTIVE, line_end },
        // It speaks of the loop that it is in, and must vanish with that.
        { ".pragma", PTX_OPAQUE, after_semicolon },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(directives); i++) {
        if (ptx_is(ptx_word_at(at), directives[i].name)) {
            statement->kind     = directives[i].kind;
            statement->text.end = directives[i].find_end(at);
        }
    }
}

/** Instructions are left opaque. @return what follows the statement, or NULL if there is none */
static const char *read_statement(PTXStatement *statement, const char *at)
{
    const PTXText name = ptx_name_at(at);
    const char *colon  = ptx_skip_space(name.end);

    *statement = (PTXStatement){ PTX_OPAQUE, { at } };
    if (ptx_length(name) && *colon == ':') {
        statement->kind = PTX_LABEL;
        statement->text = name;
        return colon + 1;
    }
    if (*at == '{')
        statement->text.end = scope_end(at);
    else if (*at == '.')
        read_directive(statement, at);
    else if (*at == '@' || ptx_is_letter(*at))
        statement->text.end = after_semicolon(at);
    return statement->text.end;
}

static int split_body(PTXProgram *program)
{
    const char *at = program->head.end + 1;

    while (*(at = ptx_skip_space(at)) != '}') {
        PTXStatement *statement;

        if (*at == ';') {
            at++;
            continue;
        }
        if (!*at)
            return ff_convert_ptx_refuse(program, at, "the kernel does not end");
        statement = av_dynarray2_add((void **)&program->statements, &program->nb_statements,
                                     sizeof(*statement), NULL);
        if (!statement)
            return AVERROR(ENOMEM);
        if (!(at = read_statement(statement, at)))
            return ff_convert_ptx_refuse(program, statement->text.start,
                                         "a statement is of no known form");
    }
    program->tail.start = at + 1;
    return 0;
}

int ff_convert_ptx_split(PTXProgram *program, char *text)
{
    const char *fault;
    int ret;

    program->head.start = text;
    program->tail.end   = text + strlen(text);
    if ((fault = ff_convert_ptx_blank_comments(text)))
        return ff_convert_ptx_refuse(program, fault, "a comment or string does not end");
    if ((ret = find_body(program)) < 0 || (ret = split_body(program)) < 0)
        return ret;
    if ((fault = ff_convert_ptx_find_word(program->tail, ".entry")))
        return ff_convert_ptx_refuse(program, fault, "the module has a second kernel");
    return 0;
}
