# This file is part of FFmpeg.
#
# FFmpeg is free software; you can redistribute it and/or
# modify it under the terms of the GNU Lesser General Public
# License as published by the Free Software Foundation; either
# version 2.1 of the License, or (at your option) any later version.
#
# FFmpeg is distributed in the hope that it will be useful,
# but WITHOUT ANY WARRANTY; without even the implied warranty of
# MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the GNU
# Lesser General Public License for more details.
#
# You should have received a copy of the GNU Lesser General Public
# License along with FFmpeg; if not, write to the Free Software
# Foundation, Inc., 51 Franklin Street, Fifth Floor, Boston, MA 02110-1301 USA

"""Batches: from CUDA frames, and boxes in them, to a model's input.

This wraps libavfilter/convert_cuda.h, which is the manual. It is installed in PREFIX/lib/python,
and loads the shared libraries of that prefix when they are first needed.

Objects belong to the CUDA context that is current when they are made, which must outlive them, and
each serves one thread at a time. They are freed by close(), by `with`, or by the last reference.
"""

from __future__ import annotations

import array
import ctypes
import errno
import functools
import os
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from ctypes import byref, c_char_p, c_float, c_int, c_int32, c_int64, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, Protocol, Self, TypeGuard

__all__ = [
    "Converter",
    "Decoder",
    "Error",
    "Frame",
    "Memory",
    "Picture",
    "Placement",
    "Plane",
    "Stream",
    "Tensor",
]

# The C structs. FFmpeg's own are declared only as far as releases 7.1 to 9.0 agree.


class _AVConvertCUDASource(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_uint64),
        ("frame", c_void_p),
        ("format", c_char_p),
        ("data", c_uint64 * 4),
        ("pitch", c_int32 * 4),
        ("width", c_int32),
        ("height", c_int32),
        ("matrix", c_int32),
        ("primaries", c_int32),
        ("transfer", c_int32),
        ("range", c_int32),
        ("chroma_location", c_int32),
        ("display_rotation", c_int32),
        ("aspect_num", c_int32),
        ("aspect_den", c_int32),
    )


class _AVConvertCUDAPlacement(ctypes.Structure):
    _fields_ = (("box", c_float * 4), ("picture", c_int32 * 4))


class _AVConvertCUDABatch(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_uint64),
        ("sources", c_void_p),
        ("nb_sources", c_int32),
        ("nb_items", c_int32),
        ("boxes", c_void_p),
        ("device_boxes", c_uint64),
        ("box_stride", c_uint64),
        ("source_indices", c_void_p),
        ("device_source_indices", c_uint64),
        ("output", c_uint64),
        ("output_size", c_uint64),
        ("placements", c_void_p),
        ("device_placements", c_uint64),
    )


class _AVRational(ctypes.Structure):
    _fields_ = (("num", c_int), ("den", c_int))


class _AVBufferRef(ctypes.Structure):
    _fields_ = (("buffer", c_void_p), ("data", c_void_p))


class _AVHWDeviceContext(ctypes.Structure):
    _fields_ = (("av_class", c_void_p), ("type", c_int), ("hwctx", c_void_p))


class _AVCUDADeviceContext(ctypes.Structure):
    _fields_ = (("cuda_ctx", c_void_p), ("stream", c_void_p))


class _AVOption(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("help", c_char_p), ("offset", c_int))


class _AVFrame(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p * 8),
        ("linesize", c_int * 8),
        ("extended_data", c_void_p),
        ("width", c_int),
        ("height", c_int),
        ("nb_samples", c_int),
        ("format", c_int),
        ("_", c_int * 4),  # These differ between releases, but not in the room that they take.
        ("pts", c_int64),
    )


class _AVPacket(ctypes.Structure):
    _fields_ = (
        ("buf", c_void_p),
        ("pts", c_int64),
        ("dts", c_int64),
        ("data", c_void_p),
        ("size", c_int),
        ("stream_index", c_int),
    )


