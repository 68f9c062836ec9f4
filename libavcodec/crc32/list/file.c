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

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "libavutil/error.h"
#include "libavutil/log.h"

#include "file.h"
#include "system.h"

static int fail_with(CRC32File *f, int ret)
{
    av_log(f->log, AV_LOG_ERROR, "Cannot write the list '%s': %s\n", f->path, av_err2str(ret));
    f->failed = 1;
    // The filter's callers would take EAGAIN for a request for input.
    return ret == AVERROR(EAGAIN) ? AVERROR(EIO) : ret;
}

static int fail(CRC32File *f)
{
    return fail_with(f, AVERROR(errno ? errno : EIO));
}

static FILE *destination(const CRC32File *f)
{
    return f->draft.file ? f->draft.file : f->file;
}

int ff_crc32_print(CRC32File *f, const char *format, ...)
{
    va_list args;
    int ret = 0;

    va_start(args, format);
    if (!f->path)
        av_vlog(f->log, f->log_level, format, args);
    else if (!f->failed && vfprintf(destination(f), format, args) < 0)
        ret = fail(f);
    va_end(args);
    f->buffered = 1;
    return ret;
}

int ff_crc32_file_flush(CRC32File *f)
{
    if (!f->file || f->failed || !f->buffered)
        return 0;
    f->buffered = 0;
    return fflush(destination(f)) ? fail(f) : 0;
}

static int lock(CRC32File *f)
{
    // The other process may also have just finished, and renamed its list over this one.
    if (ff_crc32_lock(f->file) && ff_crc32_is_claim_of(&f->claim, f->path))
        return 0;
    av_log(f->log, AV_LOG_ERROR, "Another process is writing '%s'.\n", f->path);
    f->created = 0; // it is theirs now
    return AVERROR(EBUSY);
}

static int prepare_to_replace(CRC32File *f, int overwrite)
{
    int ret = overwrite ? lock(f) : 0;

    if (ret < 0)
        return ret;
    if ((ret = ff_crc32_is_replaceable(f->path)) < 0)
        return fail_with(f, ret);
    if (!ret || !overwrite) {
        av_log(f->log, AV_LOG_ERROR, "'%s' exists%s.\n", f->path,
               ret ? ". Use verify= to check against it, or overwrite=1 to replace it"
                   : " and is not a list, so it is never overwritten. Give the list another name");
        return AVERROR(EEXIST);
    }
    ret = ff_crc32_draft_open(&f->draft, f->path);
    return ret < 0 ? fail_with(f, ret) : 0;
}

/** Leaves the contents alone. */
static int open_path(CRC32File *f, int overwrite)
{
    CRC32FileInfo info;
    int ret;

    f->file    = ff_crc32_open(f->path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    f->created = f->file != NULL;
    if (!f->file && errno == EEXIST)
        f->file = ff_crc32_open(f->path, O_WRONLY, 0);
    if (!f->file)
        return fail(f);
    if ((ret = ff_crc32_describe(&info, f->file)) < 0)
        return fail_with(f, ret);
    if ((ret = ff_crc32_claim(&f->claim, f->file, f->path, 1, f->log)) < 0)
        return ret;
    if (info.kind == CRC32_FILE_REGULAR)
        return f->created ? lock(f) : prepare_to_replace(f, overwrite);
    f->created = 0; // Windows lets NUL and a pipe be created
    return 0;
}

int ff_crc32_file_open(CRC32File *f, int overwrite)
{
    if (!f->path)
        return 0;
    if (strcmp(f->path, "-") != 0)
        return open_path(f, overwrite);
    f->file = ff_crc32_standard_output();
    return ff_crc32_claim(&f->claim, f->file, f->path, 1, f->log);
}

int ff_crc32_file_open_temporary(CRC32File *f)
{
    int ret;

    if ((f->file = ff_crc32_open_temporary()))
        return 0;
    ret = fail(f);
    av_log(f->log, AV_LOG_ERROR, "A list of several streams needs a temporary file for each.\n");
    return ret;
}

int ff_crc32_file_is(const CRC32File *f, const char *path)
{
    return strcmp(path, "-") ? ff_crc32_is_claim_of(&f->claim, path)
                             : f->file == stdout && f->claim.path;
}

/**
 * Whether a file that we made still holds just what we wrote. ffmpeg opens its outputs after its
 * input filters, so one of them may have taken the same name since.
 */
static int is_untouched(const CRC32File *f)
{
    CRC32FileInfo info;

    return !ff_crc32_describe(&info, f->file) && info.size == ftell(f->file);
}

int ff_crc32_file_start(CRC32File *f)
{
    f->started = 1;
    if (!f->created || f->failed || is_untouched(f))
        return 0;
    av_log(f->log, AV_LOG_ERROR, "Something else has written '%s'. Give the list another name.\n",
           f->path);
    f->failed = 1;
    return AVERROR(EEXIST);
}

int ff_crc32_file_take(CRC32File *f, CRC32File *temporary)
{
    int ret = fseek(temporary->file, 0, SEEK_SET) ? fail(f) : 0;
    char buffer[4096];
    size_t size;

    f->buffered = 1;
    while (!f->failed && (size = fread(buffer, 1, sizeof(buffer), temporary->file)))
        if (fwrite(buffer, 1, size, destination(f)) < size)
            ret = fail(f);
    if (!f->failed && ferror(temporary->file))
        ret = fail(f);
    fclose(temporary->file);
    temporary->file = NULL;
    return ret;
}

int ff_crc32_file_publish(CRC32File *f)
{
    int ret;

    if (!f->draft.file || f->failed)
        return 0;
    ff_crc32_release(&f->claim);
    ret = ff_crc32_draft_publish(&f->draft, &f->file, f->log);
    if (ret >= 0)
        ret = ff_crc32_claim(&f->claim, f->file, f->path, 1, f->log);
    f->failed = ret < 0;
    return ret;
}

int ff_crc32_file_close(CRC32File *f, const char *kept_since)
{
    // A run that never started leaves no empty list in the way of the next try.
    const int unused = f->created && !f->started && f->file && (f->failed || is_untouched(f));
    int ret          = 0;

    if (f->draft.file)
        av_log(f->log, AV_LOG_WARNING, "'%s' is left as it was, since %s.\n", f->path, kept_since);
    ff_crc32_draft_close(&f->draft);
    if (f->file && f->file != stdout && fclose(f->file) && !f->failed)
        ret = fail(f);
    if (unused && ff_crc32_is_claim_of(&f->claim, f->path))
        ff_crc32_remove(f->path);
    ff_crc32_release(&f->claim);
    return ret;
}
