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
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>

#include "libavutil/wchar_filename.h"
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include "libavutil/error.h"
#include "libavutil/file_open.h"
#include "libavutil/mem.h"

#include "system.h"

#ifdef _WIN32

#undef lseek
#undef ftruncate
#define lseek               _lseeki64
#define fsync               _commit
#define ftruncate(fd, size) ((errno = _chsize_s(fd, size)) ? -1 : 0)

static HANDLE handle_of(FILE *file)
{
    return (HANDLE)_get_osfhandle(fileno(file));
}

/** The C library's stat() numbers no inodes, and takes no UTF-8. */
int ff_crc32_describe(CRC32FileInfo *info, FILE *file)
{
    const DWORD type = GetFileType(handle_of(file));
    BY_HANDLE_FILE_INFORMATION found;

    *info = (CRC32FileInfo){ type == FILE_TYPE_CHAR ? CRC32_FILE_DEVICE : CRC32_FILE_OTHER };
    if (type != FILE_TYPE_DISK)
        return 0;
    info->kind = CRC32_FILE_REGULAR;
    info->size = _filelengthi64(fileno(file));
    // Some file systems cannot say.
    if (GetFileInformationByHandle(handle_of(file), &found)) {
        info->device = found.dwVolumeSerialNumber;
        info->inode  = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
    }
    return 0;
}

int ff_crc32_describe_path(CRC32FileInfo *info, const char *path)
{
    FILE *file = avpriv_fopen_utf8(path, "rb");
    int ret;

    if (!file)
        return AVERROR(errno);
    ret = ff_crc32_describe(info, file);
    fclose(file);
    return ret;
}

/** tmpfile() may write to the root of the drive, which only an administrator can. */
FILE *ff_crc32_open_temporary(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];

    if (GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"crc", 0, path))
        return _wfopen(path, L"w+bD");
    errno = EACCES;
    return NULL;
}

char *ff_crc32_follow_links(const char *path)
{
    return av_strdup(path);
}

FILE *ff_crc32_standard_output(void)
{
    fflush(stdout);
    _setmode(fileno(stdout), O_BINARY);
    return stdout;
}

void ff_crc32_remove(const char *path)
{
    wchar_t *wide;

    if (!get_extended_win32_path(path, &wide) && wide) {
        _wunlink(wide);
        av_free(wide);
    }
}

int ff_crc32_lock(FILE *file)
{
    // Nobody can read a locked byte, so it is one that no list reaches.
    OVERLAPPED place = { .OffsetHigh = INT32_MAX };

    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

/** Windows renames no file that is open. */
int ff_crc32_rename_over(FILE *file, const char *path, FILE *old, const char *old_path)
{
    return 0;
}

#else

#undef O_BINARY
#define O_BINARY 0

static int describe(CRC32FileInfo *info, const struct stat *found)
{
    *info = (CRC32FileInfo){
        .kind   = S_ISREG(found->st_mode)   ? CRC32_FILE_REGULAR
                  : S_ISCHR(found->st_mode) ? CRC32_FILE_DEVICE
                                            : CRC32_FILE_OTHER,
        .size   = found->st_size,
        .device = found->st_dev,
        .inode  = found->st_ino,
    };
    return 0;
}

int ff_crc32_describe(CRC32FileInfo *info, FILE *file)
{
    struct stat found;

    return fstat(fileno(file), &found) ? AVERROR(errno) : describe(info, &found);
}

int ff_crc32_describe_path(CRC32FileInfo *info, const char *path)
{
    struct stat found;

    return stat(path, &found) ? AVERROR(errno) : describe(info, &found);
}

FILE *ff_crc32_open_temporary(void)
{
    return tmpfile();
}

char *ff_crc32_follow_links(const char *path)
{
    char real[PATH_MAX];

    return av_strdup(realpath(path, real));
}

FILE *ff_crc32_standard_output(void)
{
    return stdout;
}

void ff_crc32_remove(const char *path)
{
    unlink(path);
}

int ff_crc32_lock(FILE *file)
{
    // Some file systems have no locks, and lists must be written there too.
    return !flock(fileno(file), LOCK_EX | LOCK_NB) || errno != EWOULDBLOCK;
}

int ff_crc32_rename_over(FILE *file, const char *path, FILE *old, const char *old_path)
{
    struct stat found;

    return !fstat(fileno(old), &found) && found.st_nlink == 1 &&
           !fchown(fileno(file), found.st_uid, found.st_gid) &&
           !fchmod(fileno(file), found.st_mode & 0777) && ff_crc32_lock(file) &&
           !rename(path, old_path);
}

#endif

FILE *ff_crc32_open(const char *path, int flags, int mode)
{
    const int fd = avpriv_open(path, flags | O_BINARY, mode);
    FILE *file   = fd < 0 ? NULL : fdopen(fd, flags & O_RDWR ? "w+b" : "wb");

    if (fd >= 0 && !file) {
        close(fd);
        if (flags & O_EXCL)
            ff_crc32_remove(path);
        errno = ENOMEM;
    }
    return file;
}

int ff_crc32_write_at(FILE *file, int64_t offset, const void *data, int size)
{
    if (lseek(fileno(file), offset, SEEK_SET) < 0)
        return AVERROR(errno);
    errno = ENOSPC; // which a short write does not set
    return write(fileno(file), data, size) == size ? 0 : AVERROR(errno);
}

int ff_crc32_truncate(FILE *file, int64_t size)
{
    return ftruncate(fileno(file), size) ? AVERROR(errno) : 0;
}

int ff_crc32_sync(FILE *file)
{
    return fsync(fileno(file)) && errno != EINVAL ? AVERROR(errno) : 0;
}

int ff_crc32_read_at(FILE *file, int64_t offset, void *data, int size)
{
    const int got =
        lseek(fileno(file), offset, SEEK_SET) < 0 ? -1 : (int)read(fileno(file), data, size);

    return got < 0 ? AVERROR(errno) : got;
}
