"""Outside a figure, with no setting touched."""
import itertools

import numpy as np
import pytest
from paraview import simple

from looking import around, colour, count, listed, pixel_of, screen
from support import BOTH_HIGH, FIRST_WINS, SECOND_WINS


def differ(first, second):
    return np.abs(np.array(first, int) - second).max() > 60


def test_paths_basins_and_fixed_points_can_be_told_apart_on_dark_and_on_white():
    view = simple.CreateView("RenderView", ViewSize=[500, 500], OrientationAxesVisibility=0)
    field = simple.HebbianFlowField()
    for source in (simple.HebbianTrajectories(Model=field), simple.HebbianLandmarks(Input=field),
                   simple.HebbianBasins(Input=field, Resolution=64)):
        simple.Show(source, view)
    simple.Render(view)
    simple.ResetCamera(view)
    root = 0.5**0.5
    for options in ({}, {"OverrideColorPalette": "WhiteBackground"}):
        pixels = screen(view, **options)

        def at(*weights):
            return pixels[tuple(pixel_of(view, *weights))]

        green, orange, background = at(1.2, 0), at(0, 1.2), pixels[3, 3]
        assert all(np.abs(green.astype(int) - other).max() > 25 for other in (orange, background))
        path = around(pixels, pixel_of(view, 0.4, 0.2), 10).reshape(-1, 3)
        assert sum(differ(pixel, green) for pixel in path) > 15
        marks = [at(root, -root), at(root, root), at(0, 0)]
        assert all(differ(*pair) for pair in itertools.combinations(marks, 2))


def test_the_legend_lists_the_outcomes_of_what_is_shown():
    view = simple.CreateView("RenderView", ViewSize=[200, 200])
    field = simple.HebbianFlowField(Resolution=3)
    tubes = simple.Tube(Input=simple.HebbianTrajectories(Model=field))
    display = simple.Show(tubes, view)
    simple.ColorBy(display, ("CELLS", "HebbianOutcome"))
    for properties, expected in (
            (dict(Rule="Oja"), ["input 2 wins", "input 1 wins"]),
            (dict(Rule="Custom", Equation="1 - wi"), ["(1, 1)"]),
            (dict(Equation="0.5 - wi"), ["(0.5, 0.5)"]),
            (dict(Rule="Bounded"), ["both high", "input 2 wins", "input 1 wins"])):
        for name, value in properties.items():
            setattr(field, name, value)
        simple.Render(view)
        assert listed(display.LookupTable) == ["none", *expected]

    display.LookupTable.Annotations[2 * BOTH_HIGH + 1] = "binocular"
    field.Correlation = 0.5
    simple.Render(view)
    assert listed(display.LookupTable) == ["none", "binocular"]


def test_a_sweeps_chart_runs_against_the_parameter_in_the_outcomes_colours():
    chart = simple.CreateView("XYChartView", ViewSize=[600, 400])
    sweep = simple.HebbianSweep(Input=simple.HebbianFlowField(Rule="Bounded"), Range=[-0.9, -0.1],
                                NumberOfValues=9, Resolution=16)
    display = simple.Show(sweep[2], chart)
    pixels = screen(chart)
    assert (chart.BottomAxisTitle, display.XArrayName, display.UseIndexForXAxis) == (
        "q", "Parameter", 0)
    labels = dict(zip(display.SeriesLabel[::2], display.SeriesLabel[1::2]))
    assert [labels[name] for name in display.SeriesVisibility] == [
        "none", "both high", "input 2 wins", "input 1 wins"]
    assert all(count(pixels[:450], colour(outcome)) > 100
               for outcome in (BOTH_HIGH, SECOND_WINS, FIRST_WINS))


def test_other_data_and_a_scripts_own_settings_are_left_alone():
    view = simple.CreateView("RenderView")
    before = simple.Show(simple.Sphere(), view, "SurfaceRepresentation")
    field = simple.HebbianFlowField()
    basins = simple.Show(simple.HebbianBasins(Input=field, Resolution=4), view, Opacity=0.9)
    after = simple.Show(simple.Sphere(), view, "SurfaceRepresentation")
    assert basins.Opacity == pytest.approx(0.9)
    for name in ("Opacity", "LineWidth", "PointSize", "Ambient", "ShaderReplacements"):
        assert getattr(after, name) == getattr(before, name)
    assert simple.Glyph(Input=field).GlyphMode != "Every Nth Point"


def test_the_colour_menu_has_none_of_the_arrays_that_describe_the_model():
    display = simple.Show(simple.HebbianFlowField(Resolution=3), simple.CreateView("RenderView"))
    menu = display.SMProxy.GetProperty("ColorArrayName").FindDomain("vtkSMArrayListDomain")
    assert set(map(menu.GetString, range(menu.GetNumberOfStrings()))) == {
        "Flow", "OutputVariance", "Speed"}
