"""The app without a browser."""

import html
import re
from pathlib import Path

import plotly.graph_objects as go
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from hmmviz.formats import links
from hmmviz.ui import address

SCRIPT = Path(__file__).with_name("script.py")


class Visit:
    def __init__(self, page, draft=None, options=None, **query):
        self.test = AppTest.from_file(str(SCRIPT), default_timeout=120)
        self.v = address.arrive(query | ({"m": links.pack(draft)} if draft else {}), None)
        self.choose(options or {})
        self.test.session_state["visitor"] = self.v
        self.test.session_state["page"] = page
        self.run()

    def choose(self, options):
        for name, value in options.items():
            group, _, field = name.rpartition(".")
            setattr(getattr(self.v.view, group) if group else self.v.view, field, value)

    def run(self, **options):
        self.choose({name.replace("__", "."): value for name, value in options.items()})
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def press(self, key):
        self.test.button(key=key).click()
        return self.run()

    @property
    def text(self):
        """What the page says in sentences and tables."""
        bodies = " ".join(element.proto.body for element in self.test.main.get("html"))
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", bodies)).split())


@pytest.fixture
def visit(monkeypatch):
    """Opens a page. Every figure is validated, which the app leaves out for speed."""
    monkeypatch.setattr(st, "plotly_chart", lambda figure, **_: go.Figure(figure.to_dict()))
    return Visit
