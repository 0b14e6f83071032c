"""The figure's tick-boxes, and the layers that they bring."""
import numpy as np
import pytest
from paraview import simple

import hebbian_learning
from hebbian_learning._common import typefaces
from hebbian_learning._paraview import scene
from looking import (PURPLE, TEAL, WHITE, around, caption, count, drag, listed, pale, part,
                     pixel_of, reopened, screen)
from support import DATA, FIRST_WINS, assign, column, lines, messages, output, points, starts


def test_each_tick_box_draws_its_layer_and_takes_it_away():
    figure = hebbian_learning.figure(GridResolution=2, NumberOfSteps=20)
    simple.Hide(figure.grid, figure.plane_view)
    bare = screen(figure.plane_view)
    assert around(bare, pixel_of(figure, -1.5, 0.3), 1).min() < 60, "the frame"
    assert (figure.basins, figure.landmarks, figure.runs) == (None, None, None)

    def ticked(name):
        setattr(figure.controls, name, 1)
        pixels = screen(figure.plane_view)
        setattr(figure.controls, name, 0)
        assert np.array_equal(screen(figure.plane_view), bare), name
        return pixels

    def at(pixels, *weights, reach=2):
        return around(pixels, pixel_of(figure, *weights), reach)

    assert count(at(ticked("Basins"), 1.2, -1), pale(FIRST_WINS)) == 25
    pixels = ticked("FixedPointsAndSeparatrices")
    assert at(pixels, -0.5**0.5, 0.5**0.5).max() < 60 and at(pixels, -1.2, -1.2).min() < 60
    assert count(at(ticked("Guides"), -1, 0), WHITE) < 25 == count(at(pixels, -1, 0), WHITE)
    # Where w2 = 0, Oja's dw1/dt is w1 - w1^3; and likewise for the other weight.
    pixels = ticked("Nullclines")
    assert count(at(pixels, -1, 0), PURPLE) and count(at(pixels, 0, -1), TEAL)
    assert np.mean(ticked("Arrows") != bare) > 0.01 < 10 * np.mean(ticked("OnlineRuns") != bare)
    assert simple.GetActiveSource() == figure.controls


def test_arrows_point_along_the_flow_and_only_where_there_is_one():
    figure = hebbian_learning.figure(Rule="Bounded", AutomaticWindow=False, Window=[0, 2, 0, 2],
                                     GridResolution=2, arrows=True)
    arrows = output(scene.source_of(part(figure, "arrows")))
    shafts = np.array([line[[0, -1], :2] for line in lines(arrows) if len(line) == 2])
    middles, steps = shafts.mean(axis=1), shafts[:, 1] - shafts[:, 0]
    flow = middles @ [[1, -0.4], [-0.4, 1]]
    assert len(steps) == 8 * 8 and middles.max() < 1
    assert steps == pytest.approx(
        0.072 * flow / np.linalg.norm(flow, axis=1, keepdims=True), abs=1e-4)

    with messages() as said:
        figure.field.Tau = -1
        simple.Render(figure.plane_view)
    assert len(said.errors) == 1 and not said.warnings
    assign(figure.field, Tau=1, Rule="Custom", Equation="0.7 * (w1 - w2)")
    simple.Render(figure.plane_view)
    shafts = np.array([line for line in lines(output(part(figure, "arrows").Input))
                       if len(line) == 2])
    assert len(shafts) > 200 and np.abs(shafts.mean(axis=1) @ [1, -1, 0]).min() > 0.1


def test_online_runs_share_the_paths_start_and_duration_at_a_rate_that_suits_the_data():
    table = simple.HebbianPatternFile(FileName=str(DATA / "two-eyes.csv"))
    figure = hebbian_learning.figure(field=simple.HebbianFlowFieldFromPatterns(Input=table),
                                     GridResolution=2, runs=3)
    figure.trajectory.Start = [-0.5, 0.1, 0]
    simple.Render(figure.time_view)
    assert starts(output(figure.runs)).tolist() == [[-0.5, 0.1, 0]] * 3
    assert column(output(figure.runs, 2), "Time")[-1] == pytest.approx(
        column(output(figure.trajectory, 2), "Time")[-1], rel=0.01)
    assert np.abs(points(output(figure.runs))).max() < 1.1
    assert scene.parts(figure.time_view)["runs"].Visibility


def test_the_predicted_scatter_is_a_pale_band_that_goes_with_the_runs():
    figure = hebbian_learning.figure(GridResolution=2, runs=2)
    with_band = screen(figure.time_view)
    figure.controls.OnlineRuns = 0
    simple.Render(figure.plane_view)
    for pixels, is_shown in ((with_band, True), (screen(figure.time_view), False)):
        is_pale = (pixels.min(axis=-1) > 150) & (np.ptp(pixels, axis=-1) > 20)
        assert (is_pale.mean() > 0.03) == is_shown


def test_the_frame_holds_a_cycle_whole_and_the_legend_names_it():
    figure = hebbian_learning.figure(
        Rule="Custom", Equation="if(i==1,w2,-w1) + wi*(A - w1^2 - w2^2)", A=4, landmarks=True,
        basins=True, GridResolution=2)
    simple.Hide(figure.grid, figure.plane_view)
    pixels = screen(figure.plane_view)
    assert np.abs(figure.plane_view.AxesGrid.CustomBounds[:4]).min() > 2
    for place in ((-1.2, 1.6), (1.6, -1.2), (-1.6, -1.2)):
        assert around(pixels, pixel_of(figure, *place), 2).max(axis=-1).min() < 90
    assert listed(part(figure, "legend").LookupTable) == ["none", "cycle"]


