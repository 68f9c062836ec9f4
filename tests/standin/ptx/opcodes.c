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

#include <ctype.h>

#include "arithmetic.h"
#include "opcodes.h"

/* The operands that are read: as numbers, as bits that wrap round, and as floats. */
#define A  in[0]
#define B  in[1]
#define C  in[2]
#define D  in[3]
#define UA ((uint64_t)A)
#define UB ((uint64_t)B)
#define FA as_float(A)
#define FB as_float(B)
#define FC as_float(C)
#define DA as_double(A)
#define DB as_double(B)

#define APPROXIMATE(function) as_result(flush_subnormal(function(flush_subnormal(FA))))
#define RECIPROCAL(a)         (1 / (a))

/*
 * The instructions that compute one value: a name, the mnemonic, the operands and the value, which
 * is then cut to the type of the result. Float arithmetic that names no rounding is left out on
 * purpose: the driver may fuse it, so its result is not defined.
 */
// clang-format off
#define COMPUTATIONS(X)                                                                            \
    X(move,       "mov.T",               "Tt",    A)                                               \
    X(join,       "mov.I",               "T{hh}", A | B << bits / 2)                               \
    X(select,     "selp.T",              "Tttp",  C ? A : B)                                       \
    X(convert,    "cvt.I.I",             "Ts",    A)                                               \
                                                                                                   \
    X(add,        "add.I",               "Ttt",   A + B)                                           \
    X(sub,        "sub.I",               "Ttt",   A - B)                                           \
    X(neg,        "neg.I",               "Tt",    -A)                                              \
    X(abs,        "abs.I",               "Tt",    greatest(A, -A))                                 \
    X(min,        "min.I",               "Ttt",   least(A, B))                                     \
    X(max,        "max.I",               "Ttt",   greatest(A, B))                                  \
    X(mul_lo,     "mul.lo.I",            "Ttt",   UA * UB)                                         \
    X(mul_hi,     "mul.hi.I",            "Ttt",   (unsigned __int128)A * B >> bits)                \
    X(mul_wide,   "mul.wide.I",          "Wtt",   UA * UB)                                         \
    X(mad_lo,     "mad.lo.I",            "Tttt",  UA * UB + C)                                     \
    X(mad_wide,   "mad.wide.I",          "Wttw",  UA * UB + C)                                     \
    X(div,        "div.I",               "Ttt",   B ? A / B : -1)                                  \
    X(rem,        "rem.I",               "Ttt",   B ? A % B : -1)                                  \
                                                                                                   \
    X(and,        "and.T",               "Ttt",   A & B)                                           \
    X(or,         "or.T",                "Ttt",   A | B)                                           \
    X(xor,        "xor.T",               "Ttt",   A ^ B)                                           \
    X(not,        "not.T",               "Tt",    ~A)                                              \
    X(shl,        "shl.I",               "Ttu",   shift_left(A, B))                                \
    X(shr,        "shr.I",               "Ttu",   A >> least(B, 64))                               \
    X(bfe_u,      "bfe.u32",             "Uuuu",  extract_field(A, B & 255, C & 255, 0))           \
    X(bfe_s,      "bfe.s32",             "Uuuu",  extract_field((int32_t)A, B & 255, C & 255, 1))  \
    X(bfi,        "bfi.I",               "Tttuu", insert_field(A, B, C & 255, D & 255))            \
    X(prmt,       "prmt.b32",            "Uuuu",  permute(B << 32 | A, C))                         \
                                                                                                   \
    X(eq,         "setp.eq.I",           "Ptt",   A == B)                                          \
    X(ne,         "setp.ne.I",           "Ptt",   A != B)                                          \
    X(lt,         "setp.lt.I",           "Ptt",   A < B)                                           \
    X(le,         "setp.le.I",           "Ptt",   A <= B)                                          \
    X(gt,         "setp.gt.I",           "Ptt",   A > B)                                           \
    X(ge,         "setp.ge.I",           "Ptt",   A >= B)                                          \
    X(eq_f,       "setp.eq.f32",         "Pff",   FA == FB)                                        \
    X(ne_f,       "setp.ne.f32",         "Pff",   islessgreater(FA, FB))                           \
    X(lt_f,       "setp.lt.f32",         "Pff",   FA < FB)                                         \
    X(le_f,       "setp.le.f32",         "Pff",   FA <= FB)                                        \
    X(gt_f,       "setp.gt.f32",         "Pff",   FA > FB)                                         \
    X(ge_f,       "setp.ge.f32",         "Pff",   FA >= FB)                                        \
    X(equ,        "setp.equ.f32",        "Pff",   !islessgreater(FA, FB))                          \
    X(neu,        "setp.neu.f32",        "Pff",   FA != FB)                                        \
    X(ltu,        "setp.ltu.f32",        "Pff",   !(FA >= FB))                                     \
    X(leu,        "setp.leu.f32",        "Pff",   !(FA > FB))                                      \
    X(gtu,        "setp.gtu.f32",        "Pff",   !(FA <= FB))                                     \
    X(geu,        "setp.geu.f32",        "Pff",   !(FA < FB))                                      \
    X(num,        "setp.num.f32",        "Pff",   !isunordered(FA, FB))                            \
    X(nan,        "setp.nan.f32",        "Pff",   isunordered(FA, FB))                             \
                                                                                                   \
    X(add_f,      "add.rn.f32",          "Fff",   as_result(FA + FB))                              \
    X(sub_f,      "sub.rn.f32",          "Fff",   as_result(FA - FB))                              \
    X(mul_f,      "mul.rn.f32",          "Fff",   as_result(FA * FB))                              \
    X(mul_rz,     "mul.rz.f32",          "Fff",   as_result(round_towards_zero((double)FA * FB)))  \
    X(div_f,      "div.rn.f32",          "Fff",   as_result(FA / FB))                              \
    X(rcp_rn,     "rcp.rn.f32",          "Ff",    as_result(1 / FA))                               \
    X(fma,        "fma.rn.f32",          "Ffff",  as_result(fmaf(FA, FB, FC)))                     \
    X(neg_f,      "neg.f32",             "Ff",    as_result(-FA))                                  \
    X(abs_f,      "abs.f32",             "Ff",    as_result(fabsf(FA)))                            \
    X(min_f,      "min.f32",             "Fff",   as_result(least_float(FA, FB)))                  \
    X(max_f,      "max.f32",             "Fff",   as_result(-least_float(-FA, -FB)))               \
    X(lg2,        "lg2.approx.ftz.f32",  "Ff",    APPROXIMATE(log2f))                              \
    X(ex2,        "ex2.approx.ftz.f32",  "Ff",    APPROXIMATE(exp2f))                              \
    X(rcp,        "rcp.approx.ftz.f32",  "Ff",    APPROXIMATE(RECIPROCAL))                         \
    X(sqrt,       "sqrt.approx.ftz.f32", "Ff",    APPROXIMATE(sqrtf))                              \
                                                                                                   \
    X(add_d,      "add.rn.f64",          "Ddd",   double_bits(DA + DB))                            \
    X(mul_d,      "mul.rn.f64",          "Ddd",   double_bits(DA * DB))                            \
    X(div_d,      "div.rn.f64",          "Ddd",   double_bits(DA / DB))                            \
    X(lt_d,       "setp.lt.f64",         "Pdd",   DA < DB)                                         \
    X(gt_d,       "setp.gt.f64",         "Pdd",   DA > DB)                                         \
    X(leu_d,      "setp.leu.f64",        "Pdd",   !(DA > DB))                                      \
    X(geu_d,      "setp.geu.f64",        "Pdd",   !(DA < DB))                                      \
    X(widen,      "cvt.f64.f32",         "Df",    double_bits(FA))                                 \
    X(from_int_d, "cvt.rn.f64.I",        "Dt",    double_bits((double)A))                          \
    X(trunc_d,    "cvt.rzi.s64.f64",     "Dd",    saturate_whole(DA, -0x1p63, 0x1p63 - 1024))      \
                                                                                                   \
    X(saturate,   "cvt.sat.f32.f32",     "Ff",    as_result(FA > 0 ? fminf(FA, 1) : 0))            \
    X(from_int,   "cvt.rn.f32.I",        "Ft",    as_result((float)A))                             \
    X(round,      "cvt.rni.u32.f32",     "Uf",    saturate_whole(rintf(FA), 0, UINT32_MAX))        \
    X(trunc_u,    "cvt.rzi.u32.f32",     "Uf",    saturate_whole(FA, 0, UINT32_MAX))               \
    X(trunc_s,    "cvt.rzi.s32.f32",     "Uf",    saturate_whole(FA, INT32_MIN, INT32_MAX))        \
    X(from_half,  "cvt.f32.f16",         "Fu",    as_result(half_to_float(A & 0xFFFF)))            \
    X(to_half,    "cvt.rn.f16.f32",      "Uf",    float_to_half(FA))
