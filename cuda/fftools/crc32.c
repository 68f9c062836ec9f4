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

#include <stdatomic.h>
#include <string.h>

#include "fftools/ffmpeg.h"
#include "libavcodec/crc32_run.h"
#include "libavutil/mem.h"

#include "crc32.h"

/** A stream that has a crc32 filter. */
typedef struct FilteredStream {
    AVBSFContext *chain;
    const AVFormatContext *file;
    const AVStream *stream;
    int is_whole; ///< no option cuts its start or its end
    int has_skipped;
} FilteredStream;

static AVCRC32Run *run;
static FilteredStream *filtered_streams;
static atomic_int is_cut_short;
static int an_input_has_limit;
static int nb_filtered_streams;
/** By type: those of all inputs, or of one output if a filter graph has made more. */
static int available_streams[AVMEDIA_TYPE_NB];

static int has_time_limit(const OptionsContext *o)
{
    return o->recording_time != INT64_MAX || o->stop_time != INT64_MAX;
}

/**
 * It goes by the options alone. Whether a demuxer that reads ahead has met the end of its file
 * would differ from run to run.
 */
static int has_limit(const OptionsContext *o, const AVFormatContext *file)
{
    return has_time_limit(o) ||
           (file->oformat && (an_input_has_limit || o->limit_filesize != INT64_MAX || o->shortest ||
                              o->max_frames.nb_opt));
}

static int count_of_type(const AVFormatContext *file, enum AVMediaType type, int end)
{
    int count = 0;

    for (int i = 0; i < end; i++)
        count += file->streams[i]->codecpar->codec_type == type;
    return count;
}

int crc32_add_stream(AVBSFContext *chain, const OptionsContext *o, const AVFormatContext *file,
                     const AVStream *stream)
{
    const enum AVMediaType type = stream->codecpar->codec_type;
    int ret                     = av_crc32_run_add(&run, chain, file, type, stream->index,
                                                   count_of_type(file, type, stream->index),
                               has_limit(o, file) ? AV_CRC32_STREAM_HAS_LIMIT : 0);

    if (ret <= 0)
        return ret;
    if ((ret = GROW_ARRAY(filtered_streams, nb_filtered_streams)) >= 0)
        filtered_streams[nb_filtered_streams - 1] =
            (FilteredStream){ chain, file, stream,
                              !has_limit(o, file) && o->start_time == AV_NOPTS_VALUE };
    return ret;
}

/** ffmpeg ignores an option that matches no stream, so a file that had lost one would pass. */
static int add_if_unused(const SpecifierOpt *option, const AVFormatContext *file)
{
    const char *text = (const char *)option->u.str;
    AVBSFContext *chain;
    int ret;

    if (!strstr(text, "crc32"))
        return 0;
    for (unsigned i = 0; i < file->nb_streams; i++)
        if (stream_specifier_match(&option->stream_spec, file, file->streams[i], NULL))
            return 0;
    if ((ret = av_bsf_list_parse_str(text, &chain)) < 0) {
        if (!strstr(text, "verify"))
            return 0;
        av_log(NULL, AV_LOG_ERROR, "Error parsing bitstream filter sequence '%s'\n", text);
        return ret;
    }
    ret = av_crc32_run_add_unused(&run, chain, file);
    av_bsf_free(&chain);
    return ret;
}

int crc32_add_file(const OptionsContext *o, const AVFormatContext *file)
{
    int ret = 0;

    for (int type = 0; type < AVMEDIA_TYPE_NB; type++) {
        const int count = count_of_type(file, type, (int)file->nb_streams);

        available_streams[type] =
            file->iformat ? available_streams[type] + count : FFMAX(available_streams[type], count);
    }
    an_input_has_limit |= file->iformat && has_time_limit(o);
    for (int i = 0; ret >= 0 && i < o->bitstream_filters.nb_opt; i++)
        ret = add_if_unused(&o->bitstream_filters.opt[i], file);
    return ret;
}

int crc32_start(void)
{
    int ret = 0;

    // The filter of an input stream that nothing uses would get an end, as if it were empty.
    for (int i = 0; ret >= 0 && i < nb_filtered_streams; i++) {
        const FilteredStream *s = &filtered_streams[i];

        if (s->file->iformat && s->stream->discard == AVDISCARD_ALL)
            ret = av_crc32_run_add_unused(&run, s->chain, s->file);
    }
    return ret;
}

void crc32_skip_non_key_packet(const AVBSFContext *chain, void *log)
{
    for (int i = 0; i < nb_filtered_streams; i++) {
        if (filtered_streams[i].chain != chain || filtered_streams[i].has_skipped)
            continue;
        filtered_streams[i].has_skipped = 1;
        av_log(log, AV_LOG_WARNING,
               "crc32 does not see the packets before the first key frame, which -c copy drops. "
               "To cover them, give -copyinkf both when listing and when verifying.\n");
    }
}

void crc32_cut_short(void)
{
    atomic_store(&is_cut_short, 1);
}

/** FFmpeg 7.1 marks no FFV1 packet in MXF as a key frame, so a list would cover none of them. */
static int check_none_was_all_skipped(void)
{
    for (int i = 0; i < nb_filtered_streams; i++) {
        const FilteredStream *s = &filtered_streams[i];

        if (s->has_skipped && s->is_whole && !s->stream->nb_frames) {
            av_log(
                NULL, AV_LOG_ERROR,
                "Stream %d has no key frame, so crc32 saw none of its packets. Give -copyinkf.\n",
                s->stream->index);
            return AVERROR(EINVAL);
        }
    }
    return 0;
}

int crc32_finish(int status)
{
    int ret;

    if (!status && !atomic_load(&is_cut_short))
        status = check_none_was_all_skipped();
    ret = av_crc32_run_finish(&run, available_streams,
                              status || atomic_load(&is_cut_short) ? AV_CRC32_RUN_CUT_SHORT : 0);
    av_freep(&filtered_streams);
    return status ? status : ret;
}
