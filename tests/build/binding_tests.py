"""The binding, with no PyTorch, on the stand-in or a GPU. test-python.sh runs each test_NAME."""

import errno
import gc
import os
import pickle
import shutil
import struct
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import convert_cuda
from binding_support import (
    UploadingDecoder,
    cuda_context,
    expect_equal,
    new_stream,
    raises,
    run_program,
    tensor,
)
from convert_cuda import Converter, Decoder, Error, Memory, Picture, Placement, Plane

LIBRARIES = Path(convert_cuda.__file__).resolve().parent.parent

# Boxes of 4x2 pixels, which a slot of that size holds unchanged.
COPY = "gray:4:2"
BOXES = [(0, 0, 4, 2), (3, 1, 7, 3), (4, 4, 8, 6)]


def run(name):
    with cuda_context():
        globals()[f"test_{name}"]()
        gc.collect()


def ramp(start=0):
    """A gray picture whose pixel (x, y) is start + 10 y + x, with two unused bytes in each row."""
    rows = tensor("uint8", (6, 10), range(start, start + 60))
    return Picture("gray", 8, 6, [rows.first_columns(8)], range=2)


def crops(boxes, starts=(0, 0, 0)):
    return [
        start + 10 * y + x
        for (left, top, right, bottom), start in zip(boxes, starts, strict=True)
        for y in range(top, bottom)
        for x in range(left, right)
    ]


def flatten(rows):
    return [value for row in rows for value in row]


def converted(options, sources, count, stream=0, **arguments):
    with Converter(options) as converter:
        output = tensor(converter.dtype, (count, *converter.shape))
        converter.convert(sources, output, stream=stream, **arguments)
        return output.read()


def test_layouts_and_elements():
    pixels = [255, 0, 0, 255, 255, 0]
    source = Picture("rgb24", 2, 1, [tensor("uint8", (1, 2, 3), pixels)])
    for options, shape, dtype, expected in [
        ("s=2x1", (3, 1, 2), "float32", [1, 1, 0, 1, 0, 0]),
        ("bgr24:2:1", (1, 2, 3), "uint8", [0, 0, 255, 0, 255, 255]),
        ("bgr24:2:1:layout=nchw", (3, 1, 2), "uint8", [0, 0, 0, 255, 255, 255]),
        ("s=2x1:element=float16:mean=0.5:std=0.25", (3, 1, 2), "float16", [2, 2, -2, 2, -2, -2]),
        (
            "s=2x1:element=bfloat16:layout=nhwc",
            (1, 2, 3),
            "bfloat16",
            [0x3F80, 0, 0, 0x3F80, 0x3F80, 0],
        ),
    ]:
        with Converter(options) as converter:
            expect_equal((converter.shape, converter.dtype), (shape, dtype))
        expect_equal(converted(options, source, 1), expected)


def test_planes_and_tags():
    planes = [tensor("uint8", (3, 3), [120] * 9), tensor("uint8", (2, 2, 2), [90, 170] * 4)]
    source = Picture("nv12", 3, 3, planes)
    for tags, colour in [
        ({}, [188, 102, 44]),
        ({"matrix": 1}, [196, 107, 41]),
        ({"matrix": 6, "range": 2}, [179, 103, 53]),
    ]:
        expect_equal(converted("rgb24:2:1", replace(source, **tags), 1), colour * 2)

    rows = ramp().planes[0]
    upside_down = Picture("gray", 4, 2, [Plane(rows.data_ptr() + 10, -10)], range=2)
    expect_equal(converted(COPY, upside_down, 1), [10, 11, 12, 13, 0, 1, 2, 3])
    turned = replace(upside_down, display_rotation=90)
    expect_equal(converted("gray:2:4:rotate=auto", turned, 1), [13, 3, 12, 2, 11, 1, 10, 0])


def test_boxes_in_every_form():
    detections = flatten((*box, 0.9, 1) for box in BOXES)
    on_gpu = tensor("float32", (3, 6), detections)
    for boxes in [
        BOXES,
        tensor("float32", (3, 4), flatten(BOXES)),
        on_gpu.first_columns(4),
        tensor("float32", (3, 6), detections, "cpu").first_columns(4),
        Memory(on_gpu.data_ptr(), 3 * 24, stride=24),
    ]:
        expect_equal(converted(COPY, ramp(), 4, new_stream(), boxes=boxes), crops(BOXES) + [77] * 8)


