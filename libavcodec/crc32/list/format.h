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
 * The words of the list format, which docs/crc32.md describes. People keep these lists for
 * years: a change needs a new version, and every old version must stay readable.
 */

#ifndef AVCODEC_CRC32_LIST_FORMAT_H
#define AVCODEC_CRC32_LIST_FORMAT_H

#define CRC32_LIST_FORMAT "crc32 list"

#define CRC32_VERSION_ONE_STREAM   1
#define CRC32_VERSION_MANY_STREAMS 2

#define CRC32_MAX_STREAMS 4096

/** The letters of stream specifiers, by enum AVMediaType + 1 */
#define CRC32_TYPE_LETTERS "uvadst"

/* What follows "#end:" */
#define CRC32_END_COMPLETE   "complete"
#define CRC32_END_INCOMPLETE "incomplete"

#endif /* AVCODEC_CRC32_LIST_FORMAT_H */
