"""The bifurcation diagram and the stability map, in their views and on their pages."""
import numpy as np
import pytest
from paraview import simple
from PIL import Image

import hebbian_learning
from hebbian_learning._common import palettes
from hebbian_learning._pages import branch_chart
from hebbian_learning._paraview import scene
from looking import INK, around, count, pixel_of, screen
from support import DATA, messages
from theory import bcm_hopf, line_rule

RED = 255 * np.array(palettes.RED)


def curves(page):
    return {line.get_gid(): line for line in page.axes[0].get_lines()}


def test_bcms_diagram_is_the_textbooks(tmp_path):
    diagram = hebbian_learning.diagram(Rule="BCM", SweptParameter="ThresholdTau", Range=[0.3, 0.8],
                                       NumberOfValues=21)
    assert not diagram.sweep.ComputeBasins
    page = diagram.to_matplotlib()
    drawn, (axes,) = curves(page), page.axes
    assert {name: line.get_linestyle() for name, line in drawn.items()} == {
        "Stable": "-", "Unstable": "--", "Neutral": ":", "StableCycle": "-", "Hopf": "None"}
    x, y = drawn["Stable"].get_data()
    assert x[~np.isnan(y)].max() == pytest.approx(bcm_hopf(-0.4))
    assert [text.get_text() for text in axes.texts] == ["Hopf", "Hopf"]
    assert [text.xy[0] for text in axes.texts] == pytest.approx([bcm_hopf(-0.4)] * 2, abs=1e-3)
    assert "Hopf at 0.5952" in [text.get_text() for text in axes.get_legend().get_texts()]
    assert axes.get_ylim()[1] > np.nanmax(drawn["StableCycle"].get_ydata())
    assert axes.get_title("left") == "BCM: q = -0.4, τ = 1"

    pixels = screen(diagram.view)
    assert count(pixels, INK) > 1000 and count(pixels, RED) > 500
    diagram.save(tmp_path / "page.svg")
    assert "<image" not in (tmp_path / "page.svg").read_text()
    diagram.save(tmp_path / "page.png", 2, size=(401, 333))
    assert Image.open(tmp_path / "page.png").size == (802, 666)


def test_the_diagram_follows_its_model_and_survives_a_state_file(tmp_path):
    diagram = hebbian_learning.diagram(Rule="Custom", Equation=line_rule("mu - nu - w1^2"),
                                       Definitions="mu = 0.2; nu = 0.25", NumberOfValues=5)
    assert (diagram.sweep.SweptName, diagram.sweep.Range[:]) == ("mu", [-1, 1])
    assert curves(diagram.to_matplotlib())["Fold"].get_label() == "Fold at 0.25"
    simple.SaveState(str(tmp_path / "diagram.pvsm"))
    simple.ResetSession()
    simple.LoadState(str(tmp_path / "diagram.pvsm"))
    diagram = hebbian_learning.Diagram(*scene.views_with_role("diagram"))
    diagram.field.Equation = line_rule("(mu + nu)*w1 - w1^3")
    drawn = curves(diagram.to_matplotlib())
    assert "Fold" not in drawn and drawn["Branching"].get_label() == "Branching at −0.25"


def test_a_column_name_stays_text_in_the_title(tmp_path):
    (tmp_path / "odd.csv").write_text("{time}$a,b|c$\n1,0\n0,2\n1,1\n")
    field = simple.HebbianFlowFieldFromPatterns(
        Input=simple.HebbianPatternFile(FileName=str(tmp_path / "odd.csv")))
    diagram = hebbian_learning.diagram(field=field, SweptParameter="Alpha", NumberOfValues=3)
    assert "u₁ = {time}$a, u₂ = b|c$" in diagram.to_matplotlib().axes[0].get_title("left")
    assert "{time}" in diagram.view.GetClientSideObject().GetChart().GetTitle()


@pytest.mark.parametrize("make, wrong, error, words", [
    ("diagram", dict(SweptParameter="ThresholdTau"), ValueError, "ThresholdTau, which this rule"),
    ("diagram", dict(SweptName="mu"), ValueError, "mu, which this rule"),
    ("diagram", dict(Range=[1, 0]), ValueError, "nothing to draw"),
    ("diagram", dict(Tau=0), ValueError, "nothing to draw"),
    ("diagram", dict(range=[0, 1]), TypeError, "Did you mean 'Range'"),
    ("diagram", dict(field=DATA), TypeError, "field must be"),
    ("stability_map", dict(Rule="Bounded"), ValueError, "YParameter is Alpha"),
])
def test_bad_arguments_leave_nothing_behind(make, wrong, error, words):
    with messages(), pytest.raises(error, match=words):
        getattr(hebbian_learning, make)(**wrong)
    assert not simple.GetSources() and not simple.GetViews()


