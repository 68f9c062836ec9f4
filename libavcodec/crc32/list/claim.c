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

#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock()

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#ifndef _WIN32
#include <sys/file.h>
#endif

#include "libavutil/error.h"
#include "libavutil/log.h"
#include "libavutil/thread.h"

#include "claim.h"

static AVMutex mutex = AV_MUTEX_INITIALIZER;
static CRC32Claim *claims;

static int same_file(const CRC32Claim *a, const CRC32Claim *b)
{
    // Windows numbers no inodes.
    return a->inode ? a->device == b->device && a->inode == b->inode : !strcmp(a->path, b->path);
}

static int clash(const CRC32Claim *a, const CRC32Claim *b)
{
    return same_file(a, b) && (a->writing || b->writing);
}

/** With the mutex held. */
static const CRC32Claim *find_clash(const CRC32Claim *claim)
{
    const CRC32Claim *other = claims;

    while (other && !clash(claim, other))
        other = other->next;
    return other;
}

int ff_crc32_claim(CRC32Claim *claim, int fd, const char *path, int writing, void *log)
{
    const CRC32Claim *other;
    struct stat info;
    int other_writes = 0;

    if (fstat(fd, &info) < 0)
        return AVERROR(errno);
    // Nothing is kept on /dev/null or a terminal, so nothing there can be garbled.
    if ((info.st_mode & S_IFMT) == S_IFCHR)
        return 0;

    ff_mutex_lock(&mutex);
    *claim = (CRC32Claim){ claims, path, info.st_dev, info.st_ino, writing };
    other  = find_clash(claim);
    if (other)
        other_writes = other->writing;
    else
        claims = claim;
    ff_mutex_unlock(&mutex);

    if (!other)
        return 0;
    av_log(log, AV_LOG_ERROR, "'%s' is already %s.\n", path,
           other_writes ? "the list that another filter writes"
                        : "a list to verify against, and is never overwritten");
    return AVERROR(EBUSY);
}

int ff_crc32_is_claimed(const char *path)
{
    const CRC32Claim *other;
    CRC32Claim claim;
    struct stat info;

    if (stat(path, &info) < 0)
        return 0;
    claim = (CRC32Claim){ NULL, path, info.st_dev, info.st_ino, 1 };
    ff_mutex_lock(&mutex);
    other = find_clash(&claim);
    ff_mutex_unlock(&mutex);
    return other != NULL;
}

int ff_crc32_is_claim_of(const CRC32Claim *claim, const char *path)
{
    struct stat info;

    return claim->path && !stat(path, &info) &&
           same_file(claim, &(CRC32Claim){ NULL, path, info.st_dev, info.st_ino });
}

int ff_crc32_lock(int fd)
{
#ifdef _WIN32
    return 1;
#else
    // Some file systems have no locks, and lists must be written there too.
    return !flock(fd, LOCK_EX | LOCK_NB) || errno != EWOULDBLOCK;
#endif
}

void ff_crc32_release(CRC32Claim *claim)
{
    ff_mutex_lock(&mutex);
    for (CRC32Claim **link = &claims; *link; link = &(*link)->next) {
        if (*link == claim) {
            *link = claim->next;
            break;
        }
    }
    ff_mutex_unlock(&mutex);
}
