"""Steps and edits in a real browser, over the rerun of a minimal Streamlit page.

Names of examples on the command line limit the run to those.
"""

import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

import hmmviz
from app import PAGES
from hmmviz.problem import link as links
from hmmviz.problem.cells import cell_value
from hmmviz.problem.examples import NAMES
from hmmviz.problem.problem import to_draft
from scripts.harness import PROJECTOR, browse, open_example, serve, settle

from .engine import random_model

# Resolves with the milliseconds from the next key press to the frame after the picture changes.
WATCH = """(wholeScene) => {
  const player = document.querySelector("[data-shown-step]")?.shadowRoot;
  const picture = player?.querySelector(wholeScene ? ".top" : ".stage");
  const everything = { subtree: true, childList: true, attributes: true };
  window.measured = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The picture did not change.")), 10000);
    addEventListener("keydown", ({ timeStamp }) => {
      const observer = new MutationObserver((changes) => {
        if (!picture && !changes.some(({ target }) => target.closest?.(".main-svg"))) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(picture ?? document.body, everything);
    }, { capture: true, once: true });
  });
}"""


def timed(page: Page, key: str, whole_scene: bool = True) -> float:
    page.wait_for_timeout(250)  # let the page before it go quiet
    page.evaluate(WATCH, whole_scene)
    page.keyboard.press(key)
    milliseconds: float = page.evaluate("window.measured")
    page.wait_for_selector('[data-test-script-state="notRunning"]')
    return milliseconds


def edit(page: Page, example: str) -> float:
    """Move a transition of the best path by 0.001, which keeps its row within the tolerance."""
    problem = hmmviz.example(example)
    row, column = hmmviz.viterbi(problem.model, problem.sequences[0]).path[:3][-2:]
    name = f"transition:{row},{column}"
    cell = page.locator(f'[data-cell="training.{name}"]:visible, [data-cell="{name}"]').last
    cell.focus()
    thousandths = round(1000 * (cell_value(cell.input_value()) or 0))
    cell.fill(str((thousandths ^ 1) / 1000))
    milliseconds = timed(page, "Enter")
    settle(page)
    return milliseconds


def interleaved(ours: Callable[[], float], baseline: Page, rounds: int) -> tuple[float, float]:
    """Median milliseconds of both, after one round of warming up."""
    pairs = [(ours(), timed(baseline, "Enter")) for _ in range(rounds + 1)][1:]
    return statistics.median(a for a, _ in pairs), statistics.median(b for _, b in pairs)


def report(name: str, target: float, ours: float, theirs: float) -> None:
    missed = " MISSED" * (ours / theirs > target)
    print(
        f"| {name} | ≤ {target} | {ours / theirs:.2f}{missed} | {ours:.0f} / {theirs:.0f} ms |",
        flush=True,
    )


def steps(page: Page, baseline: Page, url: str) -> None:
    model = random_model(8, 6, 0)
    large = links.pack(
        to_draft(hmmviz.Problem(model, [hmmviz.sample(model, 40, seed=0).observations]))
    )
    for name, query in (("3 × 3", ""), ("8 × 40", f"m={large}&step=400")):
        page.goto(f"{url}/?{query}")
        settle(page)
        report(
            f"a player step, {name}",
            0.1,
            *interleaved(partial(timed, page, "ArrowRight", False), baseline, 24),
        )


def edits(page: Page, baseline: Page, url: str) -> None:
    page.goto(url)
    settle(page)
    report(
        "an edit, Viterbi page, `lihang-boxes`",
        2,
        *interleaved(partial(edit, page, NAMES[0]), baseline, 15),
    )
    for name, path in PAGES.items():
        results = {}
        page.goto(f"{url}/{path}?graph=hmm")
        settle(page)
        for example in sys.argv[1:] or NAMES:
            open_example(page, example)
            if page.locator("details:not([open]) > summary", has_text="typed guess").count():
                page.get_by_text("Edit the typed guess").click()
                page.wait_for_timeout(600)
            if name == "learn" and hmmviz.example(example).model.partial:
                continue  # an excerpt trains from a random start, which no edit changes
            results[example] = interleaved(partial(edit, page, example), baseline, 3)
        slowest = max(results, key=lambda example: results[example][0] / results[example][1])
        report(f"an edit, `/{path}`, slowest example (`{slowest}`)", 3, *results[slowest])


def main() -> None:
    with (
        serve() as app,
        serve(Path(__file__).with_name("baseline.py")) as minimal,
        browse() as browser,
    ):
        page, baseline = (browser.new_page(viewport=PROJECTOR) for _ in range(2))
        baseline.goto(minimal.url)
        baseline.wait_for_selector(".main-svg")
        baseline.get_by_role("button", name="Press").focus()
        print("| Work | Target | Over the minimal page | Ours / minimal |\n|---|---|---|---|")
        steps(page, baseline, app.url)
        edits(page, baseline, app.url)


if __name__ == "__main__":
    main()