def test_a_diagram_that_is_shown_by_hand_is_dressed():
    chart = simple.CreateView("XYChartView")
    sweep = simple.HebbianSweep(Input=simple.HebbianFlowField(Rule="Bounded"), ComputeBasins=0)
    simple.Show(sweep[branch_chart.DIAGRAM_PORT], chart)
    assert count(screen(chart), RED) > 100
    assert (chart.BottomAxisTitle, chart.LeftAxisTitle.strip()) == ("q", "w₁")


def test_the_map_shows_its_regions_and_names_its_border():
    drawn = hebbian_learning.stability_map(Rule="BCM", XRange=[-0.8, 0.8], YRange=[0.1, 1.1],
                                           Resolution=17)
    assert drawn.map.YParameter == "ThresholdTau"
    pixels = screen(drawn.view)
    for up, colour in ((0.2, palettes.COUNT_COLOURS[2]), (0.4, palettes.BIFURCATIONS["Hopf"]),
                       (0.8, palettes.COUNT_COLOURS[0])):
        assert count(around(pixels, pixel_of(drawn.view, 0.5, up), 1), 255 * np.array(colour)) >= 6
    (axes,) = drawn.to_matplotlib().axes
    assert [text.get_text() for text in axes.get_legend().get_texts()] == [
        "0 stable", "2 stable", "Hopf", "Bautin"]
    assert (axes.get_xlim(), axes.get_ylim()) == ((-0.8, 0.8), (0.1, 1.1))


def test_the_stack_of_a_sweep_is_clear_of_its_legend_and_has_the_charts_colours(tmp_path):
    field = simple.HebbianFlowField(Rule="Bounded", Resolution=2)
    hebbian_learning.show(simple.HebbianSweep(Input=field, NumberOfValues=6, Resolution=16))
    simple.GetLayout().SetSize(1000, 540)
    view, = scene.views_with_role("sweep")
    pixels = screen(view)
    assert pixels[[0, -1]].min() > 240 < pixels[:, [0, -1]].min(), "no word runs over the edge"
    beside = int(scene.part(view, "legend").Position[0] * len(pixels))
    assert max(pixel_of(view, w1, w2, 2 * q - 1)[0] for w1, w2, q in np.ndindex(2, 2, 2)) < beside
    assert count(pixels[beside:], RED) > 50, "the swatch of unstable"

    field.Rule = "Oja"
    simple.SaveState(str(tmp_path / "sweep.pvsm"))
    simple.ResetSession()
    simple.LoadState(str(tmp_path / "sweep.pvsm"))
    view, = scene.views_with_role("sweep")
    both_low = np.array(palettes.OUTCOME_COLOURS[4])
    assert count(screen(view), 255 * (1 + both_low) / 2) > 200

    sweep = scene.source_of(scene.part(view, "branches"))
    sweep.Range, sweep.Input.Rule, sweep.Input.NumberOfInputs = [0.1, 0.5], "Bounded", 3
    simple.Render(view)
    assert view.AxesGrid.CustomBounds[:4] == [0, 1, 0, 1]


def test_the_bars_of_a_norm_are_drawn():
    view = hebbian_learning.diagram(PlottedWeight="Norm", NumberOfValues=3).view
    barred = screen(view)
    view.LeftAxisTitle = "w\n "

    def length_of_title(pixels):
        dark = np.argwhere(pixels.max(axis=-1) < 128)
        return np.ptp(dark[dark[:, 0] < dark[:, 0].min() + 16, 1])

    assert length_of_title(barred) > length_of_title(screen(view)) + 6


def test_a_narrow_diagrams_legend_stands_beside_its_curves():
    drawn = hebbian_learning.diagram(Rule="Bounded", NumberOfValues=5)
    drawn.layout.SetSize(480, 520)
    pixels = screen(drawn.view)
    # The unstable origin, at the foot of the chart, runs to the end of the range.
    is_red = np.all(np.abs(pixels.astype(int) - RED) < 6, axis=-1)
    end_of_range = np.flatnonzero(is_red[:, :200].any(axis=1)).max()
    swatch = end_of_range - 40 + np.flatnonzero(is_red[end_of_range - 40:, 400:].any(axis=1))
    assert swatch.min() > end_of_range + 20
