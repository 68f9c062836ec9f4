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
 * The stand-in's interpreter itself: the corners of instructions that pictures seldom reach, and
 * the faults that it is there to find.
 */

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness_cuda.h"
#include "harness_standin.h"

#define THREADS      32
#define SHARED_BYTES 16

/** A kernel that runs some code, and stores each thread's %r0. */
#define MODULE                                                                   \
    ".version 6.3\n.target sm_75\n.address_size 64\n"                            \
    ".extern .shared .align 16 .b8 shared[];\n"                                  \
    ".const .align 4 .b32 words[] = { 0x11, 0x8022 };\n"                         \
    ".visible .entry test(.param .align 8 .b8 args[8])\n"                        \
    "{\n"                                                                        \
    ".reg .pred %%p<2>; .reg .b16 %%h<2>; .reg .b32 %%r<3>; .reg .b64 %%d<3>;\n" \
    "ld.param.u64 %%d0, [args];\n"                                               \
    "%s;\n"                                                                      \
    "mov.u32 %%r1, %%tid.x;\n"                                                   \
    "mad.wide.u32 %%d0, %%r1, 4, %%d0;\n"                                        \
    "st.global.u32 [%%d0], %%r0;\n"                                              \
    "ret;\n"                                                                     \
    "}\n"

static void run_code(uint32_t results[THREADS], const char *code)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    const CudaFunctions *cu         = cuda_enter(cuda);
    CUdeviceptr address;
    CUfunction kernel;
    CUmodule module;

    CHECK_CUDA(cu->cuMemAlloc(&address, THREADS * sizeof(*results)));
    CHECK_CUDA(cu->cuModuleLoadData(&module, TEXT(MODULE, code)));
    CHECK_CUDA(cu->cuModuleGetFunction(&kernel, module, "test"));
    CHECK_CUDA(cu->cuLaunchKernel(kernel, 1, 1, 1, THREADS, 1, 1, SHARED_BYTES, NULL,
                                  (void *[]){ &address }, NULL));
    CHECK_CUDA(cu->cuMemcpyDtoH(results, address, THREADS * sizeof(*results)));
    CHECK_CUDA(cu->cuModuleUnload(module));
    CHECK_CUDA(cu->cuMemFree(address));
    cuda_leave(cuda);
}

TEST(ptx_interpreter_computes)
{
    static const struct {
        const char *code;
        uint32_t expected;
    } cases[] = {
        { "shr.s32 %r0, -8, 40", 0xFFFFFFFF },
        { "shr.u32 %r0, -8, 1", 0x7FFFFFFC },
        { "shl.b32 %r0, 1, 64", 0 },
        { "min.s32 %r0, 5, -8", 0xFFFFFFF8 },
        { "min.u32 %r0, 5, -8", 5 },
        { "abs.s32 %r0, -8", 8 },
        { "mul.hi.s32 %r0, -2, 3", 0xFFFFFFFF },
        { "mul.hi.u32 %r0, -2, 3", 2 },
        { "mul.hi.u64 %d1, -1, -1; cvt.u32.u64 %r0, %d1", 0xFFFFFFFE },
        { "mul.wide.s16 %r0, -2, 3", 0xFFFFFFFA },
        { "mul.wide.u16 %r0, -2, 3", 0x2FFFA },
        { "div.s32 %r0, -7, 2", 0xFFFFFFFD },
        { "rem.u32 %r0, -7, 10", 9 },
        { "bfe.u32 %r0, 0x80000000, 28, 8", 8 },
        { "bfe.s32 %r0, 0x80000000, 28, 8", 0xFFFFFFF8 },
        { "bfe.s32 %r0, 0x50, 4, 3", 0xFFFFFFFD },
        { "bfe.s32 %r0, -1, 4, 0", 0 },
        { "bfi.b32 %r0, 0xABC, 0x11111111, 8, 8", 0x1111BC11 },
        { "prmt.b32 %r0, 0x33221180, 0x77665544, 0x7980", 0x7700FF80 },
        { "mov.b16 %h0, 2; mov.b16 %h1, -1; mov.b32 %r0, {%h1, %h0}", 0x2FFFF },
        { "mov.b64 %d1, 0x500000007; { .reg .b32 low; mov.b64 {low, %r1}, %d1; } mov.b32 %r0, %r1",
          5 },
        { "ld.const.s8 %r0, [words+5]", 0xFFFFFF80 },
        { "mov.u32 %r1, shared; add.s32 %r1, %r1, 16; st.shared.u16 [%r1+-2], 9;"
          "ld.shared.u16 %r0, [shared+14]",
          9 },
        { "setp.lt.u64 %p0, 1, -1; selp.b32 %r0, 1, 0, %p0", 1 },
        { "setp.lt.s64 %p0, 1, -1; mov.b32 %r0, 1; @!%p0 mov.b32 %r0, 2; @%p0 mov.b32 %r0, 3", 2 },
        { "mov.u32 %r1, %tid.x; shfl.sync.idx.b32 %r0, %r1, 37, 31, -1", 5 },

        { "setp.ne.f32 %p0, 0f7FC00000, 0f00000000; selp.b32 %r0, 1, 0, %p0", 0 },
        { "setp.leu.f32 %p0, 0f7FC00000, 0f00000000; selp.b32 %r0, 1, 0, %p0", 1 },
        { "min.f32 %r0, 0f00000000, 0f80000000", 0x80000000 },
        { "max.f32 %r0, 0f7FC00000, 0fBF800000", 0xBF800000 },
        { "sub.rn.f32 %r0, 0f7F800000, 0f7F800000", 0x7FFFFFFF },
        { "mul.rn.f32 %r0, 0f3F400000, 0f00000005", 4 },
        { "mul.rz.f32 %r0, 0f3F400000, 0f00000005", 3 },
        { "fma.rn.f32 %r0, 0f3F800001, 0f3F800001, 0fBF800002", 0x28800000 },
        { "lg2.approx.ftz.f32 %r0, 0f00000001", 0xFF800000 },
        { "ex2.approx.ftz.f32 %r0, 0fC3020000", 0 },
        { "cvt.sat.f32.f32 %r0, 0f7FC00000", 0 },
        { "cvt.rn.f32.s32 %r0, -1", 0xBF800000 },
        { "cvt.rni.u32.f32 %r0, 0f40200000", 2 },
        { "cvt.rni.u32.f32 %r0, 0f7F800000", 0xFFFFFFFF },
        { "cvt.rzi.u32.f32 %r0, 0fBFE00000", 0 },
        { "cvt.rzi.s32.f32 %r0, 0fBFE00000", 0xFFFFFFFF },
        { "cvt.rn.f16.f32 %h0, 0f477FEFFF; cvt.u32.u16 %r0, %h0", 0x7BFF },
        { "cvt.rn.f16.f32 %h0, 0f477FF000; cvt.u32.u16 %r0, %h0", 0x7C00 },
        { "cvt.rn.f16.f32 %h0, 0fB3C00000; cvt.u32.u16 %r0, %h0", 0x8002 },
        { "mov.b16 %h0, 0x8001; cvt.f32.f16 %r0, %h0", 0xB3800000 },
    };
    uint32_t results[THREADS];

    use_setup((Setup){ "ptx", 90, 2 });
    for (int i = 0; i < COUNT(cases); i++) {
        set_current_case(cases[i].code, "");
        run_code(results, cases[i].code);
        if (results[0] != cases[i].expected)
            report_failure("%#x, expected %#x", results[0], cases[i].expected);
    }
}

