"""The figure in ParaView's own views: what it shows, and how it follows changes."""
import numpy as np
import pytest
from paraview import simple

import hebbian_learning
from hebbian_learning._paraview import legend as legends, scene, words
from looking import (INK, PURPLE, TEAL, WHITE, caption, colour, count, drag, legend, pale, part,
                     pixel_of, reopened, screen)
from support import (BOTH_HIGH, DATA, FIRST_WINS, GREY, RULES, SECOND_WINS, assign, column, ends,
                     messages, output, points, unpacked)


def test_outcomes_have_colours_and_a_legend_with_no_set_up():
    view = simple.CreateView("RenderView")
    display = simple.Show(simple.HebbianTrajectories(StartType="Grid"), view, Ambient=1, Diffuse=0)
    assert display.ColorArrayName[1] == "HebbianOutcome"
    key = legends.key(display.LookupTable)
    assert [key[value][0] for value in range(5)] == [
        "none", "both high", "input 2 wins", "input 1 wins", "both low"]
    assert len({shade for _, shade in key.values()}) == 21
    view.UseFXAA = 0
    simple.ResetCamera(view)
    pixels = screen(view)
    assert count(pixels, colour(FIRST_WINS)) > 200 < count(pixels, colour(SECOND_WINS))


def test_default_figure():
    figure = hebbian_learning.figure()
    pixels = screen(figure.plane_view)
    start, end = pixel_of(figure, 0.4, 0.2), pixel_of(figure, 0.5**0.5, -0.5**0.5)
    assert count(pixels[tuple(start)], WHITE)
    assert count(pixels[tuple(start + (-7, 0))], colour(FIRST_WINS))
    assert count(pixels[end[0] - 5:end[0] + 5, end[1] - 5:end[1] + 5], colour(FIRST_WINS)) == 100
    width, height = pixel_of(figure, 1.5, 1.5) - pixel_of(figure, -1.5, -1.5)
    assert width == pytest.approx(height, abs=1) and width > 400
    assert caption(figure) == "Oja: q = -0.4, α = 1, τ = 1"
    assert legend(figure) == ["none", "input 2 wins", "input 1 wins"]
    assert output(figure.grid).GetNumberOfLines() == 121

    chart = screen(figure.time_view)[300:400]
    heights = [np.nonzero(np.all(np.abs(chart - np.array(shade)) < 6, axis=-1))[1].mean()
               for shade in (PURPLE, TEAL)]
    assert heights[0] > heights[1] + 200


def test_views_follow_every_rule_and_the_number_of_inputs():
    figure = hebbian_learning.figure(GridResolution=4, basins=True, landmarks=True)
    assign(figure.basins, Resolution=16, VolumeResolution=6)
    assign(figure.landmarks, Resolution=21, VolumeResolution=7)
    corner = pixel_of(figure, -1.5, -1.5)
    for rule in RULES:
        figure.field.Rule = rule
        simple.Render(figure.plane_view)
        bounds = output(figure.field).GetBounds()
        assert caption(figure).startswith(rule)
        assert figure.plane_view.AxesGrid.CustomBounds[:] == pytest.approx(bounds)
        assert pixel_of(figure, bounds[0], bounds[2]) == pytest.approx(corner, abs=20)
        series = list(scene.parts(figure.time_view)["series"].SeriesVisibility)
        assert series == ["w1", "w2"] + ["Theta"] * (rule == "BCM")
    assert legend(figure) == ["none", "(-0.707, 0.707)", "(0.707, -0.707)"]

    assign(figure.field, Rule="Bounded", Correlation=-0.3)
    simple.Render(figure.plane_view)
    assert "q = -0.3" in caption(figure)
    assert legend(figure) == ["none", "both high", "input 2 wins", "input 1 wins"]

    figure.field.NumberOfInputs = 3
    simple.Render(figure.time_view)
    assert figure.plane_view.InteractionMode == "3D"
    assert figure.plane_view.AxesGrid.CustomBounds[:] == [0, 1] * 3
    assert "w3" in scene.parts(figure.time_view)["series"].SeriesVisibility
    corners = [pixel_of(figure, *where) for where in np.ndindex(2, 2, 2)]
    assert len({tuple(where) for where in corners}) == 8
    assert np.all((0 < np.array(corners)) & (corners < np.array(figure.plane_view.ViewSize[:])))


