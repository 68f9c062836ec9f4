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
 * A list that is being written, and the streams that share it.
 *
 * One stream writes its lines straight into the list. Several each write a chapter into a temporary
 * file, and those are put in order when all have ended, so the list does not depend on timing.
 */

#ifndef AVCODEC_CRC32_LIST_BOOK_H
#define AVCODEC_CRC32_LIST_BOOK_H

#include "listing.h"

/** From best to worst. A list ends as the worst of its streams does. */
enum CRC32Ending {
    CRC32_ENDING_COMPLETE,
    CRC32_ENDING_LIMIT,
    CRC32_ENDING_INTERRUPTED,
};

/** One stream's share. It is the book's, since that may outlive the stream's filter. */
typedef struct CRC32Chapter {
    struct CRC32Chapter *next;
    CRC32Listing listing;
    CRC32File spool;

    int is_at_rest; ///< its filter does not touch it, and these two are valid
    enum CRC32Ending ending;
    int damaged; ///< the packets differ from what they should be

    int has_head;
} CRC32Chapter;

typedef struct CRC32Book {
    struct CRC32Book *next;
    CRC32File file;
    CRC32Powers powers;
    const void *run;
    CRC32Chapter *chapters;
    int nb_chapters, users;

    int version;  ///< 0 until the first packet, or end of a stream
    int has_news; ///< since its last "#end" line
    int damaged;
} CRC32Book;

/**
 * Gives the stream a chapter of the list at `path`, which is opened unless it is open already.
 *
 * @param path      NULL for the log
 * @param log_level of lines that go there
 */
int ff_crc32_book_join(CRC32Book **book, CRC32Chapter **chapter, const char *path, int overwrite,
                       int log_level, const CRC32Stream *stream, const CRC32Algorithm *algorithm);

/**
 * Call it before a chapter's first packet or end, and before more packets once it is at rest.
 *
 * @param shares_list the latest word on that field of the stream
 */
int ff_crc32_book_begin(CRC32Book *book, CRC32Chapter *chapter, int shares_list);

/** Puts a chapter at rest. The last one ends the list, which then may replace an old one. */
int ff_crc32_book_rest(CRC32Book *book, CRC32Chapter *chapter, enum CRC32Ending ending,
                       int damaged);

/** The chapter must be at rest. The last to leave closes the list. */
int ff_crc32_book_leave(CRC32Book **book, CRC32Chapter **chapter);

#endif /* AVCODEC_CRC32_LIST_BOOK_H */