def test_indices_in_every_form():
    sources, order = [ramp(), ramp(100)], [1, 0, 1]
    boxes, on_gpu = tensor("float32", (3, 4), flatten(BOXES)), tensor("int32", (3,), order)
    for indices in order, tensor("int32", (3,), order, "cpu"), on_gpu, Memory(on_gpu.address, 12):
        result = converted(COPY, sources, 3, boxes=boxes, indices=indices)
        expect_equal(result, crops(BOXES, (100, 0, 100)))
    expect_equal(converted(COPY, sources, 2, boxes=BOXES[:2]), crops(BOXES[:2], (0, 100)))
    whole = crops([(0, 0, 8, 6)] * 3, (100, 0, 100))
    expect_equal(converted("gray:8:6", sources, 3, indices=order), whole)
    expect_equal(converted(COPY, sources, 1, indices=[-1]), [0] * 8)


def test_empty_batch():
    for boxes in [], tensor("float32", (0, 4)):
        expect_equal(converted(COPY, ramp(), 1, boxes=boxes), [77] * 8)
    with Converter(COPY) as converter:
        output = tensor("uint8", (0, *converter.shape))
        expect_equal(converter.convert(ramp(), output, stream=0, boxes=[], placements=True), [])


def test_placements():
    boxes = [(-5, 1, 4, 3), (0.5, 0, 2.5, 4), (float("nan"), 0, 1, 1)]
    expected = [
        Placement((0, 1, 4, 3), (0, 2, 8, 6)),
        Placement((0.5, 0, 2.5, 4), (2, 0, 6, 8)),
        Placement((0, 0, 0, 0), (0, 0, 0, 0)),
    ]
    with Converter("gray:8:8:letterbox=1") as converter:
        output = Memory(tensor("uint8", (192,)).data_ptr(), 192)
        found = converter.convert(ramp(), output, stream=0, boxes=boxes, placements=True)
        expect_equal(found, expected)

        on_gpu, boxes = tensor("int32", (3, 8)), tensor("float32", (3, 4), flatten(boxes))
        converter.convert(ramp(), output, stream=0, boxes=boxes, device_placements=on_gpu)
        found = struct.unpack("4f4i" * 3, struct.pack("24i", *on_gpu.read()))
        expect_equal(list(found), flatten(flatten(expected)))

        narrow = replace(ramp(), aspect=(3, 8))
        (found,) = converter.convert(narrow, output, stream=0, placements=True)
        expect_equal(found, Placement((0, 0, 8, 6), (2, 0, 6, 8)))


def test_bad_arguments():
    source, converter = ramp(), Converter(COPY)
    output, rows = tensor("uint8", (3, *converter.shape)), source.planes[0]
    boxes = tensor("float32", (3, 4), flatten(BOXES))
    good = {"sources": source, "output": output, "boxes": boxes}
    for name, value, kind, pattern in [
        ("output", replace(output, dtype="float16"), TypeError, "must be uint8, not float16"),
        ("output", replace(output, device="cpu"), ValueError, "must be on cuda:0, not cpu"),
        ("output", replace(output, device="cuda:1"), ValueError, "not cuda:1"),
        ("output", replace(output, shape=(3, 8), strides=(8, 1)), ValueError, "the shape"),
        ("output", replace(output, strides=(16, *output.strides[1:])), ValueError, "contiguous"),
        ("output", replace(output, shape=(2, *converter.shape)), ValueError, "16 bytes.*needs 24"),
        ("output", Memory(output.address, 23), ValueError, "23 bytes"),
        ("output", output.address, TypeError, "a tensor or Memory, not int"),
        ("boxes", replace(boxes, dtype="int32"), TypeError, "must be float32"),
        ("boxes", replace(boxes, shape=(2, 6)), ValueError, r"shape \(N, 4\)"),
        ("boxes", replace(boxes, strides=(1, 3)), ValueError, "each row of boxes"),
        ("boxes", replace(boxes, strides=(0, 1)), ValueError, "overlap"),
        ("boxes", Memory(0, 48), ValueError, "the address 0"),
        ("boxes", [(0, 0, 1)], ValueError, "four numbers"),
        ("boxes", BOXES[0], ValueError, "four numbers"),
        ("indices", [0, 0], ValueError, "as many indices as boxes"),
        ("indices", [0, 0, 2**32], ValueError, "32 bits"),
        ("indices", tensor("int64", (3,)), TypeError, "must be int32, not int64"),
        ("device_placements", tensor("int32", (2, 8)), ValueError, "needs 96"),
        ("placements", True, Error, "converting a batch: Invalid argument"),
        ("sources", [], Error, "Invalid argument"),
        ("sources", [source, source], Error, "Invalid argument"),
        ("sources", [rows], TypeError, "a Frame or a Picture"),
        ("sources", replace(source, format="grey"), ValueError, "name of a pixel format"),
        ("sources", replace(source, format="nv12"), ValueError, "has 2 planes, not 1"),
        ("sources", replace(source, height=7), ValueError, "7 rows of 8 bytes, not 6 of 8"),
        ("sources", replace(source, width=0), ValueError, "no gray picture of 0x6"),
        ("sources", replace(source, width=2**32 + 8), ValueError, "32 bits"),
        ("sources", replace(source, planes=[replace(rows, device="cpu")]), ValueError, "not cpu"),
    ]:
        with raises(kind, pattern):
            converter.convert(**{**good, name: value}, stream=0)
    expect_equal(output.read(), [77] * 24)
    converter.convert(**good, stream=0)
    expect_equal(output.read(), crops(BOXES))

    converter.close()
    converter.close()
    with raises(ValueError, "the Converter is closed"):
        converter.convert(**good, stream=0)


