"""Links into the app, wherever it is hosted. `open_tab` fails on any console error."""

import pytest
from playwright.sync_api import expect

from hmmviz.language.messages import Translator
from scripts.harness import serve


@pytest.mark.parametrize("base", ["", "/base", "/course/hmm"])
def test_the_app_and_its_deep_links_open_under_a_base_path(open_tab, base):
    with serve(settings=[f"--server.baseUrlPath={base}"]) as server:
        tab = open_tab(f"{server.url}{base}/compare")
        expect(tab.main).to_contain_text(Translator("en")("decoders.lead"))
        tab.go("Viterbi")
        tab.page.reload()
        expect(tab.answer).to_contain_text("box3 → box3 → box3")
        tab.page.goto(server.url + base)
        expect(tab.answer).to_contain_text("box3 → box3 → box3")
        tab.page.close()