class _AVCodecParameters(ctypes.Structure):
    _fields_ = (("codec_type", c_int), ("codec_id", c_int))


class _AVStream(ctypes.Structure):
    _fields_ = (
        ("av_class", c_void_p),
        ("index", c_int),
        ("id", c_int),
        ("codecpar", c_void_p),
        ("priv_data", c_void_p),
        ("time_base", _AVRational),
    )


class _AVFormatContext(ctypes.Structure):
    _fields_ = (
        ("av_class", c_void_p),
        ("iformat", c_void_p),
        ("oformat", c_void_p),
        ("priv_data", c_void_p),
        ("pb", c_void_p),
        ("ctx_flags", c_int),
        ("nb_streams", ctypes.c_uint),
        ("streams", ctypes.POINTER(ctypes.POINTER(_AVStream))),
    )


_AVERROR_EOF = -int.from_bytes(b"EOF ", "little")
_AVERROR_EXTERNAL = -int.from_bytes(b"EXT ", "little")
_AV_NOPTS_VALUE = -(2**63)
_AVMEDIA_TYPE_VIDEO = 0
_AV_HWDEVICE_TYPE_CUDA = 2
_CU_EVENT_DISABLE_TIMING = 2

# In the order of AVConvertCUDALayout and AVConvertCUDAElement.
_LAYOUTS = ("nchw", "nhwc")
_ELEMENTS = ("uint8", "float16", "bfloat16", "float32")

# Each library comes after those that it needs. Each function has its result, then its arguments.
_LIBRARIES: dict[str, dict[str, tuple[Any, ...]]] = {
    "avutil": {
        "av_buffer_ref": (c_void_p, c_void_p),
        "av_buffer_unref": (None, c_void_p),
        "av_dict_free": (None, c_void_p),
        "av_dict_set": (c_int, c_void_p, c_char_p, c_char_p, c_int),
        "av_frame_alloc": (c_void_p,),
        "av_frame_free": (None, c_void_p),
        "av_get_pix_fmt": (c_int, c_char_p),
        "av_hwdevice_ctx_create": (c_int, c_void_p, c_int, c_char_p, c_void_p, c_int),
        "av_image_fill_linesizes": (c_int, c_void_p, c_int, c_int),
        "av_image_fill_plane_sizes": (c_int, c_void_p, c_int, c_int, c_void_p),
        "av_opt_find": (ctypes.POINTER(_AVOption), c_void_p, c_char_p, c_char_p, c_int, c_int),
        "av_opt_set_q": (c_int, c_void_p, c_char_p, _AVRational, c_int),
        "av_strerror": (c_int, c_int, c_char_p, ctypes.c_size_t),
    },
    "swresample": {},
    "swscale": {},
    "postproc": {},
    "avcodec": {
        "av_packet_alloc": (c_void_p,),
        "av_packet_free": (None, c_void_p),
        "av_packet_unref": (None, c_void_p),
        "avcodec_alloc_context3": (c_void_p, c_void_p),
        "avcodec_find_decoder_by_name": (c_void_p, c_char_p),
        "avcodec_free_context": (None, c_void_p),
        "avcodec_get_name": (c_char_p, c_int),
        "avcodec_open2": (c_int, c_void_p, c_void_p, c_void_p),
        "avcodec_parameters_to_context": (c_int, c_void_p, c_void_p),
        "avcodec_receive_frame": (c_int, c_void_p, c_void_p),
        "avcodec_send_packet": (c_int, c_void_p, c_void_p),
    },
    "avformat": {
        "av_find_best_stream": (c_int, c_void_p, c_int, c_int, c_int, c_void_p, c_int),
        "av_read_frame": (c_int, c_void_p, c_void_p),
        "avformat_close_input": (None, c_void_p),
        "avformat_find_stream_info": (c_int, c_void_p, c_void_p),
        "avformat_open_input": (c_int, c_void_p, c_char_p, c_void_p, c_void_p),
    },
    "avfilter": {
        "av_convert_cuda_alloc": (c_int, c_void_p, c_void_p, c_char_p),
        "av_convert_cuda_batch": (c_int, c_void_p, c_void_p, c_void_p),
        "av_convert_cuda_free": (None, c_void_p),
        "av_convert_cuda_query": (c_int64, c_void_p, c_int),
    },
}


