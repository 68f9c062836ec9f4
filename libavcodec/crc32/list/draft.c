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

#include "libavutil/avstring.h"
#include "libavutil/error.h"
#include "libavutil/file_open.h"
#include "libavutil/log.h"
#include "libavutil/macros.h"
#include "libavutil/mem.h"

#include "libavcodec/crc32/errors.h"

#include "claim.h"
#include "draft.h"
#include "reader.h"
#include "system.h"

/** The same in every run, so that the next one clears what a killed one has left. */
#define DRAFT_SUFFIX ".crc32-draft"

static int last_error(void)
{
    return AVERROR(errno ? errno : EIO);
}

static int path_leads_to(const char *path, FILE *file)
{
    CRC32FileInfo named, opened;

    return path && !ff_crc32_describe_path(&named, path) && !ff_crc32_describe(&opened, file) &&
           named.device == opened.device && named.inode == opened.inode;
}

/** Copies the draft's bytes from `offset` up to `end`, to the same place in the list. */
static int copy_range(FILE *list, FILE *draft, int64_t offset, int64_t end)
{
    char buffer[4096];
    int got, ret;

    for (; offset < end; offset += got) {
        got = ff_crc32_read_at(draft, offset, buffer, (int)FFMIN(end - offset, sizeof(buffer)));
        if (got <= 0)
            return got ? got : AVERROR(EIO);
        if ((ret = ff_crc32_write_at(list, offset, buffer, got)) < 0)
            return ret;
    }
    return 0;
}

/** The part that needs more room goes first, so that a full disk leaves the old list whole. */
static int copy_over(FILE *list, int64_t old_size, FILE *draft)
{
    CRC32FileInfo info;
    int ret = ff_crc32_describe(&info, draft);

    if (ret < 0)
        return ret;
    if ((ret = copy_range(list, draft, old_size, info.size)) < 0)
        return ff_crc32_first_error(ff_crc32_truncate(list, old_size), ret);
    if ((ret = copy_range(list, draft, 0, FFMIN(old_size, info.size))) < 0 ||
        (ret = ff_crc32_truncate(list, info.size)) < 0)
        return ret;
    return fseek(list, 0, SEEK_END) ? last_error() : 0;
}

int ff_crc32_is_replaceable(const char *path)
{
    FILE *file = avpriv_fopen_utf8(path, "rb");
    int ret;

    if (!file)
        return last_error();
    ret = ungetc(getc(file), file) == EOF ? !ferror(file) : ff_crc32_is_list(file);
    fclose(file);
    return ret;
}

static FILE *create_beside_list(const CRC32Draft *d)
{
    CRC32FileInfo info;

    if (!ff_crc32_describe_path(&info, d->path) && info.kind == CRC32_FILE_REGULAR &&
        !ff_crc32_is_claimed(d->path) && ff_crc32_is_replaceable(d->path) > 0)
        ff_crc32_remove(d->path);
    return ff_crc32_open(d->path, O_RDWR | O_CREAT | O_EXCL, 0600);
}

int ff_crc32_draft_open(CRC32Draft *d, const char *list_path)
{
    if ((d->list_path = ff_crc32_follow_links(list_path)))
        d->path = av_asprintf("%s" DRAFT_SUFFIX, d->list_path);
    else if (!(d->list_path = av_strdup(list_path)))
        return AVERROR(ENOMEM);
    // A list that can be written may be in a folder that cannot.
    if (!d->path || !(d->file = create_beside_list(d))) {
        av_freep(&d->path);
        d->file = ff_crc32_open_temporary();
    }
    return d->file ? 0 : last_error();
}

static int give_up(CRC32Draft *d, int error, const char *reason, void *log)
{
    av_log(log, AV_LOG_ERROR, "Cannot replace '%s': %s\n", d->list_path, reason);
    if (path_leads_to(d->path, d->file))
        av_log(log, AV_LOG_ERROR, "The new list is in '%s'.\n", d->path);
    av_freep(&d->path);
    ff_crc32_draft_close(d);
    return error;
}

int ff_crc32_draft_publish(CRC32Draft *d, FILE **list, void *log)
{
    CRC32FileInfo old;
    int ret = ff_crc32_describe(&old, *list);

    // A network disk may report only now that it is full.
    if (ret >= 0)
        ret = ff_crc32_sync(d->file);
    if (ret < 0)
        return give_up(d, ret, av_err2str(ret), log);
    // The file may be an output of this very run, which was empty at the start.
    if (old.size &&
        (!path_leads_to(d->list_path, *list) || ff_crc32_is_replaceable(d->list_path) <= 0))
        return give_up(d, AVERROR(EEXIST), "something else has written or moved it.", log);

    // Whoever made an empty file may hold it open, and would not see one renamed over it.
    if (old.size && path_leads_to(d->path, d->file) &&
        ff_crc32_rename_over(d->file, d->path, *list, d->list_path)) {
        FFSWAP(FILE *, *list, d->file);
        av_freep(&d->path);
    } else if ((ret = copy_over(*list, old.size, d->file)) < 0) {
        return give_up(d, ret, av_err2str(ret), log);
    }
    ff_crc32_draft_close(d);
    return 0;
}

void ff_crc32_draft_close(CRC32Draft *d)
{
    if (d->file) {
        // Something else may have taken the name.
        const int named = path_leads_to(d->path, d->file);

        fclose(d->file);
        d->file = NULL;
        if (named)
            ff_crc32_remove(d->path);
    }
    av_freep(&d->path);
    av_freep(&d->list_path);
}
