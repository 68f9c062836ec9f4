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
 * A bar chart of times, a group of bars for each job.
 */

#include <math.h>

#include "report.h"

#define WIDTH      900
#define LABELS     380
#define LONGEST    460
#define TOP        64
#define BAR_HEIGHT 12
#define GROUP_GAP  9
#define NB_SERIES  4

static const struct {
    const char *name, *colour;
} series[NB_SERIES] = {
    { "convert_cuda", "#1b7f4b" },
    { "plain copy", "#9aa0a6" },
    { "NPP", "#e69f00" },
    { "scale_cuda", "#3b75c4" },
};

/** Zero for a bar that is not drawn. */
static double bar_time(const Job *job, int bar)
{
    const double times[NB_SERIES] = { job->filter.gpu, job->copy.gpu, job->npp.gpu,
                                      job->scale.gpu };

    return job_has_target(job) ? times[bar] : 0;
}

static int group_height(const Job *job)
{
    int height = 0;

    for (int bar = 0; bar < NB_SERIES; bar++)
        height += bar_time(job, bar) ? BAR_HEIGHT : 0;
    return height ? height + GROUP_GAP : 0;
}

static void draw_box(FILE *out, int x, int y, double width, int bar, const char *label)
{
    fprintf(out, "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>", x, y, width,
            BAR_HEIGHT - 1, series[bar].colour);
    fprintf(out, "<text x='%.1f' y='%d' font-size='11'>%s</text>\n", x + width + 4,
            y + BAR_HEIGHT - 2, label);
}

static void draw_group(FILE *out, const Job *job, int y, double longest)
{
    if (!group_height(job))
        return;
    fprintf(out, "<text x='%d' y='%d' text-anchor='end'>%dp %s</text>\n", LABELS - 8,
            y + group_height(job) / 2, job->height, job_name(job));
    for (int bar = 0; bar < NB_SERIES; bar++) {
        char label[32];

        if (!bar_time(job, bar))
            continue;
        snprintf(label, sizeof(label), "%.1f", bar_time(job, bar));
        draw_box(out, LABELS, y, LONGEST * bar_time(job, bar) / longest, bar, label);
        y += BAR_HEIGHT;
    }
}

void draw_chart(FILE *out, const JobList *lists, int nb_lists)
{
    double longest = 0;
    int height = TOP, y = TOP;

    for (const JobList *list = lists; list < lists + nb_lists; list++) {
        for (int i = 0; i < list->count; i++) {
            height += group_height(&list->jobs[i]);
            for (int bar = 0; bar < NB_SERIES; bar++)
                longest = fmax(longest, bar_time(&list->jobs[i], bar));
        }
    }
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='12'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n"
            "<text x='%d' y='22' font-size='15' text-anchor='middle'>"
            "Microseconds a frame on %s (shorter is better)</text>\n",
            WIDTH, height, WIDTH / 2, gpu.name);
    for (int bar = 0; bar < NB_SERIES; bar++)
        draw_box(out, LABELS + 110 * bar, TOP - 28, BAR_HEIGHT, bar, series[bar].name);
    for (const JobList *list = lists; list < lists + nb_lists; list++)
        for (int i = 0; i < list->count; y += group_height(&list->jobs[i++]))
            draw_group(out, &list->jobs[i], y, longest);
    fputs("</svg>\n", out);
}