def test_a_click_moves_the_start_and_a_drag_pans():
    figure = hebbian_learning.figure()
    place = pixel_of(figure, -1, 0.5)
    drag(figure, place, place + 1)
    assert figure.trajectory.Start[:] == pytest.approx([-1, 0.5, 0], abs=0.02)

    start = figure.trajectory.Start[:]
    drag(figure, (3, 3), (3, 3))
    drag(figure, place + 50, place + (90, 50))
    assert figure.trajectory.Start[:] == start
    figure.field.Correlation = 0.2
    simple.Render(figure.plane_view)
    assert pixel_of(figure, -1, 0.5) == pytest.approx(place + (40, 0), abs=2)

    drag(figure, place + (40, 0), place + (40, 0))
    assert figure.trajectory.Start[:] == pytest.approx([-1, 0.5, 0], abs=0.02)


def test_a_start_that_new_bounds_would_kill_keeps_its_place_in_the_frame():
    figure = hebbian_learning.figure(GridResolution=2)
    for rule, start, moved in (("Bounded", [-0.6, -0.9], [0.3, 0.2]),
                               ("Subtractive", [-0.6, -0.9], [0.3, 0.2]),
                               ("Bounded", [-0.6, 0.9], [-0.6, 0.9])):
        figure.field.Rule, figure.trajectory.Start = "Oja", [*start, 0]
        simple.Render(figure.plane_view)
        figure.field.Rule = rule
        simple.Render(figure.plane_view)
        assert figure.trajectory.Start[:2] == pytest.approx(moved)
        assert np.ptp(points(output(figure.trajectory)), axis=0).max() > 0.05


def test_basins_are_pale_and_fixed_points_show_their_stability():
    figure = hebbian_learning.figure(Start=[-0.5, 0.2], basins=True, landmarks=True)
    simple.Hide(figure.grid, figure.plane_view)
    pixels = screen(figure.plane_view)
    for place, outcome in (((1.2, -0.3), FIRST_WINS), ((-0.3, 1.2), SECOND_WINS)):
        assert count(pixels[tuple(pixel_of(figure, *place))], pale(outcome))

    def dark_halves(*place):
        return [bool(pixels[tuple(pixel_of(figure, *place) + (side, 0))].max() < 60)
                for side in (-2, 1)]

    root = 0.5**0.5
    assert dark_halves(root, -root) == [True, True]
    assert dark_halves(root, root) == [True, False]
    assert dark_halves(0, 0) == [False, False]
    figure.field.Correlation = 0.4
    pixels = screen(figure.plane_view)
    assert dark_halves(root, -root) == [True, False]
    assert dark_halves(root, root) == [True, True]


