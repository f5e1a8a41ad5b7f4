"""Regenerates the pictures in docs/images."""

from .harness import PROJECTOR, ROOT, browse, serve, settle

# Each picture's address.
PICTURES = {
    "pruning": "/?step=18",
    "compare": "/compare?example=impossible-posterior",
    "learn": "/learn?example=english-letters",
}


def main() -> None:
    with serve() as server, browse() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        for name, address in PICTURES.items():
            page.goto(server.url + address)
            settle(page)
            page.mouse.move(0, 767)
            page.wait_for_timeout(1000)  # for fonts and plotly
            page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    main()