TEST(ptx_interpreter_poisons_registers)
{
    uint32_t results[THREADS];

    use_setup((Setup){ "ptx", 90, 2 });
    run_code(results, "setp.nan.f32 %p0, %r2, %r2; selp.b32 %r0, 1, 0, %p0");
    CHECK(results[0] && results[1]);
    run_code(results, "selp.b32 %r0, 1, 0, %p1");
    CHECK(results[0] != results[1]);
}

/** Runs the code in a process of its own, which must abort with that message. */
static void check_aborts(const char *code, const char *expected)
{
    char message[TEXT_SIZE] = "";
    int ends[2], status;
    FILE *errors;
    pid_t child;

    CHECK(!pipe(ends));
    CHECK((child = fork()) >= 0);
    if (!child) {
        uint32_t results[THREADS];

        setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
        signal(SIGABRT, SIG_DFL);
        dup2(ends[1], STDERR_FILENO);
        run_code(results, code);
        _exit(0);
    }
    close(ends[1]);
    CHECK(errors = fdopen(ends[0], "r"));
    message[fread(message, 1, sizeof(message) - 1, errors)] = 0;
    fclose(errors);
    CHECK(waitpid(child, &status, 0) == child);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT || !strstr(message, expected))
        FAIL("'%s' should abort with \"%s\", but gave: %s", code, expected, message);
}

TEST(ptx_interpreter_names_faults)
{
    static const char *const cases[][2] = {
        { "popc.b32 %r0, 1", "line 10: unknown instruction 'popc.b32 %r0, 1'" },
        { "add.f32 %r0, %r1, %r2", "unknown instruction 'add.f32" },
        { "add.s32 %r0, 1", "unknown instruction 'add.s32" },
        { "ld.global.v8.u32 {%r0, %r0, %r0, %r0, %r0, %r0, %r0, %r0}, [%d0]",
          "unknown instruction 'ld.global.v8" },
        { "griddepcontrol.wait", "needs .version 7.8 and .target sm_90" },
        { "mov.u32 %r0, %r3", "unknown operand '%r3'" },
        { "mov.u32 5, %r0", "'5' is not a register" },
        { "bra gone", "'gone' was never defined" },
        { "twice: twice: ret", "'twice' is defined twice" },
        { "bar.warp.sync 1", "only 0xffffffff is known" },
        { "ld.shared.u32 %r0, [shared+16]", "offset 16 overrun 16 of shared" },
        { "st.shared.u32 [shared+-4], 0", "offset -4 overrun 16 of shared" },
        { "ld.shared.v2.u32 {%r0, %r1}, [shared+4]", "misaligned access of 8 bytes" },
        { "ld.param.u32 %r0, [args+8]", "offset 8 overrun 8 of param" },
        { "ld.const.u32 %r0, [words+8]", "offset 8 overrun 8 of const" },
        { "ld.shared.u32 %r0, [words]", "of shared" },
        { "st.param.u32 [args], 0", "write to param" },
        { "ld.global.u8 %r0, [%d1]", "is not allocated" },
        { "st.global.u32 [%d0+2], 0", "misaligned access of 4 bytes" },
    };

    use_setup((Setup){ "ptx", 90, 2 });
    for (int i = 0; i < COUNT(cases); i++)
        check_aborts(cases[i][0], cases[i][1]);
}