def _load(path: Path) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(path))
    except OSError as error:
        if "avio_" not in str(error):
            raise
    # With the metadata filter and few others, libavfilter uses libavformat and does not say so.
    # This is the last resort, since global symbols can take the place of another FFmpeg's.
    ctypes.CDLL(str(path.with_name("libavformat.so")), ctypes.RTLD_GLOBAL)
    return ctypes.CDLL(str(path))


@functools.cache
def _av() -> SimpleNamespace:
    """Load FFmpeg by path, so that the loader has no need to search, and find another."""
    folder = Path(__file__).resolve().parent.parent
    functions = SimpleNamespace()
    for name, signatures in _LIBRARIES.items():
        path = folder / f"lib{name}.so"
        if not signatures:
            # A build may lack it, and then the prefix may hold one left by an earlier build.
            with suppress(OSError):
                ctypes.CDLL(str(path))
            continue
        if not path.exists():
            raise OSError(
                f"{path} is missing. This module needs FFmpeg's shared libraries: build with "
                "CONFIGURE_FLAGS=--enable-shared, install, and import it from PREFIX/lib/python."
            )
        library = _load(path)
        for symbol, (result, *arguments) in signatures.items():
            function = getattr(library, symbol)
            function.restype, function.argtypes = result, arguments
            setattr(functions, symbol, function)
        # The loader gives a library the first libavutil of that version that it ever loaded.
        if bytes(library.av_frame_alloc) != bytes(functions.av_frame_alloc):
            raise OSError(
                f"{path} is bound to another FFmpeg of the same version, which this process "
                "loaded first. Use convert_cuda before the module that loads that one."
            )
    return functions


class Error(RuntimeError):
    """A failure of FFmpeg or of the driver. FFmpeg writes its cause to standard error."""

    def __init__(self, code: int, action: str) -> None:
        super().__init__(code, action)
        self.code = code
        """An AVERROR, such as -errno.EINVAL."""

    def __str__(self) -> str:
        text = ctypes.create_string_buffer(256)
        _av().av_strerror(self.code, text, len(text))
        return f"{self.args[1]}: {text.value.decode()}"


def _check(result: int, action: str) -> int:
    if result < 0:
        raise Error(result, action)
    return result


def _allocated(address: int | None) -> int:
    if not address:
        raise MemoryError
    return address


def _text(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} has a null character")
    return os.fsencode(text)


@functools.cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def _cuda(name: str, *arguments: object) -> None:
    if result := getattr(_driver(), name)(*arguments):
        raise Error(_AVERROR_EXTERNAL, f"{name} gave CUDA error {result}")


class _Context:
    """The thread's current CUDA context."""

    def __init__(self) -> None:
        self.handle, gpu = c_void_p(), c_int()
        if _driver().cuCtxGetCurrent(byref(self.handle)) or not self.handle:
            raise Error(
                -errno.EINVAL,
                "this thread has no current CUDA context (torch.cuda.synchronize() sets PyTorch's)",
            )
        _cuda("cuCtxGetDevice", byref(gpu))
        self.gpu = gpu.value

    @contextmanager
    def current(self) -> Iterator[None]:
        _cuda("cuCtxPushCurrent_v2", self.handle)
        try:
            yield
        finally:
            _cuda("cuCtxPopCurrent_v2", byref(c_void_p()))

    def order(self, earlier: set[int], later: set[int]) -> None:
        """Make the later streams wait, on the GPU, for the work that the earlier ones have now."""
        if not earlier or not later:
            return
        event = c_void_p()
        with self.current():
            _cuda("cuEventCreate", byref(event), _CU_EVENT_DISABLE_TIMING)
            try:
                for first in earlier:
                    _cuda("cuEventRecord", event, c_void_p(first))
                    for second in later:
                        _cuda("cuStreamWaitEvent", c_void_p(second), event, 0)
            finally:
                _cuda("cuEventDestroy_v2", event)