// clang-format on

#define DEFINE_COMPUTE(name, mnemonic, operands, value)       \
    static uint64_t compute_##name(const Value *in, int bits) \
    {                                                         \
        return value;                                         \
    }
#define COMPUTE_OPCODE(name, mnemonic, operands, value) \
    { mnemonic, operands, ACTION_COMPUTE, compute_##name },

COMPUTATIONS(DEFINE_COMPUTE)

// clang-format off
static const Opcode opcodes[] = {
    COMPUTATIONS(COMPUTE_OPCODE)
    { "mov.I",               "{HH}t",   ACTION_SPLIT },
    { "ld.S.T",              "T@",      ACTION_LOAD },
    { "ld.S.v2.T",           "{TT}@",   ACTION_LOAD },
    { "ld.S.v4.T",           "{TTTT}@", ACTION_LOAD },
    { "st.S.T",              "@t",      ACTION_STORE },
    { "st.S.v2.T",           "@{tt}",   ACTION_STORE },
    { "st.S.v4.T",           "@{tttt}", ACTION_STORE },
    { "red.S.xor.I",         "@t",      ACTION_REDUCE, compute_xor },
    { "red.S.add.I",         "@t",      ACTION_REDUCE, compute_add },
    { "prefetch.global.L2",  "@",       ACTION_PREFETCH },
    { "bra",                 "l",       ACTION_BRANCH },
    { "bra.uni",             "l",       ACTION_BRANCH },
    { "ret",                 "",        ACTION_RETURN },
    { "bar.sync",            "u",       ACTION_SYNC_BLOCK },
    { "bar.warp.sync",       "u",       ACTION_SYNC_WARP,     .version = 60, .target = 30 },
    { "shfl.sync.idx.b32",   "Uuuuu",   ACTION_SHUFFLE,       .version = 60, .target = 30 },
    { "griddepcontrol.wait", "",        ACTION_WAIT_FOR_GRID, .version = 78, .target = 90 },
};
// clang-format on

const char *const ptx_space_names[SPACE_NB] = {
    [SPACE_GLOBAL] = "global",
    [SPACE_SHARED] = "shared",
    [SPACE_PARAM]  = "param",
    [SPACE_CONST]  = "const",
};

Type ptx_type(Word name)
{
    static const char *const sizes[] = { "8", "16", "32", "64" };

    if (ptx_same_word(name, ptx_word("pred")))
        return (Type){ 1 };
    if (ptx_same_word(name, ptx_word("f32")))
        return (Type){ 32 };
    if (ptx_same_word(name, ptx_word("f64")))
        return (Type){ 64 };
    for (int i = 0; i < 4 && name.length && strchr("bus", *name.text); i++)
        if (ptx_same_word((Word){ name.text + 1, name.length - 1 }, ptx_word(sizes[i])))
            return (Type){ 8 << i, *name.text == 's' };
    return (Type){ 0 };
}

/** Whether a part of a mnemonic, between dots, is one that the capital stands for. */
static int match_suffix(char capital, Word part, Suffixes *suffixes)
{
    const Type type = ptx_type(part);

    if (capital != 'S') {
        suffixes->types[suffixes->nb_types++] = type;
        return type.bits && (capital == 'T' || strchr("bus", *part.text));
    }
    for (suffixes->space = 0; suffixes->space < SPACE_NB; suffixes->space++)
        if (ptx_same_word(part, ptx_word(ptx_space_names[suffixes->space])))
            return 1;
    return 0;
}

static int match_mnemonic(const char *pattern, Word mnemonic, Suffixes *suffixes)
{
    const char *text = mnemonic.text, *end = text + mnemonic.length;

    *suffixes = (Suffixes){ 0 };
    for (; *pattern && text < end; pattern++) {
        if (*pattern == 'I' || *pattern == 'T' || *pattern == 'S') {
            const char *dot = memchr(text, '.', end - text);
            const Word part = { text, (int)((dot ? dot : end) - text) };

            if (!match_suffix(*pattern, part, suffixes))
                return 0;
            text += part.length;
        } else if (*pattern != *text++) {
            return 0;
        }
    }
    return !*pattern && text == end;
}

static int match_shape(const char *operands, const char *shape)
{
    for (; *operands; operands++, shape++)
        if (*shape != (isalpha((unsigned char)*operands) ? '.' : *operands))
            return 0;
    return !*shape;
}

const Opcode *ptx_find_opcode(Word mnemonic, const char *shape, Suffixes *suffixes)
{
    for (int i = 0; i < sizeof(opcodes) / sizeof(*opcodes); i++)
        if (match_mnemonic(opcodes[i].mnemonic, mnemonic, suffixes) &&
            match_shape(opcodes[i].operands, shape))
            return &opcodes[i];
    return NULL;
}
