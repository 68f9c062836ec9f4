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

#ifndef TESTS_STANDIN_INTERNAL_H
#define TESTS_STANDIN_INTERNAL_H

#include <ffnvcodec/dynlink_cuda.h>

#include "standin.h"
#include "system.h"

#define ERROR_INVALID_VALUE  ((CUresult)1)
#define ERROR_OUT_OF_MEMORY  ((CUresult)2)
#define ERROR_NO_DEVICE      ((CUresult)100)
#define ERROR_INVALID_DEVICE ((CUresult)101)
#define ERROR_INVALID_PTX    ((CUresult)218)
#define ERROR_NO_SYMBOL      ((CUresult)500)
#define ERROR_UNSUPPORTED    ((CUresult)801)

#define ATTRIBUTE_MULTIPROCESSOR_SHARED_BYTES 81
#define ATTRIBUTE_MAX_SHARED_BYTES            97

typedef struct Model {
    int sm;
    int shared_bytes;                ///< the most that one block can ask for
    int multiprocessor_shared_bytes; ///< what the blocks on one multiprocessor have between them
} Model;

/** The GPU of the current context. */
const Model *standin_model(void);

typedef void Kernel(const void *args);

enum Resource {
    RESOURCE_CONTEXT,
    RESOURCE_MEMORY,
    RESOURCE_MODULE,
    RESOURCE_HANDLE,
    RESOURCE_NB
};

#ifdef __MINGW32__
#define PRINTF_FORMAT gnu_printf
#else
#define PRINTF_FORMAT printf
#endif

__attribute__((noreturn, format(PRINTF_FORMAT, 1, 2))) void standin_abort(const char *format, ...);

/** Passes on the result of an allocation that no driver call could report the failure of. */
void *standin_allocated(void *memory);

/** Counts resources that must be released before exit. */
void standin_track(enum Resource resource, int change);

/** Takes the driver's lock, counts the call, and says whether it must fail. */
int standin_enter(const char *name);
void standin_leave(const int *unused);

/** The current context; aborts if there is none. */
CUcontext standin_context(const char *caller);

/** Opens a call that releases something: it goes ahead, and returns `result` at the end. */
#define ENTER_RELEASE()                                                            \
    __attribute__((cleanup(standin_leave))) int failing = standin_enter(__func__); \
    const CUresult result = failing ? CUDA_ERROR_UNKNOWN : CUDA_SUCCESS

/** Opens any other call. */
#define ENTER()      \
    ENTER_RELEASE(); \
    if (result)      \
    return result

#define ENTER_IN_CONTEXT() \
    ENTER();               \
    standin_context(__func__)

/** Aborts unless the range lies in one allocation that the current context can reach. */
void standin_check_range(uint64_t address, size_t size);

/** Whether cuMemHostRegister() has pinned that host memory. Aborts if it has pinned only a part. */
int standin_is_registered(const void *data, size_t size);
/** Those rows of registered memory must stay as they are until the upload is finished. */
void standin_begin_upload(const uint8_t *source, size_t pitch, size_t width, size_t height);
long standin_uploads_begun(void);
/** Finishes the first count uploads of the process. */
void standin_finish_uploads(long count);

/** Runs the block that standin_thread describes. */
void standin_run_block(Kernel *kernel, const void *args);

#endif /* TESTS_STANDIN_INTERNAL_H */
