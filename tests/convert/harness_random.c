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
 * Seeded numbers that are the same on every machine and FFmpeg release.
 */

#include "harness.h"

long number_from_environment(const char *name, long fallback)
{
    const char *text = getenv(name);

    return text ? strtol(text, NULL, 10) : fallback;
}

uint32_t random_bits(Random *random)
{
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15;

    for (int round = 0; round < 2; round++)
        mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
    return mixed >> 32;
}

Random random_for_case(const char *test, int n)
{
    Random random = { (uint64_t)number_from_environment("TEST_SEED", 0) << 32 | n };

    for (; *test; test++)
        random.state = random.state * 1000003 + *test;
    return random;
}

int random_int(Random *random, int low, int high)
{
    return low + (int)(random_bits(random) % (high - low + 1U));
}

double random_real(Random *random, double low, double high)
{
    return low + (high - low) * ldexp(random_bits(random), -32);
}

int one_in(Random *random, int n)
{
    return !random_int(random, 0, n - 1);
}
