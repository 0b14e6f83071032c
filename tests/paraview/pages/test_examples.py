"""Runs each script in docs/examples, and checks what it writes."""
import re
import runpy
import sys

import numpy as np
import pytest
from PIL import Image

import hebbian_learning
from hebbian_learning._paraview import png
from support import DATA

DOCS = DATA.parent / "docs"
SAMPLES = {path.name for path in DATA.iterdir()}
PAGES = [DATA.parent / "README.md", *DOCS.glob("*.md")]
EXAMPLES = sorted((DOCS / "examples").glob("*.py"))


def files_named_in(script):
    return set(re.findall(r'"([\w-]+\.(?:png|pdf|ogv))"', script.read_text())) - SAMPLES


def patches(picture):
    """Mean colours of patches, large enough to hide how another renderer draws lines and text."""
    return np.asarray(Image.open(picture).convert("RGB").resize((14, 6), Image.BOX), int)


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda script: script.stem)
def test_example(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(script), "--quick"])
    monkeypatch.setattr(png, "OVERSAMPLING", 1)
    runpy.run_path(str(script), run_name="__main__")

    assert {path.name for path in tmp_path.iterdir()} == files_named_in(script) != set()
    for path in tmp_path.iterdir():
        if path.suffix == ".png":
            kept = DOCS / "images" / path.name
            assert Image.open(path).size == Image.open(kept).size
            assert np.abs(patches(path) - patches(kept)).max() < 12, "run docs/images/redraw.py"
        else:
            assert path.read_bytes()[:4] == {".pdf": b"%PDF", ".ogv": b"OggS"}[path.suffix]
            assert path.stat().st_size > 10_000


def test_the_macro_opens_the_manuals_first_picture(tmp_path, monkeypatch):
    monkeypatch.setattr(png, "OVERSAMPLING", 1)
    runpy.run_path(str(DATA.parent / "plugin/macros/Hebbian_figure.py"))
    hebbian_learning.figures()[0].save(saved := tmp_path / "macro.png")
    assert np.abs(patches(saved) - patches(DOCS / "images/figure.png")).max() < 12


def test_examples_load_the_plugin_before_they_import_its_module():
    """Here it is loaded already, but in a fresh pvpython it is not."""
    for script in EXAMPLES:
        before = script.read_text().partition("import hebbian_learning")[0]
        assert re.search(r"^(from paraview import |import paraview\.)simple", before, re.M), script


def test_every_picture_in_the_manual_comes_from_an_example():
    made = set().union(*map(files_named_in, [*EXAMPLES, *DOCS.glob("gallery/*.py")]))
    kept = {path.name for path in (DOCS / "images").glob("*.png")}
    shown = {name for page in PAGES for name in re.findall(r"images/([\w-]+\.png)",
                                                           page.read_text())}
    assert shown == kept and kept <= made


def test_every_link_in_the_manual_leads_somewhere():
    for page in PAGES:
        # z[i](0) is the start of a variable.
        for name, anchor in re.findall(r"\]\((?!0\))([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
                              for title in titles], (page.name, name, anchor)