class _Owner:
    """Owns C objects, and frees them, last first, when it is closed or forgotten."""

    def __init__(self) -> None:
        self._owned: list[tuple[Callable[[Any], None], c_void_p]] = []
        self._finalizer = weakref.finalize(self, self._free, self._owned)

    @staticmethod
    def _free(owned: list[tuple[Callable[[Any], None], c_void_p]]) -> None:
        for free, pointer in reversed(owned):
            if pointer:
                free(byref(pointer))

    def _own(self, free: Callable[[Any], None], address: int | None = None) -> c_void_p:
        self._owned.append((free, c_void_p(address)))
        return self._owned[-1][1]

    def _require_open(self) -> None:
        if not self._finalizer.alive:
            raise ValueError(f"the {type(self).__name__} is closed")

    def close(self) -> None:
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Stream(Protocol):
    """What is needed of a torch.cuda.Stream. A CUstream as an int serves too."""

    @property
    def cuda_stream(self) -> int: ...


def _stream_handle(stream: Stream | int) -> int:
    return stream if isinstance(stream, int) else stream.cuda_stream


class Tensor(Protocol):
    """What is needed of a torch.Tensor."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def dtype(self) -> object: ...
    @property
    def device(self) -> object: ...
    def data_ptr(self) -> int: ...
    def element_size(self) -> int: ...
    def stride(self) -> tuple[int, ...]: ...


@dataclass(frozen=True)
class Memory:
    """GPU memory by address, in place of a tensor. Sizes are in bytes."""

    address: int
    size: int
    stride: int = 16
    """For boxes only: from one to the next. There are as many as fit."""


@dataclass(frozen=True)
class Plane:
    """A plane in GPU memory by address, in place of a tensor. Its size cannot be checked."""

    address: int
    pitch: int


@dataclass(frozen=True)
class Picture:
    """A source that is not a Frame. The fields are those of AVConvertCUDASource.

    A plane that is a tensor has the plane's rows as its first dimension, and no gaps within a row.
    """

    format: str
    width: int
    height: int
    planes: Sequence[Tensor | Plane]
    matrix: int = 0
    primaries: int = 0
    transfer: int = 0
    range: int = 0
    chroma_location: int = 0
    display_rotation: int = 0
    aspect: tuple[int, int] = (0, 0)


class Placement(NamedTuple):
    """The box of the source that an item shows, and where in its slot: left, top, right, bottom."""

    box: tuple[float, ...]
    picture: tuple[int, ...]


class Frame(_Owner):
    """A picture in GPU memory, from a Decoder, which it may outlive."""

    width: int
    """As stored, and so before any rotation."""
    height: int
    time: float | None
    """In seconds, if the file says."""

    def __init__(self, stream: int) -> None:
        super().__init__()
        self._stream = stream
        self._frame = self._own(_av().av_frame_free, _allocated(_av().av_frame_alloc()))


def _at(pointer: c_void_p) -> int:
    return _allocated(pointer.value)


class Decoder(_Owner):
    """Decodes a file's video with NVDEC, on a stream that must outlive it. Iterate for its Frames.

    A damaged packet raises Error, after which iteration can go on.
    """

    def __init__(self, path: str | os.PathLike[str], *, stream: Stream | int) -> None:
        super().__init__()
        self._path, self._stream = os.fspath(path), _stream_handle(stream)
        try:
            self._open_device()
            self._open_decoder(self._open_input())
        except BaseException:
            self.close()
            raise

    def _open_device(self) -> None:
        av, options = _av(), c_void_p()
        self._context = _Context()
        self._device = self._own(av.av_buffer_unref)
        _check(av.av_dict_set(byref(options), b"current_ctx", b"1", 0), "opening the GPU")
        result = av.av_hwdevice_ctx_create(
            byref(self._device), _AV_HWDEVICE_TYPE_CUDA, b"%d" % self._context.gpu, options, 0
        )
        av.av_dict_free(byref(options))
        _check(result, "opening the GPU")
        device = _AVHWDeviceContext.from_address(_AVBufferRef.from_address(_at(self._device)).data)
        _AVCUDADeviceContext.from_address(device.hwctx).stream = self._stream

    def _open_input(self) -> _AVStream:
        av, action = _av(), f"opening {self._path}"
        self._input = self._own(av.avformat_close_input)
        self._packet = self._own(av.av_packet_free, _allocated(av.av_packet_alloc()))
        _check(av.avformat_open_input(byref(self._input), _text(self._path), None, None), action)
        _check(av.avformat_find_stream_info(self._input, None), action)
        self._index = _check(
            av.av_find_best_stream(self._input, _AVMEDIA_TYPE_VIDEO, -1, -1, None, 0),
            f"finding video in {self._path}",
        )
        video: _AVStream = _AVFormatContext.from_address(_at(self._input)).streams[self._index][0]
        return video

    def _open_decoder(self, video: _AVStream) -> None:
        av, action = _av(), f"opening the decoder of {self._path}"
        name = av.avcodec_get_name(_AVCodecParameters.from_address(video.codecpar).codec_id)
        self._codec_name = name.decode()
        self._time_base = video.time_base.num, video.time_base.den
        # FFmpeg's own decoder has the codec's name. Those that it prefers, as libdav1d, lack NVDEC.
        if not (codec := av.avcodec_find_decoder_by_name(name)):
            raise self._unsupported()
        self._codec = self._own(
            av.avcodec_free_context, _allocated(av.avcodec_alloc_context3(codec))
        )
        _check(av.avcodec_parameters_to_context(self._codec, video.codecpar), action)
        _check(av.av_opt_set_q(self._codec, b"pkt_timebase", video.time_base, 0), action)
        # hw_device_ctx moves between releases and is no option, but comes just before one.
        offset = av.av_opt_find(self._codec, b"hwaccel_flags", None, 0, 0)[0].offset
        hw_device_ctx = c_void_p.from_address(_at(self._codec) + offset - ctypes.sizeof(c_void_p))
        hw_device_ctx.value = _allocated(av.av_buffer_ref(self._device))
        _check(av.avcodec_open2(self._codec, codec, None), action)

    def _unsupported(self) -> Error:
        return Error(
            -errno.ENOSYS,
            f"NVDEC cannot decode the {self._codec_name} video of {self._path} "
            "with this GPU, driver and build of FFmpeg",
        )

    def _check_decoding(self, result: int) -> None:
        if result == -errno.ENOSYS:
            raise self._unsupported()
        _check(result, f"decoding {self._path}")

    def _send_packet(self) -> None:
        av, result = _av(), _av().av_read_frame(self._input, self._packet)
        if result == _AVERROR_EOF:
            self._check_decoding(av.avcodec_send_packet(self._codec, None))
            return
        _check(result, f"reading {self._path}")
        packet = _AVPacket.from_address(_at(self._packet))
        # An empty packet would end the stream.
        if packet.stream_index == self._index and packet.size:
            result = av.avcodec_send_packet(self._codec, self._packet)
        av.av_packet_unref(self._packet)
        self._check_decoding(result)

    def _receive(self) -> Frame:
        self._require_open()
        frame = Frame(self._stream)
        while (result := _av().avcodec_receive_frame(self._codec, frame._frame)) == -errno.EAGAIN:
            self._send_packet()
        if result == _AVERROR_EOF:
            raise StopIteration
        self._check_decoding(result)
        fields, (num, den) = _AVFrame.from_address(_at(frame._frame)), self._time_base
        frame.width, frame.height = fields.width, fields.height
        frame.time = None if fields.pts == _AV_NOPTS_VALUE else fields.pts * num / den
        return frame

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Frame:
        frame = self._receive()
        # Where NVDEC fails, FFmpeg goes on in software.
        if _AVFrame.from_address(_at(frame._frame)).format != _av().av_get_pix_fmt(b"cuda"):
            raise self._unsupported()
        return frame


def _is_tensor(value: object) -> TypeGuard[Tensor]:
    return hasattr(value, "data_ptr")


def _dense_bytes(tensor: Tensor, name: str, first: int = 0) -> int:
    """Return the size of the dimensions from the first on, which must have no gaps."""
    count, shape = 1, tuple(tensor.shape)
    for size, stride in zip(shape[first:][::-1], tensor.stride()[first:][::-1], strict=True):
        if size > 1 and stride != count and 0 not in shape:
            raise ValueError(f"{'each row of ' if first else ''}{name} must be contiguous")
        count *= size
    return count * tensor.element_size()


def _require_type(tensor: Tensor, name: str, dtype: str, item: tuple[int, ...]) -> None:
    if str(tensor.dtype).rpartition(".")[2] != dtype:
        raise TypeError(f"{name} must be {dtype}, not {tensor.dtype}")
    if not tensor.shape or tuple(tensor.shape[1:]) != item:
        shape = ", ".join(map(str, ("N", *item)))
        raise ValueError(f"{name} must have the shape ({shape}), not {tuple(tensor.shape)}")


def _int32(name: str, *values: int) -> tuple[int, ...]:
    """Return the values, which ctypes would wrap in silence."""
    if not all(-(2**31) <= value < 2**31 for value in values):
        raise ValueError(f"{name} has a number that does not fit 32 bits")
    return values


@functools.lru_cache(maxsize=256)
def _plane_sizes(format: str, width: int, height: int) -> list[tuple[int, int]]:
    """Return the rows of each plane, and the bytes in a row."""
    av, row_bytes, rows = _av(), (c_int * 4)(), (ctypes.c_size_t * 4)()
    if (number := av.av_get_pix_fmt(_text(format))) < 0:
        raise ValueError(f"{format!r} is not the name of a pixel format")
    if width <= 0 or height <= 0 or av.av_image_fill_linesizes(row_bytes, number, width) < 0:
        raise ValueError(f"there is no {format} picture of {width}x{height}")
    av.av_image_fill_plane_sizes(rows, number, height, (ctypes.c_ssize_t * 4)(1, 1, 1, 1))
    return [(count, size) for count, size in zip(rows, row_bytes, strict=True) if size]


class Converter(_Owner):
    """An AVConvertCUDA, made from the options of av_convert_cuda_alloc().

    Freeing it waits for the GPU. Keep it for as long as any CUDA graph that has captured it.
    """

    shape: tuple[int, int, int]
    """Of one item: (C, H, W) or (H, W, C)."""
    layout: str
    """nchw or nhwc."""
    dtype: str
    """uint8, float16, bfloat16 or float32, which are PyTorch's names too."""
    slot_bytes: int

    def __init__(self, options: str) -> None:
        super().__init__()
        av = _av()
        self._context = context = _Context()

        def free(pointer: object) -> None:
            try:
                with context.current():
                    _cuda("cuCtxSynchronize")
            finally:
                av.av_convert_cuda_free(pointer)

        self._handle = self._own(free)
        _check(
            av.av_convert_cuda_alloc(byref(self._handle), None, _text(options)),
            f"making a converter for {options!r}",
        )
        width, height, channels, layout, element, self.slot_bytes = (
            av.av_convert_cuda_query(self._handle, number) for number in range(6)
        )
        self.layout, self.dtype = _LAYOUTS[layout], _ELEMENTS[element]
        planar = self.layout == "nchw"
        self.shape = (channels, height, width) if planar else (height, width, channels)

    def convert(
        self,
        sources: Frame | Picture | Sequence[Frame | Picture],
        output: Tensor | Memory,
        *,
        stream: Stream | int,
        boxes: Tensor | Memory | Sequence[Sequence[float]] | None = None,
        indices: Tensor | Memory | Sequence[int] | None = None,
        placements: bool = False,
        device_placements: Tensor | Memory | None = None,
    ) -> list[Placement]:
        """Queue a batch on the stream, as av_convert_cuda_batch() does. This does not wait.

        There is an item for each box, else for each index, else for each source. Frames that were
        decoded on other streams are ordered with this one, and may be freed at once. Tensors are
        used on this stream, like the arguments of any other kernel.

        Args:
            output: contiguous, with this converter's dtype and the shape (N or more, *shape).
            boxes: float32 (N, 4), on the GPU or the host: left, top, right and bottom. Rows may
                have gaps, as detections[:, :4] does.
            indices: int32 (N), each item's source, or -1 for padding. They may be on the GPU if
                the boxes are.
            placements: return each item's Placement. The boxes must not be on the GPU.
            device_placements: int32 (N or more, 8), for the same on the GPU. The first four of a
                row are the bits of floats.
        """
        self._require_open()
        handle = _stream_handle(stream)
        if isinstance(sources, Frame | Picture):
            sources = [sources]
        described = (_AVConvertCUDASource * len(sources))(*map(self._describe, sources))
        batch = _AVConvertCUDABatch(
            struct_size=ctypes.sizeof(_AVConvertCUDABatch),
            sources=ctypes.addressof(described),
            nb_sources=len(sources),
        )

        kept: list[object] = []  # what the batch points to
        counts = set()
        if boxes is not None:
            counts.add(self._set_boxes(batch, boxes, kept))
        if indices is not None:
            counts.add(self._set_indices(batch, indices, kept))
        if len(counts) > 1:
            raise ValueError("there must be as many indices as boxes")
        (count,) = _int32("the batch", *(counts or [len(sources)]))
        batch.nb_items = count

        memory = self._memory(output, "output", self.dtype, self.shape, count * self.slot_bytes)
        batch.output, batch.output_size = memory.address, memory.size
        if device_placements is not None:
            size = count * ctypes.sizeof(_AVConvertCUDAPlacement)
            memory = self._memory(device_placements, "device_placements", "int32", (8,), size)
            batch.device_placements = memory.address
        placed = (_AVConvertCUDAPlacement * (count if placements else 0))()
        if placements:
            batch.placements = ctypes.addressof(placed)

        others = {source._stream for source in sources if isinstance(source, Frame)} - {handle}
        self._context.order(others, {handle})
        result = _av().av_convert_cuda_batch(self._handle, byref(batch), handle)
        self._context.order({handle}, others)
        _check(result, "converting a batch")
        return [Placement(tuple(item.box), tuple(item.picture)) for item in placed]

    def _address(self, tensor: Tensor, name: str) -> int:
        if str(tensor.device) != f"cuda:{self._context.gpu}":
            raise ValueError(f"{name} must be on cuda:{self._context.gpu}, not {tensor.device}")
        return tensor.data_ptr()

    def _memory(
        self, value: Tensor | Memory, name: str, dtype: str, item: tuple[int, ...], needed: int = 0
    ) -> Memory:
        if not isinstance(value, Memory):
            if not _is_tensor(value):
                raise TypeError(f"{name} must be a tensor or Memory, not {type(value).__name__}")
            _require_type(value, name, dtype, item)
            value = Memory(self._address(value, name), _dense_bytes(value, name))
        if value.size < needed:
            raise ValueError(f"{name} has {value.size} bytes, and the batch needs {needed}")
        # To the library, 0 would mean that there is none.
        if value.size and not value.address:
            raise ValueError(f"{name} has the address 0")
        return value

    def _set_boxes(self, batch: _AVConvertCUDABatch, boxes: Any, kept: list[object]) -> int:
        if isinstance(boxes, Memory):
            batch.device_boxes = self._memory(boxes, "boxes", "float32", (4,)).address
            stride = boxes.stride
            count = max((boxes.size - 16) // max(stride, 1) + 1, 0)
        elif _is_tensor(boxes):
            _require_type(boxes, "boxes", "float32", (4,))
            _dense_bytes(boxes, "boxes", 1)
            count = boxes.shape[0]
            stride = boxes.stride()[0] * 4 if count > 1 else 16
            if str(boxes.device) == "cpu":
                batch.boxes = boxes.data_ptr()
            else:
                batch.device_boxes = self._address(boxes, "boxes")
        else:
            if any(not hasattr(box, "__len__") or len(box) != 4 for box in boxes):
                raise ValueError("each box must be four numbers")
            kept.append(values := array.array("f", [edge for box in boxes for edge in box]))
            batch.boxes, count, stride = values.buffer_info()[0], len(boxes), 16
        # To the library, a stride of 0 would mean 16, and so memory that is not there.
        if stride < 16:
            raise ValueError("boxes must not overlap in memory: use repeat(), not expand()")
        batch.box_stride = stride
        return count

    def _set_indices(self, batch: _AVConvertCUDABatch, indices: Any, kept: list[object]) -> int:
        if _is_tensor(indices) and str(indices.device) == "cpu":
            _require_type(indices, "indices", "int32", ())
            batch.source_indices = indices.data_ptr()
            return _dense_bytes(indices, "indices") // 4
        if _is_tensor(indices) or isinstance(indices, Memory):
            memory = self._memory(indices, "indices", "int32", ())
            batch.device_source_indices = memory.address
            return memory.size // 4
        kept.append(values := array.array("i", _int32("indices", *indices)))
        batch.source_indices = values.buffer_info()[0]
        return len(values)

    def _describe(self, source: Frame | Picture) -> _AVConvertCUDASource:
        size = ctypes.sizeof(_AVConvertCUDASource)
        if isinstance(source, Frame):
            source._require_open()
            return _AVConvertCUDASource(size, source._frame)
        if not isinstance(source, Picture):
            raise TypeError(f"a source must be a Frame or a Picture, not {type(source).__name__}")

        numbers = _int32(
            "a picture",
            *(source.width, source.height, source.matrix, source.primaries, source.transfer),
            *(source.range, source.chroma_location, source.display_rotation, *source.aspect),
        )
        sizes = _plane_sizes(source.format, source.width, source.height)
        if len(source.planes) != len(sizes):
            raise ValueError(f"{source.format} has {len(sizes)} planes, not {len(source.planes)}")
        planes = [self._plane(*pair) for pair in zip(source.planes, sizes, strict=True)]
        data = tuple(plane.address for plane in planes)
        pitch = _int32("a pitch", *(plane.pitch for plane in planes))
        return _AVConvertCUDASource(size, None, _text(source.format), data, pitch, *numbers)

    def _plane(self, plane: Tensor | Plane, size: tuple[int, int]) -> Plane:
        if isinstance(plane, Plane):
            return plane
        if not _is_tensor(plane) or not plane.shape:
            raise TypeError("a plane must be a Plane, or a tensor of rows")
        found = plane.shape[0], _dense_bytes(plane, "a plane", 1)
        if found != size:
            raise ValueError(
                f"a plane must have {size[0]} rows of {size[1]} bytes, not {found[0]} of {found[1]}"
            )
        pitch = plane.stride()[0] * plane.element_size() if size[0] > 1 else size[1]
        return Plane(self._address(plane, "a plane"), pitch)
