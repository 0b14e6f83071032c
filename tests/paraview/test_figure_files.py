"""The files that save() and the launcher write."""
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from paraview import simple
from PIL import Image

import hebbian_learning
from support import DATA, FIRST_WINS, GREY, SECOND_WINS, assign

PLUGIN = DATA.parent / "plugin"
SVG = "{http://www.w3.org/2000/svg}"


def words_in(drawing):
    return ["".join(text.itertext()) for text in drawing.iter(f"{SVG}text")]


def shapes_in(drawing, role):
    return drawing.findall(f".//{SVG}g[@id='{role}']/{SVG}path")


def hex_colour(outcome):
    channels = simple.GetColorTransferFunction("HebbianOutcome").IndexedColors
    return "#" + "".join(f"{int(255 * c + 0.5):02x}" for c in channels[3 * outcome:3 * outcome + 3])


def poppler(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def launch(folder, *options):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return subprocess.run(["/usr/bin/python3", PLUGIN / "launch.py", *options], cwd=folder,
                          env=environment, capture_output=True, text=True)


def test_svg_holds_the_paths_and_words_of_the_views(tmp_path):
    figure = hebbian_learning.figure(basins=True, landmarks=True)
    table = simple.GetColorTransferFunction("HebbianOutcome")
    table.IndexedColors[3 * SECOND_WINS:3 * SECOND_WINS + 3] = [0.2, 0.4, 1.0]
    table.Annotations[2 * SECOND_WINS + 1] = "right eye"
    figure.save(tmp_path / "figure.svg")

    drawing = ElementTree.parse(tmp_path / "figure.svg")
    assert not list(drawing.iter(f"{SVG}image"))
    assert {"Oja: q = -0.4, α = 1, τ = 1", "right eye", "input 1 wins", "◐ saddle"} <= set(
        words_in(drawing))
    lines = {re.search("stroke: (#......)", shape.get("style"))[1]: shape.get("d").count("M")
             for shape in shapes_in(drawing, "grid")}
    assert lines == {"#3366ff": 55, hex_colour(FIRST_WINS): 55, hex_colour(GREY): 11}
    assert "#3366ff" in shapes_in(drawing, f"basin{SECOND_WINS}")[0].get("style")

    def vertices(role):
        numbers = re.findall(r"-?[\d.]+", shapes_in(drawing, role)[0].get("d"))
        return np.array(numbers, float).reshape(-1, 2)

    # The separatrix is the window's diagonal, which gives the page's scale.
    diagonals = np.concatenate([vertices("separatrices"), vertices(f"basin{FIRST_WINS}")])
    low, high = diagonals.min(axis=0), diagonals.max(axis=0)
    path = ((vertices("path") - low) / (high - low) * 3 - 1.5) * [1, -1]
    assert path[[0, -1]] == pytest.approx(np.array([[0.4, 0.2], [0.707, -0.707]]), abs=0.01)


def test_rules_side_by_side_in_three_dimensions_make_one_vector_page(tmp_path):
    comparison = hebbian_learning.compare(["Bounded", "Oja"], NumberOfInputs=3, Correlation=0.3,
                                          Resolution=3, basins=True)
    for figure in comparison.figures:
        figure.basins.VolumeResolution = 8
    page = tmp_path / "two rules.pdf"
    comparison.save(page)
    assert re.search(r"Pages:\s+1\n", poppler("pdfinfo", page))
    assert len(poppler("pdfimages", "-list", page).splitlines()) == 2, "only the list's heading"
    text = poppler("pdftotext", page, "-")
    assert "Bounded: q = 0.3" in text and "Oja: q = 0.3" in text


def test_png_leaves_the_figure_as_it_was(tmp_path):
    figure = hebbian_learning.figure(Rule="Hebbian", Correlation=0)
    # This ray ends half way up the view, where the tiles of a large screenshot meet.
    figure.trajectory.Start = [0.5, figure.plane_view.CameraFocalPoint[1] / 3 + 0.003, 0]
    figure.layout.SetSize(900, 500)
    simple.SaveScreenshot(str(tmp_path / "before.png"), figure.layout)
    figure.save(tmp_path / "figure.PNG")
    simple.SaveScreenshot(str(tmp_path / "after.png"), figure.layout)
    saved = np.asarray(Image.open(tmp_path / "figure.PNG").convert("L"), int)
    assert saved.shape == (600, 1400)
    dot = sliding_window_view(np.abs(saved[100:, :700] - 153) < 12, (16, 5)).all(axis=(2, 3))
    assert dot.any(), "the filled dot is whole"
    before, after = (np.asarray(Image.open(tmp_path / f"{name}.png"))
                     for name in ("before", "after"))
    assert np.mean(before != after) < 1e-3

    with pytest.raises(ValueError, match=r"\.png, \.pdf or \.svg"):
        figure.save(tmp_path / "figure.gif")
    with pytest.raises(FileNotFoundError, match="folder"):
        figure.save(tmp_path / "absent" / "figure.png")


def test_the_users_words_are_not_markup(tmp_path):
    names = [r"$\x$ <b>&", "|{time}|"]
    (tmp_path / "odd.csv").write_text(",".join(names) + "\n1,2\n2,1\n3,5\n")
    field = simple.HebbianFlowFieldFromPatterns(
        Input=simple.HebbianPatternFile(FileName=str(tmp_path / "odd.csv")))
    assign(field, Rule="Custom", Equation="(wi < 0 || wi > 1) ? -wi : Qwi - wQw*wi")
    figure = hebbian_learning.figure(field=field, GridResolution=2, NumberOfSteps=2)
    figure.save(tmp_path / "odd.svg")
    text = " ".join(words_in(ElementTree.parse(tmp_path / "odd.svg")))
    assert all(words in text for words in (*names, field.Equation))


def test_with_no_display_the_launcher_writes_a_png_and_prints_its_path(tmp_path):
    result = launch(tmp_path, "--rule", "Bounded", "-q", "0.5", "--start", "-1,0.2",
                    "GridResolution=3")
    assert result.returncode == 0, result.stderr
    pixels = np.asarray(Image.open(result.stdout.strip()).convert("RGB")).astype(int)
    blue = (pixels[..., 2] > pixels[..., 0] + 100)[:, :600]
    assert blue.sum() > 1000, "every path ends with both weights high"


def test_the_launcher_explains_mistakes(tmp_path):
    for options, message in ((["--tau", "slow"], "--tau"), (["Alpah=2"], "Did you mean 'Alpha'")):
        result = launch(tmp_path, *options)
        assert result.returncode != 0 and message in result.stderr + result.stdout
        assert "Traceback" not in result.stderr + result.stdout
    assert not list(tmp_path.iterdir())


def test_help_lists_every_option(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(PLUGIN)])
    from launch import create_parser

    parser = create_parser()
    listed = re.findall(r"^  (?:(-\w), )?(--\w+)", parser.format_help(), re.MULTILINE)
    assert {name for pair in listed for name in pair if name} == set(parser._option_string_actions)
