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

#include "libavutil/error.h"

#include "libavcodec/crc32/errors.h"

#include "format.h"
#include "writer.h"

int ff_crc32_writer_open(CRC32Writer *w, const CRC32Stream *stream, const CRC32Algorithm *algorithm,
                         int log_level)
{
    w->stream = stream;
    return ff_crc32_book_join(&w->book, &w->chapter, w->path, w->overwrite, log_level, stream,
                              algorithm);
}

/** Only after the writer has begun is the version known. */
static CRC32File *destination(const CRC32Writer *w)
{
    return w->book->version == CRC32_VERSION_ONE_STREAM ? &w->book->file : &w->chapter->spool;
}

static int begin(CRC32Writer *w)
{
    w->has_begun = 1;
    w->has_ended = 0;
    return ff_crc32_book_begin(w->book, w->chapter, w->stream->shares_list);
}

int ff_crc32_writer_add(CRC32Writer *w, const CRC32Record *packet)
{
    int ret         = w->has_begun && !w->has_ended ? 0 : begin(w);
    CRC32File *file = destination(w);

    if (file == &w->chapter->spool && !file->file && !file->failed)
        ret = ff_crc32_first_error(ret, ff_crc32_file_open_temporary(file));
    return ff_crc32_first_error(ret, ff_crc32_list_packet(&w->chapter->listing, file, packet));
}

int ff_crc32_writer_flush(CRC32Writer *w)
{
    // Nobody can watch a temporary file.
    if (!w->has_begun || destination(w) == &w->chapter->spool)
        return 0;
    return ff_crc32_file_flush(destination(w));
}

static int write_total(CRC32Writer *w)
{
    CRC32File *file = destination(w);
    int ret;

    // The book writes the total of a stream with no packets, which so needs no temporary file.
    if (file == &w->chapter->spool && !file->file)
        return 0;
    ret = ff_crc32_list_total(&w->chapter->listing, file);
    return ret < 0 ? ret : ff_crc32_file_flush(file);
}

static int rest(CRC32Writer *w)
{
    // Nothing ever comes of an attachment but its extradata.
    const int is_whole      = w->has_ended || w->stream->type == AVMEDIA_TYPE_ATTACHMENT;
    enum CRC32Ending ending = CRC32_ENDING_INTERRUPTED;

    if (w->run_complete > 0 || (w->run_complete < 0 && is_whole))
        ending = is_whole && !w->stream->has_limit ? CRC32_ENDING_COMPLETE : CRC32_ENDING_LIMIT;
    return ff_crc32_book_rest(w->book, w->chapter, ending, w->damaged);
}

int ff_crc32_writer_end(CRC32Writer *w)
{
    int ret;

    if (w->has_ended)
        return 0;
    ret          = w->has_begun ? 0 : begin(w);
    ret          = ff_crc32_first_error(ret, write_total(w));
    w->has_ended = 1;
    return w->run_complete ? ff_crc32_first_error(ret, rest(w)) : ret;
}

int ff_crc32_writer_close(CRC32Writer *w)
{
    int ret = 0;

    if (!w->book)
        return 0;
    if (!w->has_begun && w->run_complete > 0 && w->stream->type == AVMEDIA_TYPE_ATTACHMENT)
        ret = begin(w);
    if (w->has_begun && !w->has_ended)
        ret = ff_crc32_first_error(ret, write_total(w));
    ret          = ff_crc32_first_error(ret, rest(w));
    w->has_begun = 0;
    return ff_crc32_first_error(ret, ff_crc32_book_leave(&w->book, &w->chapter));
}
