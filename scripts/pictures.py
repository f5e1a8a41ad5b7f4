"""Regenerates the pictures in docs/images."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image
from playwright.sync_api import Page

from .harness import PROJECTOR, ROOT, browse, serve, settle

FOLDER = ROOT / "docs" / "images"
# Each still picture's address.
PICTURES = {
    "compare": "/compare?example=impossible-posterior",
    "train": "/learn?example=english-letters&trained=1",
}
_ANIMATION_SIZE = 1024, 576


def open_at(page: Page, address: str) -> None:
    page.goto(address)
    settle(page)
    page.mouse.move(0, 767)
    page.wait_for_timeout(1000)  # for fonts and plotly


def drag_and_prune(page: Page) -> Iterator[int]:
    """Set each frame of the animation up, and yield its milliseconds."""
    page.locator('[data-cell="transition:2,2"]').click()
    track = page.locator("[data-slider][data-ready]")
    box = track.bounding_box()
    assert box is not None
    page.wait_for_timeout(1000)
    yield 1200
    track.hover()
    page.mouse.down()
    for percent in (*range(48, 14, -3), *range(18, 51, 4)):
        page.mouse.move(box["x"] + box["width"] * percent / 100, box["y"] + box["height"] / 2)
        page.wait_for_timeout(100)
        yield 900 if percent == 15 else 130
    page.keyboard.press("Escape")
    page.mouse.up()
    page.mouse.move(0, 767)
    page.locator("[data-player]").evaluate("player => player.focus({ preventScroll: true })")
    settle(page)
    page.keyboard.press("Home")
    for _ in range(int(page.locator("[data-player]").get_attribute("data-steps") or 0) - 1):
        yield 380
        page.keyboard.press("ArrowRight")
    yield 2000


def animate(page: Page) -> None:
    frames, durations = [], []
    for milliseconds in drag_and_prune(page):
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
        frames.append(picture.resize(_ANIMATION_SIZE, Image.Resampling.LANCZOS))
        durations.append(milliseconds)
    # With one palette for all, a frame holds only what has changed.
    width, height = _ANIMATION_SIZE
    strip = Image.new("RGB", (width, height * len(frames)))
    for k, frame in enumerate(frames):
        strip.paste(frame, (0, k * height))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "hmmviz.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def main() -> None:
    with serve() as server, browse() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        open_at(page, server.url)  # the first visit has an invitation
        for name, address in PICTURES.items():
            open_at(page, server.url + address)
            page.screenshot(path=FOLDER / f"{name}.png")
        open_at(page, server.url)
        animate(page)


if __name__ == "__main__":
    main()
