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
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "config.h"

#if HAVE_UNISTD_H
#include <unistd.h>
#endif
#if HAVE_IO_H
#include <io.h>
#endif
#if defined(_WIN32) && !defined(ftruncate)
#define ftruncate _chsize
#endif
#ifdef _WIN32
#define fsync _commit
#endif

#include "libavutil/avstring.h"
#include "libavutil/error.h"
#include "libavutil/file_open.h"
#include "libavutil/log.h"
#include "libavutil/macros.h"
#include "libavutil/mem.h"

#include "claim.h"
#include "draft.h"
#include "reader.h"

/** The same in every run, so that the next one clears what a killed one has left. */
#define DRAFT_SUFFIX ".crc32-draft"

static int last_error(void)
{
    return AVERROR(errno ? errno : EIO);
}

static int path_leads_to(const char *path, FILE *file)
{
    struct stat named, opened;

    return path && !stat(path, &named) && !fstat(fileno(file), &opened) &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

#if HAVE_LSTAT && defined(PATH_MAX)
/** NULL if the file has no name, as when /dev/stdout leads to a deleted one. */
static char *follow_links(const char *path)
{
    char real[PATH_MAX];

    return av_strdup(realpath(path, real));
}

/** Returns whether it could, with no change to the list's owner, mode or other names. */
static int rename_over(const CRC32Draft *d, const struct stat *old)
{
    const int fd = fileno(d->file);

    return old->st_nlink == 1 && path_leads_to(d->path, d->file) &&
           !fchown(fd, old->st_uid, old->st_gid) && !fchmod(fd, old->st_mode & 0777) &&
           ff_crc32_lock(fd) && !rename(d->path, d->list_path);
}
#else
static char *follow_links(const char *path)
{
    return av_strdup(path);
}

/** Windows renames no file that is open. */
static int rename_over(const CRC32Draft *d, const struct stat *old)
{
    return 0;
}
#endif

/** Copies up to `size` bytes to the same offset. The list's stream must have nothing buffered. */
static int copy_range(FILE *list, FILE *draft, off_t offset, int64_t size)
{
    char buffer[4096];
    size_t got;

    if (fseeko(draft, offset, SEEK_SET) || lseek(fileno(list), offset, SEEK_SET) < 0)
        return last_error();
    for (; (got = fread(buffer, 1, FFMIN(size, sizeof(buffer)), draft)); size -= (int64_t)got) {
        errno = ENOSPC; // which a short write does not set
        if (write(fileno(list), buffer, got) != got)
            return last_error();
    }
    return ferror(draft) ? last_error() : 0;
}

/** The part that needs more room goes first, so that a full disk leaves the old list whole. */
static int copy_over(FILE *list, off_t old_size, FILE *draft)
{
    const off_t size = ftello(draft);
    int ret          = size < 0 ? last_error() : copy_range(list, draft, old_size, size);

    if (ret < 0)
        return ftruncate(fileno(list), old_size) ? last_error() : ret;
    if ((ret = copy_range(list, draft, 0, old_size)) < 0)
        return ret;
    return ftruncate(fileno(list), size) || fseeko(list, 0, SEEK_END) ? last_error() : 0;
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
    struct stat info;
    FILE *file;
    int fd;

    if (!stat(d->path, &info) && (info.st_mode & S_IFMT) == S_IFREG &&
        !ff_crc32_is_claimed(d->path) && ff_crc32_is_replaceable(d->path) > 0)
        remove(d->path);
    if ((fd = avpriv_open(d->path, O_RDWR | O_CREAT | O_EXCL, 0600)) < 0)
        return NULL;
    if (!(file = fdopen(fd, "w+"))) {
        close(fd);
        remove(d->path);
    }
    return file;
}

int ff_crc32_draft_open(CRC32Draft *d, const char *list_path)
{
    if ((d->list_path = follow_links(list_path)))
        d->path = av_asprintf("%s" DRAFT_SUFFIX, d->list_path);
    else if (!(d->list_path = av_strdup(list_path)))
        return AVERROR(ENOMEM);
    // A list that can be written may be in a folder that cannot.
    if (!d->path || !(d->file = create_beside_list(d))) {
        av_freep(&d->path);
        d->file = tmpfile();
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
    struct stat old;
    // A network disk may report only now that it is full.
    int ret = fstat(fileno(*list), &old) || (fsync(fileno(d->file)) && errno != EINVAL)
                  ? last_error()
                  : 0;

    if (ret < 0)
        return give_up(d, ret, av_err2str(ret), log);
    // The file may be an output of this very run, which was empty at the start.
    if (old.st_size &&
        (!path_leads_to(d->list_path, *list) || ff_crc32_is_replaceable(d->list_path) <= 0))
        return give_up(d, AVERROR(EEXIST), "something else has written or moved it.", log);

    // Whoever made an empty file may hold it open, and would not see one renamed over it.
    if (old.st_size && rename_over(d, &old)) {
        FFSWAP(FILE *, *list, d->file);
        av_freep(&d->path);
    } else if ((ret = copy_over(*list, old.st_size, d->file)) < 0) {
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
            remove(d->path);
    }
    av_freep(&d->path);
    av_freep(&d->list_path);
}
