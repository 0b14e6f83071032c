"""The window says what happened: what has acted, what is wrong, and what a trace must repeat."""
import subprocess

import pytest
from playback import FIELDS, SOURCES, WINDOW, Session

from support import DATA

SLIDER = f"{FIELDS}/Correlation/DoubleRangeWidget/Slider"
FIGURE = "hebbian_learning.figures()[0]"


def test_each_edit_acts_at_once_and_the_figure_says_what_happened(tmp_path):
    user = Session(tmp_path)
    user.menu("menu_Macros", "Hebbian_figure")
    user.send(SLIDER, "set_int", 0)
    user.expect_waiting(False)
    user.note("steps", "undo_steps()")
    user.python(f"moves, q = [], {FIGURE}.field.SMProxy.GetProperty('Correlation')")
    user.python("q.AddObserver('ModifiedEvent', lambda *_: moves.append(q.GetElement(0)))")
    user.drag_slider(SLIDER, 8, 18, 28, 38)
    user.expect_waiting(False)
    user.note("dragged", "[moves, undo_steps()]")
    user.undo()
    user.note("undone", f"{FIGURE}.field.Correlation")
    user.send(SLIDER, "set_int", 30)

    user.python("select('Model')")
    user.note("auto apply", "is_auto_apply_on()")
    user.python("select('Figure')")
    user.python(f"before = on_screen({FIGURE}.time_view)")
    user.toggle_layer("Online Runs")
    user.note("chart changed", f"float(np.mean(on_screen({FIGURE}.time_view) != before))")
    user.name_file(tmp_path / "class")
    user.note("named", "figure_state()['caption']")
    user.send(f"{FIELDS}/SaveSVG/1QPushButton0", "activate")
    user.note("saved", "figure_state()['caption']")
    user.toggle_layer("Online Runs")

    user.tick("Animate")
    user.send(f"{WINDOW}/VCRToolbar/actionVCRLastFrame", "activate")
    user.note("last frame", f"{FIGURE}.plane_view.ViewTime")
    user.tick("Animate", False)

    user.choose("Rule", "Custom")
    user.send(f"{FIELDS}/Equation/Equation", "set_string", "wi*(1-wi)*Qw1i")
    user.expect_waiting(False)
    user.note("wrong", f"looking.caption({FIGURE})")

    seen = user.play("paraview", *user.options(), allowed=".*Qw1i.*")
    assert len(seen["dragged"][0]) > 1, "it acts on the way"
    assert seen["dragged"][1] == ["Change Correlation", *seen["steps"]]
    assert seen["undone"] == -1
    assert not seen["auto apply"]
    assert seen["chart changed"] > 0.005
    assert seen["named"].startswith("Press Save PDF")
    assert "".join(seen["saved"].split()) == f"Saved{tmp_path}/class.svg"
    assert seen["last frame"] == pytest.approx(10)
    assert "Equation" in seen["wrong"] and "Qw1i" in seen["wrong"]


def test_other_tabs_leave_a_figure_whole_and_wait_until_they_are_seen(tmp_path):
    user = Session(tmp_path)
    user.open_figure()
    user.menu("menu_Macros", "Hebbian_diagram")
    user.python("sweep, sweeps, diagram = simple.FindSource('Sweep'), [], simple.GetActiveView()")
    user.python("sweep.GetClientSideObject().AddObserver('EndEvent', lambda *_: sweeps.append(1))")
    user.open_tab("Hebbian learning")
    user.python("select('Figure')")
    # ParaView draws every view that has changed, a moment after each Apply.
    for rule in ("Hebbian", "Subtractive", "Bounded"):
        user.choose("Rule", rule)
    user.note("hidden", "[len(sweeps), figure_state()['caption']]")
    user.open_tab("Bifurcation diagram")
    user.note("seen", "[len(sweeps), diagram.ChartTitle, len(charts())]")

    user.python(f"simple.SetActiveView({FIGURE}.plane_view)")
    user.menu(SOURCES, "HebbianPatternFile")
    user.send(f"{FIELDS}/FileName/FileChooser/FileLineEdit", "set_string", DATA / "two-eyes.csv")
    user.apply()
    user.note("table", "[views(), simple.GetActiveView().GetClientSideObject().GetNumberOfRows()]")
    user.note("figure", f"len(simple.GetViewsInLayout({FIGURE}.layout))")
    user.menu("menu_Macros", "Hebbian_figure")
    user.note("tabs", "[name for name, _ in simple.GetLayouts()]")

    seen = user.play("paraview", *user.options())
    assert seen["hidden"][0] == 0 and seen["hidden"][1].startswith("Bounded")
    assert seen["seen"][0] == 1 and seen["seen"][1].startswith("Bounded") and seen["seen"][2] == 1
    assert seen["table"] == [["SpreadSheetView"], 200]
    assert seen["figure"] == 2
    assert {"Hebbian learning", "Hebbian learning 2"} < set(seen["tabs"])


REPORT = """
print("REPLAYED", [(str(f.field.Rule).strip("'"), f.field.Correlation, f.trajectory.Start[:2],
                    bool(f.basins and f.landmarks)) for f in hebbian_learning.figures()
                   if simple.Render(f.plane_view)], file=sys.__stderr__)
"""


def test_a_trace_replays_as_the_same_figures(tmp_path):
    user = Session(tmp_path)
    user.python("from paraview import smtrace; tracer = smtrace.start_trace()")
    user.menu("menu_Macros", "Hebbian_figure")
    user.choose("Rule", "Subtractive")
    user.send(SLIDER, "set_int", 75)
    user.drag(2, "Frame.1", (0.35, 0.35), (0.35, 0.35))
    user.toggle_layer("Nullclines")
    user.menu(SOURCES, "HebbianFigure")
    user.choose("Rule", "Hebbian")
    user.apply()
    user.send(SLIDER, "set_int", 25)
    user.note("start", f"{FIGURE}.trajectory.Start[:2]")
    user.note("trace", "smtrace.stop_trace()")

    seen = user.play("paraview", *user.options())
    script = tmp_path / "trace.py"
    script.write_text(f"{seen['trace']}\nimport sys\nfrom paraview import simple{REPORT}")
    said = subprocess.run(["pvpython", "--dr", script], stderr=subprocess.PIPE, text=True).stderr
    assert "REPLAYED" in said and "ERR" not in said, said + seen["trace"]
    first, second = eval(said.partition("REPLAYED")[2].splitlines()[0])
    assert seen["start"] != [0.4, 0.2]
    assert first == ("Subtractive", 0.5, pytest.approx(seen["start"]), True)
    assert second == ("Hebbian", -0.5, [0.4, 0.2], False)