def test_the_controls_follow_the_eyes_and_survive_a_state_file(tmp_path):
    figure = hebbian_learning.figure(basins=True, landmarks=True, GridResolution=2)
    assert len(simple.GetSources()) <= 9
    simple.Hide(figure.basins, figure.plane_view)
    simple.Show(figure.landmarks[2], figure.plane_view)
    before = screen(figure.plane_view)
    assert (figure.controls.Basins, figure.controls.Nullclines) == (0, 1)
    del figure
    figure = reopened(tmp_path)
    assert np.mean(screen(figure.plane_view) != before) < 1e-3
    assign(figure.controls, Basins=1, Nullclines=0, SaveAs=str(tmp_path / "figure.svg"))
    assert count(screen(figure.plane_view)[tuple(pixel_of(figure, 1.3, -0.2))], pale(FIRST_WINS))
    assert len(simple.GetSources()) <= 9
    (tmp_path / "figure.svg").write_text("an earlier one")
    figure.controls.SMProxy.InvokeCommand("SaveSVG")
    assert (tmp_path / "figure.svg").read_text() == "an earlier one"
    drawing = (tmp_path / "figure-1.svg").read_text()
    assert 'id="basin3"' in drawing and 'id="nullclines"' not in drawing


def test_a_surface_can_be_drawn_with_its_edges():
    figure = hebbian_learning.figure(Rule="Bounded", NumberOfInputs=3, GridResolution=2,
                                     landmarks=True)
    figure.landmarks.VolumeResolution = 9
    plain = screen(figure.plane_view)
    assign(part(figure, "separatrices"), Representation="Surface With Edges", EdgeColor=[1, 0, 0])
    assert np.mean(screen(figure.plane_view) != plain) > 0.002


def test_a_font_finds_its_italic_however_its_folder_is_spelt():
    """Windows has a second way to spell a slash."""
    spelt = typefaces.DEFAULT.replace("/ttf/", "//ttf/")
    assert typefaces.slanted(spelt).endswith("DejaVuSans-Oblique.ttf")


def test_bold_axes_that_are_only_paraviews_default_do_not_reach_the_page(monkeypatch):
    """They are the default from ParaView 6.2 on."""
    create = simple.CreateView

    def create_bold(kind):
        view = create(kind)
        if kind == "RenderView":
            assign(view.AxesGrid, XTitleBold=1, YLabelBold=1)
        return view

    monkeypatch.setattr(simple, "CreateView", create_bold)
    plane = hebbian_learning.figure(GridResolution=2).to_matplotlib().axes[0]
    words = [plane.xaxis.label, *plane.get_yticklabels()]
    assert {word.get_fontweight() for word in words} == {"normal"}


def test_an_oblong_window_fills_the_frame_and_every_layer_keeps_its_place():
    """The flow is straight towards (-20, 0.2), and the second axis is 200 times the shorter."""
    figure = hebbian_learning.figure(
        Equation="if(i==1, -20 - w1, 0.2 - w2)", AutomaticWindow=False, Window=[-60, 40, 0, 0.5],
        GridResolution=2, landmarks=True, arrows=True)
    width, height = pixel_of(figure, 40, 0.5) - pixel_of(figure, -60, 0)
    assert width == pytest.approx(height, abs=1) and width > 400
    drag(figure, *[pixel_of(figure, 20, 0.4)] * 2)
    assert figure.trajectory.Start[:2] == pytest.approx([20, 0.4], rel=0.02)
    added = simple.Show(simple.Line(Point1=[-50, 0.1, 0], Point2=[-50, 0.4, 0]), figure.plane_view,
                        "SurfaceRepresentation", LineWidth=5, Ambient=1, Diffuse=0)
    added.AmbientColor = np.divide(PURPLE, 255).tolist()
    pixels = screen(figure.plane_view)
    assert around(pixels, pixel_of(figure, -20, 0.2), 1).max() < 60
    assert count(pixels[tuple(pixel_of(figure, -50, 0.3))], PURPLE)

    plain = hebbian_learning.plot(Equation=figure.field.Equation, AutomaticWindow=False,
                                  Window=[-60, 40, 0, 0.5], arrows=True)
    for page in (figure.to_matplotlib(), plain):
        plane = page.axes[0]
        assert plane.get_box_aspect() == 1
        stroke, = {shapes.get_gid(): shapes for shapes in plane.collections}["arrows"].get_paths()
        pieces = np.split(stroke.vertices, np.flatnonzero(np.isnan(stroke.vertices[:, 0])))
        shafts = np.array([piece[1:] for piece in pieces if len(piece) == 3][1:]) / [100, 0.5]
        steps, ahead = shafts[:, 1] - shafts[:, 0], [-0.2, 0.4] - shafts.mean(axis=1)
        assert len(steps) > 200 and steps == pytest.approx(
            0.036 * ahead / np.linalg.norm(ahead, axis=1, keepdims=True), abs=1e-3)


def test_a_mistake_in_a_new_panel_or_in_a_layer_stands_in_the_figure_until_it_is_corrected():
    with messages() as said:
        figure = hebbian_learning.show(simple.HebbianFigure(Rule="Custom", Equation="Qw1i"))
        assert "Qw1i" in caption(figure)
        assign(figure.controls, Rule="Oja", Basins=1)
        simple.Render(figure.plane_view)
        assert caption(figure).startswith("Oja")
        figure.basins.OutcomeTolerance = -1
        simple.Render(figure.plane_view)
    assert caption(figure).split() == said.errors[-1].split() and len(said.errors) == 2
