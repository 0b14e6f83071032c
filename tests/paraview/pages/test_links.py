"""The links between a figure's proxies, live and in state files."""
import numpy as np
import pytest
from paraview import simple, smstate
from support import DATA, unpacked

import hebbian_learning
from hebbian_learning._common import style
from hebbian_learning._paraview import scene
from looking import caption, drag, pixel_of, screen


def test_what_a_state_brings_is_linked_within_itself_and_not_to_its_originals(tmp_path):
    saved = hebbian_learning.compare(["Oja", "Bounded"]).figures
    simple.SaveState(str(tmp_path / "rules.pvsm"))
    simple.LoadState(str(tmp_path / "rules.pvsm"))
    figures = saved + hebbian_learning.figures()
    figures[3].field.Correlation = 0.3
    figures[0].trajectory.NumberOfSteps = 7
    assert [figure.field.Correlation for figure in figures] == [-0.4, -0.4, 0.3, 0.3]
    assert [figure.grid.NumberOfSteps == 7 for figure in figures] == [True, True, False, False]
    assert len(hebbian_learning.arrays(figures[1].grid[2])["Time"]) == 8


def test_an_old_state_keeps_its_links_but_not_as_paraviews_own(tmp_path):
    simple.LoadState(unpacked("whole-figure.pvsm", tmp_path))
    figure, = hebbian_learning.figures()
    figure.trajectory.NumberOfSteps = 7
    assert figure.grid.NumberOfSteps == 7
    figure.grid.NumberOfSteps = 8
    assert figure.trajectory.NumberOfSteps == 7
    assert simple.servermanager.ProxyManager().SMProxyManager.GetNumberOfLinks() == 0


def test_the_panel_holds_the_same_values_as_the_model_and_the_path():
    figure = hebbian_learning.figure(Rule="BCM", NumberOfSteps=9, GridResolution=2, arrows=True)
    panel, first = figure.controls, figure.field
    assert (panel.Rule, panel.NumberOfSteps, panel.Layers) == ("BCM", 9, 8)
    panel.Rule, panel.NumberOfSteps, panel.Layers, first.Correlation = "Hebbian", 4, 3, 0
    assert (panel.Correlation, panel.Basins, panel.Arrows) == (0, 1, 0)
    assert figure.grid.NumberOfSteps == 4
    weights = hebbian_learning.arrays(figure.trajectory[2])["w1"]
    assert weights[-1] == pytest.approx(0.4 * np.exp(0.4))
    panel.Animate = 1
    assert len(figure.trajectory.TimestepValues) == 5 and figure.grid.Animate

    figure.trajectory.Model = second = simple.HebbianFlowField(Alpha=2)
    panel.Tau = 3
    assert (panel.Rule, panel.Alpha, first.Tau, second.Tau) == ("Oja", 2, 1, 3)


def test_every_layer_follows_the_path_to_another_model():
    def drawn(figure):
        simple.Render(figure.plane_view)
        return {role: scene.fetch(display).GetBounds()
                for role, display in scene.displays(figure.plane_view) if role in style.LAYERS}

    layers = dict(GridResolution=2, TimeStep=0.1, basins=True, landmarks=True, arrows=True, runs=2)
    figure = hebbian_learning.figure(patterns=DATA / "iris.csv", Preprocessing="Centered", **layers)
    first, before = figure.field, drawn(figure)
    other = hebbian_learning.figure(Rule="Bounded", **layers)
    figure.trajectory.Model = other.field
    assert drawn(figure) == drawn(other) != before
    figure.trajectory.Model = None
    simple.Render(figure.plane_view)
    assert caption(figure).startswith("Path has no Model")
    figure.trajectory.Model = first
    assert drawn(figure) == before


def test_the_panel_of_an_old_state_takes_its_models_values(monkeypatch, tmp_path):
    monkeypatch.chdir(DATA)
    simple.servermanager.LoadState(unpacked("three-pages.pvsm", tmp_path))
    figure, = hebbian_learning.figures()
    assert figure.controls.Rule == figure.field.Rule == "Custom"
    assert figure.controls.Equation == figure.field.Equation
    figure.controls.A = 0.16
    assert figure.field.A == 0.16


def test_the_panel_leaves_out_what_a_model_from_a_table_lacks():
    panel = hebbian_learning.figure(patterns=DATA / "iris.csv", GridResolution=2).controls.SMProxy
    assert [panel.GetProperty(name).GetPanelVisibility() for name in ("Rule", "Correlation")] == [
        "default", "never"]


def test_a_python_state_brings_back_the_same_figure_live():
    hebbian_learning.figure(GridResolution=2)
    figure = hebbian_learning.figure(Rule="Bounded", GridResolution=3, basins=True, landmarks=True)
    before = [screen(view) for view in (figure.plane_view, figure.time_view)]
    script = smstate.get_state()
    del figure
    simple.ResetSession()
    exec(script, {"__name__": "state"})
    figure, other = sorted(hebbian_learning.figures(), key=caption)
    for view, pixels in zip((figure.plane_view, figure.time_view), before):
        assert np.mean(screen(view) != pixels) < 1e-3
    figure.controls.Rule, figure.controls.NumberOfSteps = "Oja", 7
    simple.Render(figure.plane_view)
    assert caption(figure).startswith("Oja") and figure.grid.NumberOfSteps == 7
    assert other.grid.NumberOfSteps == 100
    drag(figure, pixel_of(figure, -1, 1), pixel_of(figure, -1, 1))
    assert figure.trajectory.Start[:] == pytest.approx([-1, 1, 0], abs=0.02)