def test_errors():
    with raises(Error, "making a converter for 'nv12:8:8': "):
        Converter("nv12:8:8")
    with raises(ValueError, "null character"):
        Converter("s=8x8\0:mean=1")
    # A worker process sends its exceptions this way.
    error = pickle.loads(pickle.dumps(Error(-errno.EINVAL, "trying")))
    expect_equal((error.code, str(error)), (-errno.EINVAL, "trying: Invalid argument"))

    def with_no_context():
        with raises(Error, "no current CUDA context"):
            Converter(COPY)
        passed.append(True)

    passed, thread = [], threading.Thread(target=with_no_context)
    thread.start()
    thread.join()
    assert passed


def write_clip():
    """Three flat frames in a codec that NVDEC lacks, after a stream of sound."""
    video = "nullsrc=s=32x16:r=2:d=1.5,format=yuv420p,geq=lum=16+N*73:cb=128:cr=128"
    run_program(
        "ffmpeg",
        *("-f", "lavfi", "-i", "sine=d=2", "-f", "lavfi", "-i", video, "-map", "0", "-map", "1"),
        *("-c:a", "flac", "-c:v", "ffv1", "clip.mkv"),
    )
    return Path("clip.mkv")


def test_frames():
    decoding = new_stream()
    with UploadingDecoder(write_clip(), stream=decoding) as decoder:
        frames = list(decoder)
        expect_equal(list(decoder), [])
    with raises(ValueError, "Decoder is closed"):
        next(decoder)
    expect_equal(
        [(f.width, f.height, f.time) for f in frames], [(32, 16, time) for time in (0, 0.5, 1)]
    )
    for stream in decoding, new_stream(), 0:
        expect_equal(converted("rgb24:1:1", frames, 3, stream), [0] * 3 + [85] * 3 + [170] * 3)
    frames[0].close()
    with raises(ValueError, "the Frame is closed"):
        converted(COPY, frames, 3)


def test_files_that_cannot_be_decoded():
    with raises(Error, "NVDEC cannot decode the ffv1 video of clip.mkv"):
        next(Decoder(write_clip(), stream=0))
    with raises(Error, "opening missing.mp4: No such file"):
        Decoder("missing.mp4", stream=0)
    Path("text.mp4").write_text("not a video")
    with raises(Error, "opening text.mp4: Invalid data"):
        Decoder("text.mp4", stream=0)
    run_program("ffmpeg", "-f", "lavfi", "-i", "sine=d=0.1", "sound.wav")
    with raises(Error, "finding video in sound.wav: Stream not found"):
        Decoder("sound.wav", stream=0)


def test_another_ffmpeg():
    os.mkdir("other")
    for library in LIBRARIES.glob("lib*.so.*"):
        if library.is_symlink():
            shutil.copy(library, "other")
    load = "import convert_cuda; convert_cuda._av()"

    def python(code):
        search = f"{Path('other').resolve()}:{os.environ.get('LD_LIBRARY_PATH', '')}"
        environment = {**os.environ, "LD_LIBRARY_PATH": search}
        command = [sys.executable, "-c", code]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    result = python(f"{load}; print(open('/proc/self/maps').read())")
    assert f"{LIBRARIES}/libavfilter" in result.stdout and "/other/" not in result.stdout, result

    (avutil,) = Path("other").glob("libavutil.*")
    errors = python(f"import ctypes; ctypes.CDLL('{avutil}'); {load}").stderr
    assert "is bound to another FFmpeg" in errors, errors
