"""The plugin in ParaView's real window: menus, panels, the macro, the mouse and the launcher."""
import os
import shlex
import shutil

import numpy as np
import pytest
from PIL import Image
from playback import FIELDS, FILTERS, SOURCES, Session

from looking import colour
from support import DATA, SECOND_WINS

# The number of a layout's tab, and a frame in it.
PLANE, REOPENED_PLANE = (2, "Frame.1"), (1, "Frame.1")
CLICKED, DRAGGED_TO = (0.35, 0.35), (0.55, 0.35)
ROOT = 0.5**0.5
PARAMETERS = {
    "Hebbian": [],
    "Oja": ["Alpha"],
    "Subtractive": ["WeightBounds"],
    "Multiplicative": [],
    "BCM": ["ThresholdTau", "ClipToBounds"],
    "Custom": ["Equation", "Alpha", "A", "ClipToBounds"],
    "Bounded": ["WeightBounds"],
}


def test_sources_and_filters_from_the_menus(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianTrajectories")
    user.apply()
    user.note("Oja", "end_of(simple.GetActiveSource())")
    user.note("legends", "legends()")
    user.note("charts", "charts()")
    for rule, used in PARAMETERS.items():
        user.choose("Rule", rule)
        for name in sorted(set().union(*PARAMETERS.values())):
            user.expect(name, visible=name in used)
    user.apply()
    user.note("Bounded", "end_of(simple.GetActiveSource())")

    user.python("simple.HebbianFlowField(registrationName='Shared', Correlation=0.5)")
    user.python("select('HebbianTrajectories1')")
    user.send(f"{FIELDS}/Model/1QComboBox0", "activated", "Shared")
    user.expect("Rule", visible=False)
    user.apply()
    user.note("shared", "end_of(simple.GetActiveSource())")

    seen = user.play("paraview", *user.options())
    assert seen["Oja"] == pytest.approx([ROOT, -ROOT], abs=0.01)
    assert seen["legends"] == [["none", "input 2 wins", "input 1 wins"]]
    assert seen["charts"] == [["Time", "Norm", "w1", "w2"]]
    assert seen["Bounded"] == [1, 0]
    assert seen["shared"] == pytest.approx([ROOT, ROOT], abs=0.01)


def test_the_filters_of_a_flow_field_from_the_menu(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianFlowField")
    user.choose("Rule", "Bounded")
    user.apply()

    def add(name):
        user.python("select('HebbianFlowField1')")
        user.menu(FILTERS, name)
        user.apply()

    add("HebbianLandmarks")
    user.note("fixed points", "simple.GetActiveSource().GetDataInformation().GetBounds()")
    add("HebbianBasins")
    user.note("shares", "table_column(1, 'Fraction')")
    user.expect("Duration", visible=False)
    user.choose("OutcomeAt", "End")
    user.expect("Duration", visible=True)
    user.apply()
    user.python("select('HebbianFlowField1')")
    user.menu(SOURCES, "HebbianTrajectories")
    user.apply()
    user.note("path", "end_of(simple.GetActiveSource())")
    add("HebbianSweep")
    user.note("swept", "table_column(2, 'Parameter')")
    add("HebbianOnlineLearning")
    user.note("averaged", "table_column(3, 'w1_averaged')")

    seen = user.play("paraview", *user.options())
    assert seen["fixed points"] == [0, 1, 0, 1, 0, 0]
    assert seen["shares"] == pytest.approx([0, 0.432, 0.284, 0.284], abs=0.002)
    assert seen["path"] == [1, 0], "under the selected field's rule"
    assert seen["swept"] == pytest.approx(np.linspace(-1, 1, 101))
    assert (seen["averaged"][0], seen["averaged"][-1]) == pytest.approx((0.4, 1))


def test_from_a_file_of_patterns_to_a_saved_figure(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianPatternFile")
    # As Auto Apply would, before there is a file.
    user.apply()
    user.send(f"{FIELDS}/FileName/FileChooser/FileLineEdit", "set_string", DATA / "two-eyes.csv")
    user.apply()
    user.note("rows", "simple.GetActiveView().GetClientSideObject().GetNumberOfRows()")
    user.menu(FILTERS, "HebbianFlowFieldFromPatterns")
    user.choose("Column1", "right_eye")
    user.choose("Preprocessing", "Standardized")
    user.apply()
    user.expect("Column2/ComboBox", currentText="left_eye")
    user.menu("menu_Macros", "Hebbian_figure")
    user.note("Standardized", "figure_state()")
    user.python("select('HebbianFlowFieldFromPatterns1')")
    user.choose("Preprocessing", "Raw")
    user.expect_waiting(False)
    user.note("Raw", "figure_state()")
    user.python("hebbian_learning.figures()[0].save('eyes.png')")
    user.note("saved", "figure_state()")

    seen = user.play("paraview", *user.options())
    raw = np.loadtxt(DATA / "two-eyes.csv", delimiter=",", skiprows=1, usecols=(1, 0))
    assert seen["rows"] == len(raw)
    standardized = (raw - raw.mean(axis=0)) / raw.std(axis=0)
    for name, patterns in (("Raw", raw), ("Standardized", standardized)):
        assert abs(np.linalg.svd(patterns)[2][0] @ seen[name]["end"]) == pytest.approx(1, abs=2e-4)
    assert Image.open(tmp_path / "eyes.png").size == (1400, 600)
    assert seen["saved"] == seen["Raw"]


def test_the_figure_follows_panel_and_mouse_and_survives_a_state_file(tmp_path):
    user = Session(tmp_path)
    user.open_figure()
    user.note("opened", f"figure_state({CLICKED})")
    user.drag(*PLANE, CLICKED, CLICKED)
    user.note("clicked", f"figure_state({CLICKED}) | dict(drawn=colours_at((-{ROOT}, {ROOT})))")
    user.drag(*PLANE, CLICKED, DRAGGED_TO)
    user.note("dragged", f"figure_state({DRAGGED_TO})")
    user.choose("Rule", "Bounded")
    user.apply()
    user.note("changed", "figure_state()")
    user.menu("menu_File", "actionFileSaveServerState")
    user.pick_file("FileSaveServerStateDialog", tmp_path / "figure.pvsm")
    opened, clicked, dragged, changed = user.play("paraview", *user.options()).values()

    user = Session(tmp_path)
    user.menu("menu_File", "actionFileLoadServerState")
    user.pick_file("FileLoadServerStateDialog", tmp_path / "figure.pvsm")
    user.note("reopened", "figure_state()")
    user.python("select('Figure')")
    user.expect("Rule/ComboBox", currentText="Bounded")
    user.expect("SaveAs/FileChooser/FileButton", visible=True)
    user.drag(*REOPENED_PLANE, CLICKED, CLICKED)
    user.note("clicked again", f"figure_state({CLICKED})")
    reopened, clicked_again = user.play("paraview", *user.options()).values()

    assert opened["caption"].startswith("Oja") and opened["frame"] == [-1.5, 1.5] * 2
    assert opened["end"] == pytest.approx([ROOT, -ROOT], abs=0.01)
    assert clicked["start"] == pytest.approx(opened["under_mouse"], abs=0.05)
    assert clicked["end"] == pytest.approx([-ROOT, ROOT], abs=0.01)
    assert clicked["drawn"][0] == pytest.approx(colour(SECOND_WINS), abs=8), "the path's end"
    assert dragged["start"] == clicked["start"]
    assert dragged["under_mouse"] == pytest.approx(clicked["under_mouse"], abs=0.05)
    assert changed["caption"].startswith("Bounded") and changed["frame"] == [0, 1] * 2
    assert (opened["outcomes"], changed["outcomes"]) == (list("023"), list("0123"))
    assert opened["lowest_in_chart"] < -ROOT and changed["lowest_in_chart"] > -0.1
    for name, value in changed.items():
        assert reopened[name] == pytest.approx(value, abs=0.01), name
    assert clicked_again["start"] == pytest.approx(clicked_again["under_mouse"], abs=0.02)


def test_with_a_display_the_launcher_opens_the_figure(tmp_path):
    user = Session(tmp_path)
    user.note("opened", "figure_state()")
    user.send(f"{FIELDS}/Correlation/DoubleRangeWidget/Slider", "set_int", 10)
    user.note("slid", "figure_state()")
    # The launcher finds this paraview first, which adds the player's options to its own.
    program = tmp_path / "paraview"
    command = shlex.join([shutil.which("paraview"), *user.options()])
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    program.chmod(0o755)

    seen = user.play("/usr/bin/python3", DATA.parent / "plugin" / "launch.py", "--rule", "Bounded",
                     "-q", "0.5", PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert seen["opened"]["caption"].startswith("Bounded: q = 0.5")
    assert seen["opened"]["end"] == [1, 1]
    assert seen["slid"]["caption"].startswith("Bounded: q = -0.8"), "with no press of Apply"
    assert seen["slid"]["end"] == [1, 0]
