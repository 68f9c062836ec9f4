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
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "config.h"

#if HAVE_UNISTD_H
#include <unistd.h>
#endif
#if HAVE_IO_H
#include <io.h>
#endif

#include "libavutil/error.h"
#include "libavutil/file_open.h"
#include "libavutil/log.h"

#include "list.h"
#include "writer.h"

static int fail_with(CRC32Writer *w, int ret)
{
    av_log(w->log, AV_LOG_ERROR, "Cannot write the list '%s': %s\n", w->path, av_err2str(ret));
    w->failed = 1;
    // The filter's callers would take EAGAIN for a request for input.
    return ret == AVERROR(EAGAIN) ? AVERROR(EIO) : ret;
}

static int fail(CRC32Writer *w)
{
    return fail_with(w, AVERROR(errno ? errno : EIO));
}

static FILE *destination(const CRC32Writer *w)
{
    return w->draft.file ? w->draft.file : w->file;
}

av_printf_format(2, 3) static int print(CRC32Writer *w, const char *format, ...)
{
    va_list args;
    int ret = 0;

    va_start(args, format);
    if (!w->path)
        av_vlog(w->log, AV_LOG_INFO, format, args);
    else if (!w->failed && vfprintf(destination(w), format, args) < 0)
        ret = fail(w);
    va_end(args);
    w->buffered = 1;
    return ret;
}

static int prepare_to_replace(CRC32Writer *w)
{
    int ret = ff_crc32_is_replaceable(w->path);

    if (ret < 0)
        return fail_with(w, ret);
    if (!ret || !w->overwrite) {
        av_log(w->log, AV_LOG_ERROR, "'%s' exists%s.\n", w->path,
               ret ? ". Use verify= to check against it, or overwrite=1 to replace it"
                   : " and is not a list, so it is never overwritten. Give the list another name");
        return AVERROR(EEXIST);
    }
    ret = ff_crc32_draft_open(&w->draft, w->path);
    return ret < 0 ? fail_with(w, ret) : 0;
}

