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

#include <string.h>

#include "libavutil/error.h"
#include "libavutil/log.h"
#include "libavutil/thread.h"

#include "claim.h"
#include "system.h"

static AVMutex mutex = AV_MUTEX_INITIALIZER;
static CRC32Claim *claims;

static int same_file(const CRC32Claim *a, const CRC32Claim *b)
{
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

int ff_crc32_claim(CRC32Claim *claim, FILE *file, const char *path, int writing, void *log)
{
    const CRC32Claim *other;
    CRC32FileInfo info;
    int other_writes = 0, ret;

    if ((ret = ff_crc32_describe(&info, file)) < 0)
        return ret;
    // Nothing is kept there, so nothing can be garbled.
    if (info.kind == CRC32_FILE_DEVICE)
        return 0;

    ff_mutex_lock(&mutex);
    *claim = (CRC32Claim){ claims, path, info.device, info.inode, writing };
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
    CRC32FileInfo info;

    if (ff_crc32_describe_path(&info, path) < 0)
        return 0;
    claim = (CRC32Claim){ NULL, path, info.device, info.inode, 1 };
    ff_mutex_lock(&mutex);
    other = find_clash(&claim);
    ff_mutex_unlock(&mutex);
    return other != NULL;
}

int ff_crc32_is_claim_of(const CRC32Claim *claim, const char *path)
{
    CRC32FileInfo info;

    return claim->path && !ff_crc32_describe_path(&info, path) &&
           same_file(claim, &(CRC32Claim){ NULL, path, info.device, info.inode });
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
