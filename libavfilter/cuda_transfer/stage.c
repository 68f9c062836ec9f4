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

#include "libavutil/common.h"
#include "libavutil/imgutils.h"
#include "libavutil/mem.h"
#include "libavutil/pixdesc.h"
#include "libavutil/slicethread.h"

#include "libavcodec/crc32/streaming.h"

#include "stage.h"

#define MAX_THREADS 8 ///< that share a copy

/** Each piece costs a call of the driver, but nothing overlaps the transfer of the last. */
#define PIECE_BYTES      (1 << 20)
#define SLICES_PER_PIECE (PIECE_BYTES / STREAMING_SLICE_BYTES)
#define MAX_PIECES       32

struct CUDAStager {
    uint8_t *buffer;
    size_t size;
    AVSliceThread *helpers; ///< NULL if the caller copies alone
    int nb_helpers;

    /* The frame in progress, and its first row that is in no piece yet */
    const AVFrame *frame;
    const CUDAPieceSink *sink;
    int plane, row;
    int error;

    /* The round in progress: one filling of the buffer, for which the helpers are woken once */
    CUDAPiece pieces[MAX_PIECES];
    atomic_int slices_left[MAX_PIECES];
    atomic_int next_slice;
    int nb_pieces, nb_sent;
};

/** A piece that is the whole plane, with no place in the buffer. */
static CUDAPiece whole_plane(const AVFrame *frame, int plane)
{
    const int shift =
        plane == 1 || plane == 2 ? av_pix_fmt_desc_get(frame->format)->log2_chroma_h : 0;
    const int bytes = av_image_get_linesize(frame->format, frame->width, plane);

    return (CUDAPiece){
        .plane     = plane,
        .rows      = AV_CEIL_RSHIFT(frame->height, shift),
        .row_bytes = bytes,
        .pitch     = FFALIGN(bytes, STREAMING_LINE_BYTES),
    };
}

size_t ff_cuda_staged_size(const AVFrame *frame)
{
    size_t size = 0;

    for (int i = 0; i < av_pix_fmt_count_planes(frame->format); i++) {
        const CUDAPiece plane = whole_plane(frame, i);

        if (!frame->data[i] || plane.rows <= 0 || plane.row_bytes <= 0 ||
            plane.row_bytes > FFMIN(FFABS(frame->linesize[i]), CUDA_MAX_STAGED_ROW_BYTES))
            return 0;
        size += (size_t)plane.rows * plane.pitch;
    }
    return size;
}

/** Cuts pieces from the rest of the frame until the buffer is full. Returns their bytes. */
static size_t plan_round(CUDAStager *s)
{
    size_t used = 0;

    s->nb_pieces = s->nb_sent = 0;
    atomic_store(&s->next_slice, 0);
    while (s->plane < av_pix_fmt_count_planes(s->frame->format) && s->nb_pieces < MAX_PIECES) {
        CUDAPiece piece     = whole_plane(s->frame, s->plane);
        const int rows_left = piece.rows - s->row;
        const int room      = (int)FFMIN(s->size - used, PIECE_BYTES);

        piece.first_row = s->row;
        piece.rows      = FFMIN(rows_left, room / piece.pitch);
        piece.data      = s->buffer + used;
        if (!piece.rows)
            break;
        atomic_store(&s->slices_left[s->nb_pieces], SLICES_PER_PIECE);
        s->pieces[s->nb_pieces++] = piece;
        used += (size_t)piece.rows * piece.pitch;
        s->row += piece.rows;
        if (piece.rows == rows_left) {
            s->plane++;
            s->row = 0;
        }
    }
    return used;
}

/** Slices are taken in order, so pieces are finished roughly so. Returns whether one was left. */
static int copy_next_slice(CUDAStager *s)
{
    const int next  = atomic_fetch_add(&s->next_slice, 1);
    const int index = next / SLICES_PER_PIECE, slice = next % SLICES_PER_PIECE;
    const CUDAPiece *piece;
    ptrdiff_t linesize;
    const uint8_t *src;

    if (index >= s->nb_pieces)
        return 0;
    piece    = &s->pieces[index];
    linesize = s->frame->linesize[piece->plane];
    src      = s->frame->data[piece->plane] + piece->first_row * linesize;
    for (int y = piece->rows * slice / SLICES_PER_PIECE;
         y < piece->rows * (slice + 1) / SLICES_PER_PIECE; y++)
        ff_stream_bytes(piece->data + y * piece->pitch, src + y * linesize, piece->row_bytes);
    ff_finish_streaming();
    atomic_fetch_sub(&s->slices_left[index], 1);
    return 1;
}

static void send_finished_pieces(CUDAStager *s)
{
    while (s->error >= 0 && s->nb_sent < s->nb_pieces && !atomic_load(&s->slices_left[s->nb_sent]))
        s->error = s->sink->send(s->sink->opaque, &s->pieces[s->nb_sent++]);
}

static void run_helper(void *opaque, int job, int thread, int nb_jobs, int nb_threads)
{
    while (copy_next_slice(opaque))
        ;
}

static void run_caller(void *opaque)
{
    while (copy_next_slice(opaque))
        send_finished_pieces(opaque);
}

int ff_cuda_stage(CUDAStager *s, const AVFrame *frame, const CUDAPieceSink *sink)
{
    size_t bytes;

    s->frame = frame;
    s->sink  = sink;
    s->plane = s->row = s->error = 0;
    while (s->error >= 0 && (bytes = plan_round(s))) {
        if (s->helpers && bytes >= STREAMING_MIN_SHARED_BYTES)
            avpriv_slicethread_execute(s->helpers, s->nb_helpers, 1);
        else
            run_caller(s);
        send_finished_pieces(s);
        if (s->error >= 0)
            s->error = sink->wait(sink->opaque);
    }
    return s->error;
}

CUDAStager *ff_cuda_stager_alloc(uint8_t *buffer, size_t size, int max_threads)
{
    CUDAStager *s = av_mallocz(sizeof(*s));

    if (!s)
        return NULL;
    s->buffer = buffer;
    s->size   = size;
    if (max_threads > 1)
        s->nb_helpers = avpriv_slicethread_create(&s->helpers, s, run_helper, run_caller,
                                                  FFMIN(max_threads, MAX_THREADS) - 1);
    return s;
}

void ff_cuda_stager_free(CUDAStager **stager)
{
    if (*stager)
        avpriv_slicethread_free(&(*stager)->helpers);
    av_freep(stager);
}
