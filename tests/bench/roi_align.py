#!/usr/bin/env python3
"""Time torchvision's roi_align on the boxes of the benchmark's batches, by the same method.

    bench --out DIR batches
    roi_align.py DIR/boxes.txt

The frame is already planar float RGB, and the result is not normalised.
"""

import argparse
import itertools
import statistics
import time
from pathlib import Path

import torch
import torchvision  # type: ignore[import-not-found, import-untyped, unused-ignore]

WIDTH, HEIGHT, SIDE = 1920, 1080, 224
ROTATED_BYTES = 2 << 30
RUNS, LAUNCHES = 7, 60
# The stream is held for this long while a run is queued, so that its launches go back to back.
DELAY_CYCLES = 40_000_000


def read_boxes(path: Path) -> list[list[float]]:
    """Return roi_align's rows: the index of the frame, then left, top, right and bottom."""
    return [[0.0, *map(float, line.split())] for line in path.read_text().splitlines()]


def time_calls(boxes: list[list[float]], dtype: torch.dtype, sampling_ratio: int) -> str:
    """Return a table's cells for the median GPU time and host time of a call."""
    rois = torch.tensor(boxes, dtype=dtype, device="cuda")
    call_bytes = 3 * (WIDTH * HEIGHT + len(boxes) * SIDE * SIDE) * rois.element_size()
    frames = [
        torch.rand(1, 3, HEIGHT, WIDTH, dtype=dtype, device="cuda")
        for _ in range(ROTATED_BYTES // call_bytes)
    ]
    # Outputs are held until their turn comes again, so that they rotate too.
    outputs: dict[int, torch.Tensor] = {}
    turns = itertools.cycle(range(len(frames)))

    def call(count: int) -> None:
        for turn in itertools.islice(turns, count):
            outputs[turn] = torchvision.ops.roi_align(
                frames[turn], rois, SIDE, sampling_ratio=sampling_ratio, aligned=True
            )

    call(2 * len(frames))
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    on_gpu: list[float] = []
    on_host: list[float] = []
    host_bound = 0
    for _ in range(RUNS):
        torch.cuda._sleep(DELAY_CYCLES)
        start.record()
        began = time.perf_counter()
        call(LAUNCHES)
        on_host.append((time.perf_counter() - began) * 1e6 / LAUNCHES)
        stop.record()
        host_bound += start.query()
        stop.synchronize()
        on_gpu.append(start.elapsed_time(stop) * 1e3 / LAUNCHES)
    note = " (host-bound)" if host_bound > RUNS // 2 else ""
    return f"{statistics.median(on_gpu):.1f}{note} | {statistics.median(on_host):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("boxes", type=Path, help="the boxes.txt that the benchmark wrote")
    boxes = read_boxes(parser.parse_args().boxes)

    print(f"# roi_align on {torch.cuda.get_device_name()}\n")
    print(
        f"torchvision {torchvision.__version__}. {len(boxes)} boxes of a {WIDTH}x{HEIGHT} frame "
        f"to {SIDE}x{SIDE}. Median of {RUNS} runs of {LAUNCHES} calls.\n"
    )
    print("| frame and output | samples for each pixel | GPU, µs | host, µs |\n|---|---|--:|--:|")
    for name, dtype in ("float32", torch.float32), ("float16", torch.float16):
        for samples, ratio in ("as many as the box needs", -1), ("one", 1):
            print(f"| {name} | {samples} | {time_calls(boxes, dtype, ratio)} |", flush=True)


if __name__ == "__main__":
    main()
