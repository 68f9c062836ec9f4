"""The binding and batch.py on a GPU, beside PyTorch's anti-aliased interpolate().

test-python.sh runs each test_NAME with a clip: progressive 8-bit 4:2:0 in a codec that decodes
exactly, so that FFmpeg's software decoder gives the samples that NVDEC does. Values are of 0..1,
and references are in double precision.

Near a crop's edge we repeat the outermost samples, where PyTorch drops their weights and scales the
rest. So only the interior is judged, and the edge is printed.
"""

import itertools
import json
import math
import subprocess
import sys

import torch
from torch.nn import functional

import batch
from binding_support import expect_equal, run_program
from convert_cuda import Converter, Decoder, Picture

FRAMES = 8
SIDE = 224
FLOATS = f"s={SIDE}x{SIDE}:interp_algo=bilinear:clamp=0"

# The stated accuracy of float output, for values up to 2.
EXACT = 4e-6
# The example's values are below 4, where half a step of a half float is 2^-10, before its std.
HALF = 2**-10 * 0.229
MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Clip:
    """The first frames, decoded in software: luma from 0 to 1, and chroma from -0.5 to 0.5."""

    def __init__(self, path):
        probed = run_program(
            "ffprobe", "-of", "json", "-select_streams", "v:0", "-show_streams", path
        )
        (tags,) = json.loads(probed)["streams"]
        assert tags["pix_fmt"] in ("yuv420p", "yuvj420p"), "the clip must be 8-bit 4:2:0"
        assert tags.get("field_order", "unknown") in ("progressive", "unknown"), "it is interlaced"
        self.width, self.height = w, h = tags["width"], tags["height"]
        assert w % 2 == 0 and h % 2 == 0, "the clip's size must be even"

        data = run_program(
            "ffmpeg",
            *("-nostdin", "-noautorotate", "-apply_cropping", "codec", "-i", path, "-map", "0:v:0"),
            *("-fps_mode", "passthrough", "-frames:v", str(FRAMES), "-f", "rawvideo", "pipe:"),
        )
        codes = torch.frombuffer(bytearray(data), dtype=torch.uint8).view(-1, w * h * 3 // 2)
        codes = codes.to("cuda").double()
        black, white, swing = (0, 255, 255) if tags.get("color_range") == "pc" else (16, 235, 224)
        self.luma = (codes[:, : w * h].reshape(-1, 1, h, w) - black) / (white - black)
        self.chroma = (codes[:, w * h :].reshape(-1, 2, h // 2, w // 2) - 128) / swing

        weights = {"bt709": (0.2126, 0.0722), "bt2020nc": (0.2627, 0.0593)}
        kr, kb = weights.get(tags.get("color_space"), (0.299, 0.114))
        kg, red, blue = 1 - kr - kb, 2 * (1 - kr), 2 * (1 - kb)
        rows = [[0, red], [-blue * kb / kg, -red * kr / kg], [blue, 0]]
        self.matrix = torch.tensor(rows, dtype=torch.float64, device="cuda")
        # Where the first chroma sample lies, in pixels across and down.
        sites = {"left": (0.5, 1), "center": (1, 1), "topleft": (0.5, 0.5)}
        self.site = sites.get(tags.get("chroma_location"), sites["left"])

    def rgb(self, luma, chroma):
        return luma + mix(self.matrix, chroma)

    def full_chroma(self, number):
        """Chroma at every pixel, bilinear from its sites, as a careful user of PyTorch makes it."""
        chroma = self.chroma[number]
        for dim, site in (2, self.site[0]), (1, self.site[1]):
            size = chroma.shape[dim]
            pixels = torch.arange(2 * size, dtype=torch.float64, device="cuda") + 0.5
            position = ((pixels - site) / 2).clamp(0, size - 1)
            share = position.frac() if dim == 2 else position.frac()[:, None]
            low, high = position.floor().long(), position.ceil().long()
            chroma = chroma.index_select(dim, low).lerp(chroma.index_select(dim, high), share)
        return chroma

    def resized_chroma(self, number, box):
        """The triangle of interpolate(), which itself cannot be told where chroma's sites are."""
        steps = torch.arange(max(self.width, self.height, SIDE), device="cuda").double()
        matrices = []
        for axis, size in enumerate((self.width, self.height)):
            ratio = (box[axis + 2] - box[axis]) / SIDE
            centres = box[axis] + (steps[:SIDE, None] + 0.5) * ratio
            distances = centres - (2 * steps[: size // 2] + self.site[axis])
            weights = (1 - distances.abs() / max(ratio, 2)).clamp(min=0)
            matrices.append(weights / weights.sum(1, keepdim=True))
        return matrices[1] @ self.chroma[number] @ matrices[0].T

    def boxes(self, step=1):
        """Whole pixels, in multiples of step: enlarged, reduced, and at each edge of the frame."""
        shares = [(0, 0, 1, 1), (0.1, 0.2, 0.5, 0.9), (0.6, 0.5, 0.75, 0.7), (0.31, 0, 1, 0.43)]
        sides = self.width, self.height, self.width, self.height
        return [
            [round(share * side / step) * step for share, side in zip(box, sides, strict=True)]
            for box in shares
        ]


def mix(matrix, planes):
    return (matrix[:, :, None, None] * planes[None]).sum(1)


def crop(planes, box):
    left, top, right, bottom = box
    return planes[:, top:bottom, left:right]


def resized(planes, box):
    source = crop(planes, box)[None].contiguous()
    return functional.interpolate(source, (SIDE, SIDE), mode="bilinear", antialias=True)[0]


def reach(box):
    """For each axis, down and then across: pixels for each output, and how far weights can lie."""
    ratios = (box[3] - box[1]) / SIDE, (box[2] - box[0]) / SIDE
    # The triangle, then 2 pixels to a chroma sample, and 1 for its place in its cell.
    return [(ratio, math.ceil(max(ratio, 1)) + 3) for ratio in ratios]


def interior(planes, box):
    down, across = (math.ceil(pixels / ratio) for ratio, pixels in reach(box))
    assert 2 * max(down, across) < SIDE, "the clip is too small"
    return planes[:, down:-down, across:-across]


def judge(title, comparisons):
    """Each comparison is ours, PyTorch's, the box, and the bound: a number, or one a sample."""
    inside, edge, shares = [], 0.0, []
    for ours, theirs, box, bound in comparisons:
        difference = (ours.double() - theirs).abs()
        inside.append(interior(difference, box).flatten())
        shares.append(interior(difference / bound, box).max())
        edge = max(edge, difference.max().item())
    inside, share = torch.cat(inside), torch.stack(shares).max().item()
    print(
        f"{title}: {len(shares)} crops differ inside by at most {inside.max().item():.2e}, "
        f"{share:.2f} of the bound, and by {inside.mean().item():.2e} on average "
        f"({-10 * inside.square().mean().log10().item():.1f} dB); with the edges by {edge:.2e}"
    )
    assert share <= 1, title


def on_gpu(boxes):
    return torch.tensor(boxes, dtype=torch.float32, device="cuda")


def empty_batch(converter, count):
    shape = count, *converter.shape
    return torch.full(shape, math.nan, dtype=getattr(torch, converter.dtype), device="cuda")


def stall():
    """Hold up the current stream for some milliseconds, so that work on any other overtakes it."""
    torch.cuda._sleep(20_000_000)


def decoded_batches(path, options, boxes):
    stream = torch.cuda.current_stream()
    with Converter(options) as converter, Decoder(path, stream=stream) as decoder:
        for frame in itertools.islice(decoder, FRAMES):
            output = empty_batch(converter, len(boxes))
            converter.convert(frame, output, boxes=on_gpu(boxes), stream=stream)
            yield output


def test_luma(path):
    clip = Clip(path)
    boxes = clip.boxes()
    outputs = decoded_batches(path, f"grayf32le:{FLOATS}", boxes)
    judge(
        "luma",
        (
            (ours, resized(luma, box), box, EXACT)
            for output, luma in zip(outputs, clip.luma, strict=True)
            for ours, box in zip(output, boxes, strict=True)
        ),
    )


def test_centred_chroma(path):
    """With centred chroma and even boxes, interpolate() can resample each plane as we do."""
    clip = Clip(path)
    boxes = clip.boxes(step=2)
    outputs = decoded_batches(path, f"{FLOATS}:in_chroma_loc=center", boxes)
    judge(
        "RGB from planes that are resized alone",
        (
            (ours, clip.rgb(resized(luma, box), resized(chroma, [n // 2 for n in box])), box, EXACT)
            for output, luma, chroma in zip(outputs, clip.luma, clip.chroma, strict=True)
            for ours, box in zip(output, boxes, strict=True)
        ),
    )


def noise():
    generator = torch.Generator().manual_seed(1)
    pixels = torch.randint(256, (270, 480, 3), dtype=torch.uint8, generator=generator).to("cuda")
    boxes = [[0, 0, 480, 270], [17, 31, 58, 80], [101, 3, 402, 227]]
    return Picture("rgb24", 480, 270, [pixels]), pixels.permute(2, 0, 1).double() / 255, boxes


def judge_noise(title, output, planes, boxes):
    pairs = zip(output, boxes, strict=True)
    judge(title, ((ours, resized(planes, box), box, EXACT) for ours, box in pairs))


def test_rgb_source(_path):
    source, planes, boxes = noise()
    with Converter(FLOATS) as converter:
        output = empty_batch(converter, len(boxes))
        converter.convert(source, output, boxes=boxes, stream=torch.cuda.current_stream())
        judge_noise("RGB noise", output, planes, boxes)


def test_graph_reads_new_boxes(_path):
    source, planes, boxes = noise()
    with Converter(FLOATS) as converter:
        output, captured = empty_batch(converter, len(boxes)), on_gpu(boxes[::-1])
        converter.convert(source, output, boxes=captured, stream=torch.cuda.current_stream())
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            converter.convert(source, output, boxes=captured, stream=torch.cuda.current_stream())
        captured.copy_(on_gpu(boxes))
        graph.replay()
        judge_noise("RGB noise, in a graph", output, planes, boxes)
        del graph


def chroma_bound(clip, number, box):
    """How far RGB can differ because we resample chroma once, and PyTorch's user twice.

    Both results are means of the chroma samples within reach, with weights that are never negative.
    So they differ by at most the range of those samples, times the share of the weight that the two
    place differently. That is greatest, 3/8 along an axis, where a reduction by 2 lands on a
    centred sample: we take it alone, and they give it 5/8. Where chroma is flat, the bound is 0.
    """
    cells = clip.chroma[number].repeat_interleave(2, 1).repeat_interleave(2, 2)
    high, low = crop(cells, box), -crop(cells, box)
    for dim, (ratio, pixels) in enumerate(reach(box), 1):
        padding = (pixels, 0) if dim == 1 else (0, pixels)
        window = [2 * side + 1 for side in padding]
        centres = ((torch.arange(SIDE, device="cuda") + 0.5) * ratio).long()
        high, low = (
            functional.max_pool2d(planes, window, 1, padding).index_select(dim, centres)
            for planes in (high, low)
        )
    return mix(clip.matrix.abs(), high + low) * (1 - (5 / 8) ** 2)


def judge_example(title, path):
    clip, detections = Clip(path), []

    def slow_detector(frame):
        found = batch.detect(frame)
        late = torch.zeros_like(found)
        stall()
        detections.append(late.copy_(found))
        return late

    # Boxes come late and each batch is copied at once, so work on any other stream goes wrong.
    outputs = [out.clone() for out in itertools.islice(batch.batches(path, slow_detector), FRAMES)]
    expect_equal(len(outputs), len(clip.luma))
    mean, std = (torch.tensor(values, device="cuda")[:, None, None] for values in (MEAN, STD))

    def comparisons(reference):
        for number, output in enumerate(outputs):
            boxes = detections[number][:, :4].long().tolist()
            for ours, box in zip(output, boxes, strict=True):
                theirs, bound = reference(number, box)
                # We clamp after resizing, which brings no two values further apart.
                yield ours.double() * std + mean, theirs.clamp(0, 1), box, bound + HALF + EXACT

    def resized_rgb(number, box):
        rgb = clip.rgb(clip.luma[number], clip.full_chroma(number))
        return resized(rgb, box), chroma_bound(clip, number, box)

    # That bound lets chroma be half a pixel out of place, and this does not.
    def resized_planes(number, box):
        return clip.rgb(resized(clip.luma[number], box), clip.resized_chroma(number, box)), 0

    judge(f"{title}, beside resized RGB", comparisons(resized_rgb))
    judge(f"{title}, with chroma resampled once", comparisons(resized_planes))


def test_script_on_default_stream(path):
    judge_example("batch.py", path)


def test_script_on_side_stream(path):
    with torch.cuda.stream(torch.cuda.Stream()):
        judge_example("batch.py, on another stream", path)


def test_script_as_a_program(path):
    output = subprocess.run(
        [sys.executable, batch.__file__, path], check=True, stdout=subprocess.PIPE
    ).stdout
    counted = ("-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "json", path)
    (stream,) = json.loads(run_program("ffprobe", "-select_streams", "v:0", *counted))["streams"]
    expect_equal(output.count(b"(3, 3, 224, 224) on cuda:0"), int(stream["nb_read_frames"]))


def test_decoder_on_its_own_stream(path):
    """Frames are dropped while their batches are held up, and the decoder reuses their memory."""
    clip = Clip(path)
    boxes = clip.boxes()
    expected = list(decoded_batches(path, FLOATS, boxes))
    stream, outputs = torch.cuda.Stream(), []
    with (
        torch.cuda.stream(stream),
        Converter(FLOATS) as converter,
        Decoder(path, stream=torch.cuda.Stream()) as decoder,
    ):
        for frame in itertools.islice(decoder, FRAMES):
            outputs.append(empty_batch(converter, len(boxes)))
            device_boxes = on_gpu(boxes)
            stall()
            converter.convert(frame, outputs[-1], boxes=device_boxes, stream=stream)
            frame.close()
    assert torch.equal(torch.stack(outputs), torch.stack(expected))
