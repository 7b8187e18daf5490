import io

from PIL import Image, ImageSequence

from maps.gif import gif_file


def test_frames_read_back_exactly_with_their_times():
    frames = [Image.new("RGB", (40, 30), "white") for _ in range(4)]
    frames[0].paste("black", (0, 0, 10, 10))
    frames[1].paste("black", (10, 0, 20, 10))
    frames[3].paste("red", (20, 10, 40, 30))
    times = [100, 200, 300, 2000]
    gif = Image.open(io.BytesIO(gif_file(zip(frames, times, strict=True), [frames[0], frames[3]])))
    assert gif.info["loop"] == 0
    read = [(f.convert("RGB").tobytes(), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert read == [(frame.tobytes(), time) for frame, time in zip(frames, times, strict=True)]


def test_no_colour_of_a_rich_picture_is_taken_for_the_transparent_one():
    ramp = Image.linear_gradient("L")
    rich = Image.merge("RGB", (ramp, ramp.rotate(90), Image.radial_gradient("L")))
    rich.paste("black", (0, 0, 8, 8))
    gif = Image.open(io.BytesIO(gif_file([(rich, 100)], [rich])))
    assert gif.convert("RGBA").getchannel("A").getextrema() == (255, 255)
