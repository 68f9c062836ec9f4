#!/usr/bin/env python3
"""Decodes a video with NVDEC, and makes a PyTorch tensor of each frame's boxes, all on the GPU.

PYTHONPATH=PREFIX/lib/python python3 batch.py clip.mp4
"""

import sys
from collections.abc import Callable, Iterator

import torch

import convert_cuda

CONVERSION = (
    "gbrpf32le:224:224:element=float16:interp_algo=bilinear"
    ":mean=0.485|0.456|0.406:std=0.229|0.224|0.225"
)


def detect(frame: convert_cuda.Frame) -> torch.Tensor:
    """In place of a detector: rows of left, top, right, bottom, score and class, on the GPU."""
    rows = [[0, 0, 1, 1, 0.9, 0], [0.1, 0.2, 0.5, 0.9, 0.8, 1], [0.6, 0.5, 0.75, 0.7, 0.7, 2]]
    detections = torch.tensor(rows, device="cuda")
    detections[:, 0:4:2] *= frame.width
    detections[:, 1:4:2] *= frame.height
    detections[:, :4].round_()
    return detections


def batches(
    path: str, detector: Callable[[convert_cuda.Frame], torch.Tensor] = detect
) -> Iterator[torch.Tensor]:
    """Yield a classifier's input for each frame. No box and no pixel comes to the host."""
    # This starts PyTorch if need be, and makes its CUDA context current on this thread.
    torch.cuda.synchronize()
    stream = torch.cuda.current_stream()

    with (
        convert_cuda.Converter(CONVERSION) as converter,
        convert_cuda.Decoder(path, stream=stream) as decoder,
    ):
        for frame in decoder:
            boxes = detector(frame)[:, :4]
            batch = torch.empty(len(boxes), *converter.shape, dtype=torch.float16, device="cuda")
            converter.convert(frame, batch, boxes=boxes, stream=stream)
            yield batch


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} VIDEO")
    for number, batch in enumerate(batches(sys.argv[1])):
        print(f"frame {number}: {tuple(batch.shape)} on {batch.device}, mean {batch.mean():.3f}")