/** Leaves the contents alone. */
static int open_file(CRC32Writer *w)
{
    int fd = avpriv_open(w->path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    struct stat info;
    int ret;

    w->created = fd >= 0;
    if (fd < 0 && errno == EEXIST)
        fd = avpriv_open(w->path, O_WRONLY);
    if (fd < 0)
        return fail(w);
    if (fstat(fd, &info) < 0 || !(w->file = fdopen(fd, "w"))) {
        ret = fail(w);
        close(fd);
        return ret;
    }
    if ((ret = ff_crc32_claim(&w->claim, fd, w->path, 1, w->log)) < 0)
        return ret;
    return w->created || (info.st_mode & S_IFMT) != S_IFREG ? 0 : prepare_to_replace(w);
}

static int print_header(CRC32Writer *w, AVRational time_base)
{
    int ret;

    if ((ret = print(w, "#format: " CRC32_LIST_FORMAT "\n")) < 0 ||
        (ret = print(w, "#version: %d\n", CRC32_LIST_VERSION)) < 0 ||
        (ret = print(w, "#algorithm: %s\n", w->powers.algorithm->name)) < 0 ||
        (ret = print(w, "#tb: %d/%d\n", time_base.num, time_base.den)) < 0 ||
        (ret = print(w, "#index, dts, pts, duration, size, crc\n")) < 0)
        return ret;
    return ff_crc32_writer_flush(w);
}

int ff_crc32_writer_open(CRC32Writer *w, const CRC32Algorithm *algorithm, AVRational time_base,
                         void *log)
{
    int ret = 0;

    w->log = log;
    w->crc = ff_crc32_empty(algorithm);
    ff_crc32_init_powers(&w->powers, algorithm);
    if (w->path && !strcmp(w->path, "-")) {
        w->file = stdout;
        ret     = ff_crc32_claim(&w->claim, fileno(stdout), w->path, 1, log);
    } else if (w->path) {
        ret = open_file(w);
    }
    w->owes_total = 1;
    return ret < 0 ? ret : print_header(w, time_base);
}

/**
 * Whether a file that this writer made still holds just its header. ffmpeg opens its outputs after
 * its input filters, so one of them may have taken the same name since.
 */
static int has_own_file(const CRC32Writer *w)
{
    struct stat info;

    return !fstat(fileno(w->file), &info) && info.st_size == ftell(w->file);
}

static int start(CRC32Writer *w)
{
    const int taken = !w->started && w->created && !w->failed && !has_own_file(w);

    w->started = 1;
    if (!taken)
        return 0;
    av_log(w->log, AV_LOG_ERROR, "Something else has written '%s'. Give the list another name.\n",
           w->path);
    w->failed = 1;
    return AVERROR(EEXIST);
}

int ff_crc32_writer_add(CRC32Writer *w, const CRC32Job *job)
{
    const AVPacket *pkt = job->packet;
    const int ret       = start(w);

    if (ret < 0)
        return ret;
    w->owes_total = 1;
    w->packets++;
    if (job->error) {
        w->unsummed++;
        return print(w, "#failed: packet %" PRId64 " has no sum\n", job->index);
    }
    w->bytes += job->message.size;
    w->crc = ff_crc32_join(&w->powers, w->crc, job->crc, job->message.size);
    return print(
        w, "%" PRId64 ", %10" PRId64 ", %10" PRId64 ", %8" PRId64 ", %8" PRIu64 ", %08" PRIx32 "\n",
        job->index, pkt->dts, pkt->pts, pkt->duration, job->message.size, job->crc);
}

int ff_crc32_writer_flush(CRC32Writer *w)
{
    if (!w->file || w->failed || !w->buffered)
        return 0;
    w->buffered = 0;
    return fflush(destination(w)) ? fail(w) : 0;
}

static int print_total(CRC32Writer *w)
{
    int ret;

    if (!w->owes_total)
        return 0;
    w->owes_total = 0;
    if (w->unsummed)
        ret = print(w, "#total: %" PRIu64 " packets, %" PRIu64 " without a sum\n", w->packets,
                    w->unsummed);
    else
        ret = print(w, "#total: %" PRIu64 " packets, %" PRIu64 " bytes, crc %08" PRIx32 "\n",
                    w->packets, w->bytes, w->crc);
    return ret < 0 ? ret : ff_crc32_writer_flush(w);
}

/** A list that is empty, lacks lines or sums, or is of damaged packets never replaces an old one.
 */
static int replace_old_list(CRC32Writer *w)
{
    int ret;

    if (!w->draft.file || w->failed || w->unsummed || w->damaged || !w->packets)
        return 0;
    ff_crc32_release(&w->claim);
    ret = ff_crc32_draft_publish(&w->draft, &w->file, w->log);
    if (ret >= 0)
        ret = ff_crc32_claim(&w->claim, fileno(w->file), w->path, 1, w->log);
    w->failed = ret < 0;
    return ret;
}

int ff_crc32_writer_end(CRC32Writer *w)
{
    int ret = start(w);

    if (ret >= 0)
        ret = print_total(w);
    return ret < 0 || !w->run_complete ? ret : replace_old_list(w);
}

void ff_crc32_writer_close(CRC32Writer *w)
{
    // A run that never started leaves no empty list in the way of the next try.
    const int unused = w->created && !w->started && w->file && (w->failed || has_own_file(w));

    if (w->started && print_total(w) >= 0 && w->run_complete > 0)
        replace_old_list(w);
    if (w->draft.file)
        av_log(w->log, AV_LOG_WARNING, "'%s' is left as it was, since %s.\n", w->path,
               w->damaged ? "the packets failed verification" : "the new list is incomplete");
    ff_crc32_draft_close(&w->draft);
    if (w->file && w->file != stdout && fclose(w->file) && !w->failed)
        fail(w);
    if (unused && ff_crc32_path_leads_to(&w->claim))
        remove(w->path);
    ff_crc32_release(&w->claim);
}