def test_lines_of_fixed_points_show_their_stability_and_stay_in_the_frame():
    figure = hebbian_learning.figure(Rule="Multiplicative", landmarks=True)
    for q, key, middle in ((0.4, "━ stable line", INK),
                           (-0.4, "━ stable line\n═ unstable line", WHITE)):
        figure.field.Correlation = q
        pixels = screen(figure.plane_view)
        assert words.text_of(part(figure, "key")) == key
        x, y = pixel_of(figure, 0.77, 0.77)
        across = pixels[x - 5:x + 6, y]
        inked = np.flatnonzero(across.max(axis=-1) < 128)
        assert count(across[(inked[0] + inked[-1]) // 2], middle)

    assign(figure.field, Rule="Oja", AutomaticWindow=False, Window=[0.1, 0.6, -0.6, 0.3, 0, 1])
    assert ends(output(figure.trajectory))[0, 0] > 0.7
    for role in ("legend", "caption"):
        part(figure, role).Visibility = 0
    figure.plane_view.AxesGrid.Visibility = 0
    inked = np.argwhere(screen(figure.plane_view).min(axis=-1) < 240)
    assert inked.min(axis=0) == pytest.approx(pixel_of(figure, 0.1, -0.6), abs=4)
    assert inked.max(axis=0) == pytest.approx(pixel_of(figure, 0.6, 0.3), abs=4)


def test_a_state_reopens_as_the_same_figure_and_is_still_live(tmp_path):
    figure = hebbian_learning.figure(Rule="Bounded", Start=[0.3, 0.25], basins=True)
    before = [screen(view) for view in (figure.plane_view, figure.time_view)]
    del figure
    figure = reopened(tmp_path)
    for view, pixels in zip((figure.plane_view, figure.time_view), before):
        assert np.mean(screen(view) != pixels) < 1e-3
    figure.field.Rule = "Oja"
    figure.trajectory.NumberOfSteps = 7
    simple.Render(figure.plane_view)
    assert caption(figure).startswith("Oja") and "both high" not in legend(figure)
    assert figure.grid.NumberOfSteps == 7
    drag(figure, pixel_of(figure, -1, 1), pixel_of(figure, -1, 1))
    assert figure.trajectory.Start[:] == pytest.approx([-1, 1, 0], abs=0.02)


def test_a_field_from_patterns_gets_a_time_step_and_its_cloud():
    table = simple.HebbianPatternFile(FileName=str(DATA / "two-eyes.csv"))
    field = simple.HebbianFlowFieldFromPatterns(Input=table)
    with pytest.raises(TypeError, match="field=.*Correlation"):
        hebbian_learning.figure(field=field, Correlation=0.2)
    figure = hebbian_learning.figure(field=field)
    assert caption(figure).endswith("u₁ = left_eye, u₂ = right_eye")
    rates = np.loadtxt(DATA / "two-eyes.csv", delimiter=",", skiprows=1)
    for name, patterns in (("Raw", rates), ("Centered", rates - rates.mean(axis=0))):
        field.Preprocessing = name
        simple.Render(figure.plane_view)
        values, vectors = np.linalg.eigh(patterns.T @ patterns / len(patterns))
        assert 0.02 < figure.trajectory.TimeStep * values[-1] < 0.5
        assert figure.grid.TimeStep == figure.trajectory.TimeStep
        assert abs(ends(output(figure.trajectory))[0, :2] @ vectors[:, -1]) > 0.999
        cloud = points(output(field, 1)) * part(figure, "patterns").Scale[:]
        assert 1.2 < np.abs(cloud).max() <= 1.5

    figure.trajectory.TimeStep = 0.003
    field.Preprocessing = "Raw"
    simple.Render(figure.plane_view)
    assert figure.trajectory.TimeStep == 0.003


def test_the_chart_keeps_still_in_a_movie_and_labels_a_range_that_the_user_sets():
    figure = hebbian_learning.figure(Animate=True, NumberOfSteps=20, GridResolution=2)
    chart, seen = figure.time_view, set()
    for time in (0.1, 2):
        simple.GetAnimationScene().AnimationTime = time
        simple.Render(chart)
        shown = figure.trajectory.GetClientSideObject().GetOutputDataObject(2)
        assert column(shown, "Time")[-1] == pytest.approx(time)
        seen.add((chart.BottomAxisRangeMaximum, chart.LeftAxisRangeMinimum))
    assert len(seen) == 1 and chart.BottomAxisRangeMaximum == pytest.approx(2, rel=0.05)

    assign(chart, LeftAxisRangeMinimum=10, LeftAxisRangeMaximum=15)
    simple.Render(chart)
    assert chart.LeftAxisLabels[1::2] == ["10", "11", "12", "13", "14", "15"]


def test_compared_rules_share_everything_else():
    comparison = hebbian_learning.compare(["Hebbian", "Bounded", "Oja"], Tau=2)
    first, second, third = comparison.figures
    second.field.Correlation = 0.5
    third.trajectory.Start = [0.1, 0.6, 0]
    for figure, rule in zip(comparison.figures, ("Hebbian", "Bounded", "Oja")):
        simple.Render(figure.plane_view)
        assert caption(figure).startswith(f"{rule}: q = 0.5") and "τ = 2" in caption(figure)
        assert figure.trajectory.Start[:] == [0.1, 0.6, 0]
    key = legends.key(simple.GetColorTransferFunction("HebbianOutcome"))
    assert legend(first) == [key[GREY][0]] and key[BOTH_HIGH][0] in legend(second)
    lefts = [figure.plane_view.GetClientSideObject().GetPosition()[0]
             for figure in comparison.figures]
    assert lefts == sorted(set(lefts))


def test_bad_input_empties_the_figure_until_it_is_corrected(tmp_path):
    figure = hebbian_learning.figure()
    with messages() as said:
        figure.field.Tau = -1
        simple.Render(figure.plane_view)
        with pytest.raises(ValueError, match="nothing to save"):
            figure.save(tmp_path / "empty.png")
    assert len(said.errors) == 1 and "Tau" in said.errors[0]
    assert caption(figure).split() == said.errors[0].split()
    figure.field.Tau = 3
    simple.Render(figure.plane_view)
    assert "τ = 3" in caption(figure)


@pytest.mark.parametrize("properties, message", [
    (dict(Corelation=0.2), "Did you mean 'Correlation'"),
    (dict(q=0.2), "Did you mean 'Correlation'"),
    (dict(number_of_steps=5), "Did you mean 'NumberOfSteps'"),
    (dict(basin=True), "Did you mean 'basins'"),
    (dict(zzz=1), "Choose from .*Alpha"),
    (dict(Rule="oja"), "Did you mean 'Oja'"),
    (dict(Start=[1]), "Start must be 3 numbers"),
    (dict(Tau="fast"), "Tau must be a number"),
    (dict(NumberOfSteps=2.5), "NumberOfSteps must be an integer"),
    (dict(field="rates.csv"), "field must be a flow field"),
    (dict(runs=-1), "runs must be a whole number"),
    (dict(arrow=True), "Did you mean 'arrows'"),
    (dict(Alpha=0), "nothing to draw"),
])
def test_a_wrong_argument_is_explained_and_leaves_nothing_behind(properties, message):
    with messages(), pytest.raises((TypeError, ValueError), match=message):
        hebbian_learning.figure(**properties)
    assert not simple.GetSources() and not simple.GetViews()


def test_a_comparison_whose_last_rule_fails_leaves_nothing_behind():
    with messages(), pytest.raises(ValueError, match="nothing to draw"):
        hebbian_learning.compare(["Oja", "Custom"], Equation="Qw1i")
    assert not simple.GetSources() and not simple.GetViews()


def test_the_figure_saved_by_version_1_opens_whole_and_live(tmp_path):
    simple.LoadState(unpacked("whole-figure.pvsm", tmp_path))
    figure, = hebbian_learning.figures()
    assert len(simple.GetSources()) >= 17
    simple.Hide(figure.grid, figure.plane_view)
    simple.Render(figure.plane_view)
    for q in (-0.25, -0.5):
        pixels = screen(figure.plane_view)
        assert caption(figure).startswith(f"Bounded: q = {q}")
        assert legend(figure) == ["none", "both high", "input 2 wins", "input 1 wins"]
        assert count(pixels[tuple(pixel_of(figure, 0.6, 0.9))], pale(BOTH_HIGH))
        assert count(pixels[tuple(pixel_of(figure, 0.3, 0.2))], WHITE)
        assert count(pixels[tuple(pixel_of(figure, -q, 1) + (-2, 0))], INK), "the saddle"
        figure.field.Correlation = -0.5
    drag(figure, pixel_of(figure, 0.2, 0.7), pixel_of(figure, 0.2, 0.7))
    assert figure.trajectory.Start[:] == pytest.approx([0.2, 0.7, 0], abs=0.01)
    figure.save(tmp_path / "old.svg")
    assert all(f'id="{role}"' in (tmp_path / "old.svg").read_text()
               for role in ("start", "end", "stable", "saddle", "unstable", "separatrices"))


def test_deleting_a_linked_source_leaves_a_session_that_can_be_changed_and_saved(tmp_path):
    figure = hebbian_learning.figure()
    simple.RenameSource("Faint paths", figure.grid)
    figure.trajectory.NumberOfSteps = 6
    assert figure.grid.NumberOfSteps == 6
    simple.Delete(figure.grid)
    figure.grid = None
    figure.trajectory.NumberOfSteps = 7
    simple.SaveState(str(tmp_path / "figure.pvsm"))
    assert "HebbianNumberOfSteps" not in (tmp_path / "figure.pvsm").read_text()


def test_the_legend_gives_the_place_of_an_end_that_no_name_fits():
    table = simple.HebbianPatternFile(FileName=str(DATA / "iris.csv"))
    field = simple.HebbianFlowFieldFromPatterns(Input=table, Preprocessing="Centered")
    figure = hebbian_learning.figure(field=field, GridResolution=2)
    iris = np.loadtxt(DATA / "iris.csv", delimiter=",", skiprows=1, usecols=[0, 1])
    x, y = np.abs(np.linalg.eigh(np.cov(iris.T))[1][:, -1])
    assert legend(figure) == ["none", f"({-x:.3g}, {y:.3g})", f"({x:.3g}, {-y:.3g})"]
