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
 * Linked into an example, this does before main() what PyTorch does when it starts: it activates
 * the primary context with the default flags. At exit that context must be as it was.
 */

#include <stdio.h>
#include <stdlib.h>

#include <ffnvcodec/dynlink_loader.h>

static CudaFunctions *cu;
static CUdevice gpu;

static void require(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "FAIL: %s\n", what);
        _Exit(1);
    }
}

static void stop_runtime(void)
{
    unsigned flags;
    int active;

    require(!cu->cuDevicePrimaryCtxGetState(gpu, &flags, &active) && active &&
                !(flags & CU_CTX_SCHED_BLOCKING_SYNC),
            "the primary context was released, or its flags were changed");
    require(!cu->cuDevicePrimaryCtxRelease(gpu), "releasing the primary context");
    cuda_free_functions(&cu);
}

__attribute__((constructor)) static void start_runtime(void)
{
    CUcontext context;

    require(!cuda_load_functions(&cu, NULL) && !cu->cuInit(0) && !cu->cuDeviceGet(&gpu, 0) &&
                !cu->cuDevicePrimaryCtxRetain(&context, gpu) && !atexit(stop_runtime),
            "activating the primary context");
}
