"""What the binding's tests need in place of PyTorch and NVDEC, made with the driver alone."""

import ctypes
import math
import os
import re
import struct
import subprocess
from contextlib import contextmanager
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass, replace

import convert_cuda

# bfloat16 is read as its bits.
CODES = {"uint8": "B", "float16": "e", "bfloat16": "H", "float32": "f", "int32": "i", "int64": "q"}

cuda = convert_cuda._cuda
allocations = []
streams = []


@contextmanager
def cuda_context():
    """The stand-in fails the process if anything of the binding's is left after this."""
    driver, context = convert_cuda._driver(), c_void_p()
    if os.environ["CUDA_DRIVER"] == "standin" and not hasattr(driver, "cuCtxSynchronize"):
        driver.cuCtxSynchronize = lambda: driver.cuStreamSynchronize(None)
    cuda("cuInit", 0)
    cuda("cuCtxCreate_v2", byref(context), 0, 0)
    yield
    for address in allocations:
        cuda("cuMemFree_v2", address)
    for stream in streams:
        cuda("cuStreamDestroy_v2", stream)
    cuda("cuCtxDestroy_v2", context)


def new_stream():
    """It is ordered with the default stream, on which tensors are read and written."""
    streams.append(c_void_p())
    cuda("cuStreamCreate", byref(streams[-1]), 0)
    return streams[-1].value


@dataclass
class Tensor:
    address: int
    shape: tuple
    strides: tuple
    dtype: str
    device: str
    memory: object = None

    def data_ptr(self):
        return self.address

    def stride(self):
        return self.strides

    def element_size(self):
        return struct.calcsize(CODES[self.dtype])

    def first_columns(self, count):
        return replace(self, shape=(self.shape[0], count))

    def read(self):
        layout = f"{math.prod(self.shape)}{CODES[self.dtype]}"
        data = ctypes.create_string_buffer(struct.calcsize(layout))
        cuda("cuMemcpyDtoH_v2", data, c_uint64(self.address), c_size_t(len(data)))
        return list(struct.unpack(layout, data))


def tensor(dtype, shape, values=None, device="cuda:0"):
    """Without values it is filled with 77, which no test expects to be written."""
    count = math.prod(shape)
    data = struct.pack(f"{count}{CODES[dtype]}", *(values or [77] * count))
    strides = tuple(math.prod(shape[index + 1 :]) for index in range(len(shape)))
    if device == "cpu":
        memory = ctypes.create_string_buffer(data)
        return Tensor(ctypes.addressof(memory), shape, strides, dtype, device, memory)
    address = c_uint64()
    if data:
        cuda("cuMemAlloc_v2", byref(address), c_size_t(len(data)))
        allocations.append(address)
        cuda("cuMemcpyHtoD_v2", address, data, c_size_t(len(data)))
    return Tensor(address.value, shape, strides, dtype, device)


class AVHWFramesContext(ctypes.Structure):
    _fields_ = (
        ("pointers", c_void_p * 7),
        ("initial_pool_size", c_int),
        ("format", c_int),
        ("sw_format", c_int),
        ("width", c_int),
        ("height", c_int),
    )


class UploadingDecoder(convert_cuda.Decoder):
    """Gives Frames where there is no NVDEC, by uploading what FFmpeg has decoded in software."""

    def __next__(self):
        av = ctypes.CDLL(os.path.join(os.path.dirname(convert_cuda.__file__), "../libavutil.so"))
        av.av_hwframe_ctx_alloc.restype = c_void_p
        decoded, frame = self._receive(), convert_cuda.Frame(self._stream)
        pool = c_void_p(av.av_hwframe_ctx_alloc(self._device))
        fields = AVHWFramesContext.from_address(
            convert_cuda._AVBufferRef.from_address(pool.value).data
        )
        fields.format = av.av_get_pix_fmt(b"cuda")
        fields.sw_format = convert_cuda._AVFrame.from_address(decoded._frame.value).format
        fields.width, fields.height = decoded.width, decoded.height
        assert av.av_hwframe_ctx_init(pool) == 0
        assert av.av_hwframe_get_buffer(pool, frame._frame, 0) == 0
        assert av.av_hwframe_transfer_data(frame._frame, decoded._frame, 0) == 0
        assert av.av_frame_copy_props(frame._frame, decoded._frame) == 0
        av.av_buffer_unref(byref(pool))
        frame.width, frame.height, frame.time = decoded.width, decoded.height, decoded.time
        return frame


def run_program(name, *arguments):
    command = [f"{os.environ['TEST_BIN']}/{name}", "-v", "error", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def expect_equal(actual, expected):
    assert actual == expected, f"got {actual}, expected {expected}"


@contextmanager
def raises(kind, pattern):
    try:
        yield
    except kind as error:
        assert re.search(pattern, str(error)), f"no {pattern!r} in: {error}"
    else:
        raise AssertionError(f"no {kind.__name__} with {pattern!r}")
