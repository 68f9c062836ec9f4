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
 * Keeps FFmpeg's log messages for tests to count.
 */

#include <ctype.h>
#include <pthread.h>

#include "libavutil/log.h"

#include "harness.h"

#define MAX_MESSAGES 256

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int nb_messages;

static struct {
    int level, from_filter;
    char text[TEXT_SIZE];
} messages[MAX_MESSAGES];

static void keep(void *context, int level, const char *format, va_list args)
{
    const AVClass *class = context ? *(const AVClass **)context : NULL;

    level &= 0xFF;
    if (level > AV_LOG_VERBOSE)
        return;
    pthread_mutex_lock(&lock);
    if (nb_messages < MAX_MESSAGES) {
        messages[nb_messages].level = level;
        messages[nb_messages].from_filter =
            class && class->item_name && strstr(class->item_name(context), "convert_cuda");
        vsnprintf(messages[nb_messages++].text, TEXT_SIZE, format, args);
    }
    pthread_mutex_unlock(&lock);
}

void log_capture(void)
{
    av_log_set_level(AV_LOG_VERBOSE);
    av_log_set_callback(keep);
}

void log_clear(void)
{
    pthread_mutex_lock(&lock);
    nb_messages = 0;
    pthread_mutex_unlock(&lock);
}

static int in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static int has_words(const char *message, const char *words)
{
    for (const char *at = message; *words && (at = av_stristr(at, words)); at++)
        if ((at == message || !in_name(at[-1])) && !in_name(at[strlen(words)]))
            return 1;
    return !*words;
}

static int count(int level, const char *text, int only_filter)
{
    int total = 0;

    for (int i = 0; i < nb_messages; i++)
        total += messages[i].level <= level && (messages[i].from_filter || !only_filter) &&
                 has_words(messages[i].text, text);
    return total;
}

int log_count(int level, const char *text)
{
    return count(level, text, 1);
}

int log_count_any(int level, const char *text)
{
    return count(level, text, 0);
}

void log_print(void)
{
    for (int i = 0; i < nb_messages; i++)
        if (messages[i].from_filter || messages[i].level <= AV_LOG_WARNING)
            printf("  log %d: %s", messages[i].level, messages[i].text);
}
