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

#include "libavutil/imgutils.h"

#include "harness_standin.h"

void use_setup(Setup setup)
{
    if (check_on_gpu())
        check_skip("needs the CPU stand-in");
    release_shared_device();
    setenv("STANDIN_RUN", setup.run, 1);
    setenv("STANDIN_SM", TEXT("%d", setup.sm), 1);
    setenv("STANDIN_MULTIPROCESSORS", TEXT("%d", setup.multiprocessors), 1);
}

/** Both frames are on the host, with one format and size. */
static int same_rows(const AVFrame *a, const AVFrame *b)
{
    for (int plane = 0; plane < av_pix_fmt_count_planes(a->format); plane++) {
        const int rows  = plane_rows(av_pix_fmt_desc_get(a->format), plane, a->height);
        const int bytes = av_image_get_linesize(a->format, a->width, plane);

        for (ptrdiff_t y = 0; y < rows; y++)
            if (memcmp(a->data[plane] + y * a->linesize[plane],
                       b->data[plane] + y * b->linesize[plane], bytes))
                return 0;
    }
    return 1;
}

static const char *describe(char text[TEXT_SIZE], Setup setup)
{
    return append(text, "STANDIN_RUN=%s STANDIN_SM=%d STANDIN_MULTIPROCESSORS=%d", setup.run,
                  setup.sm, setup.multiprocessors);
}

void check_on_setups(const Setup *setups, int nb_setups, const char *description,
                     const char *options, int converts_light)
{
    AVFrame *first = NULL;

    for (int i = 0; i < nb_setups; i++) {
        const int failures = failure_count();
        Conversion conversion;

        use_setup(setups[i]);
        conversion = start(description, options);
        if (!first || converts_light)
            check_result(&conversion, options);
        else if (!same_rows(first, conversion.host_out))
            report_failure("other bytes than with %s", describe((char[TEXT_SIZE]){ 0 }, *setups));
        if (failure_count() > failures)
            printf("  with %s\n", describe((char[TEXT_SIZE]){ 0 }, setups[i]));
        if (!first)
            FFSWAP(AVFrame *, first, conversion.host_out);
        finish(&conversion);
    }
    av_frame_free(&first);
}

void case_add_tone_mapping(Case *c)
{
    append(c->picture, " primaries=bt2020 transfer=%s",
           one_in(&c->random, 3) ? "arib-std-b67" : "smpte2084");
    append(c->options, ":" TO_SDR ":tonemap=%s",
           one_in(&c->random, 3) ? "auto" : PICK(&c->random, curve_names));
    if (one_in(&c->random, 4))
        append(c->options, ":peak_source=measure");
}
