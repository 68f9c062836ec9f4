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
 * The tests of convert_cuda. `convert PICTURE OPTIONS` reruns a case that a failure printed.
 */

#include <signal.h>

#include "harness.h"

/* The stand-in aborts on a stray access, and the report is of little use without the case. */
static void on_abort(int signal_number)
{
    print_current_case();
}

int main(int argc, char **argv)
{
    const struct sigaction action = { .sa_handler = on_abort };
    int status                    = 0;

    sigaction(SIGABRT, &action, NULL);
    log_capture();
    if (argc == 3) {
        check_case(argv[1], argv[2]);
        log_print();
    } else {
        status = check_main(argc, argv);
    }
    release_shared_device();
    return status || failure_count();
}
