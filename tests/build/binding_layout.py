"""Prints C that compiles only if the binding's structs and constants are those of the headers."""

import ctypes

import convert_cuda

HEADERS = [
    "stddef.h",
    "ffnvcodec/dynlink_cuda.h",
    "libavcodec/avcodec.h",
    "libavfilter/convert_cuda.h",
    "libavformat/avformat.h",
    "libavutil/hwcontext.h",
    "libavutil/hwcontext_cuda.h",
    "libavutil/opt.h",
]


def struct_facts(name, struct):
    if name.startswith("AVConvertCUDA") or name == "AVRational":
        yield f"sizeof({name})", ctypes.sizeof(struct)
    for field, _ in struct._fields_:
        if field != "_":
            yield f"offsetof({name}, {field})", getattr(struct, field).offset
            yield f"sizeof((({name} *)0)->{field})", getattr(struct, field).size


def facts():
    for name, value in vars(convert_cuda).items():
        if name.startswith(("_AV", "_CU_")):
            if isinstance(value, int):
                yield f"(uint64_t){name[1:]}", f"{value % 2**64}ULL"
            else:
                yield from struct_facts(name[1:], value)
    properties = ("width", "height", "channels", "layout", "element", "slot_bytes")
    for names in convert_cuda._LAYOUTS, convert_cuda._ELEMENTS, properties:
        for number, name in enumerate(names):
            yield f"AV_CONVERT_CUDA_{name.upper()}", number
    yield (
        "offsetof(AVCodecContext, hw_device_ctx) + sizeof(void *)",
        "offsetof(AVCodecContext, hwaccel_flags)",
    )


for header in HEADERS:
    print(f"#include <{header}>")
for left, right in facts():
    print(f'_Static_assert({left} == {right}, "{left} is not {right}");')
