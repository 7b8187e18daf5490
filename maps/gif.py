"""An animated GIF, written a frame at a time. `Image.save` would hold every frame in memory."""

from collections.abc import Iterable, Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255
"""The transparent colour, through which the frame before shows."""
_KEEP_FRAME = 1
_TRAILER = b";"


def gif_file(frames: Iterable[tuple[Image.Image, int]], samples: Sequence[Image.Image]) -> bytes:
    """Frames come with their milliseconds. All share the colours of `samples`, so none flickers."""
    return b"".join(_blocks(frames, _palette(samples)))


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    width, height = samples[0].width // 2, samples[0].height // 2
    strip = Image.new("RGB", (width, height * len(samples)))
    for i, sample in enumerate(samples):
        strip.paste(sample.resize((width, height), Image.Resampling.NEAREST), (0, i * height))
    colours = strip.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours[: 3 * _UNCHANGED])
    return palette


def _blocks(frames: Iterable[tuple[Image.Image, int]], palette: Image.Image) -> Iterator[bytes]:
    before = None
    for picture, milliseconds in frames:
        frame = picture.quantize(palette=palette, dither=Image.Dither.NONE)
        indexes = Image.frombytes("L", frame.size, frame.tobytes())
        if before is None:
            colours = palette.getpalette() or []
            frame.putpalette(colours + [0] * (3 * 256 - len(colours)))
            yield from GifImagePlugin.getheader(frame, info={"loop": 0})[0]
        else:
            same = ImageChops.difference(indexes, before).point([255] + [0] * 255)
            frame.paste(_UNCHANGED, mask=same)
        yield from GifImagePlugin.getdata(
            frame, duration=milliseconds, transparency=_UNCHANGED, disposal=_KEEP_FRAME
        )
        before = indexes
    yield _TRAILER
