"""A lecture with the mouse alone, judged by what the window shows."""
import numpy as np
import pytest
from playback import FIELDS, FILTERS, SOURCES, Session

from looking import INK, WHITE, pale
from support import BOTH_HIGH, FIRST_WINS, SECOND_WINS

# At q = -0.4 under the bounded rule: a place in each basin, a stable
# corner, and the unstable origin.
PLACES = "colours_at((0.03, 0.45), (0.96, 0.91), (0.25, 0.04), (0, 1), (0, 0))"


def assert_colours(seen, *expected):
    assert np.abs(np.subtract(seen, expected)).max() < 8, seen


def assert_is_the_tours_picture(seen):
    assert_colours(seen, pale(SECOND_WINS), pale(BOTH_HIGH), pale(FIRST_WINS), INK, WHITE)


def test_the_figure_from_the_menu_obeys_its_panel_without_apply_and_saves(tmp_path):
    user = Session(tmp_path)
    user.open_figure()
    user.choose("Rule", "Bounded")
    user.note("bare", "colours_at((0.5, 0.93))")
    user.toggle_layer("Basins")
    user.toggle_layer("Fixed Points And Separatrices")
    user.note("ticked", PLACES)
    user.name_file(tmp_path / "class")
    user.send(f"{FIELDS}/SaveSVG/1QPushButton0", "activate")
    user.send(f"{FIELDS}/Correlation/DoubleRangeWidget/Slider", "set_int", 75)
    user.note("slid", "colours_at((0.05, 0.97))")
    user.send(f"{FIELDS}/Correlation/DoubleRangeWidget/Slider", "set_int", 10)
    user.menu("menu_Edit", "actionEditUndo")
    user.note("undone", "colours_at((0.05, 0.97))")
    user.menu("menu_File", "actionExport")
    user.pick_file("FileExportDialog", tmp_path / "scene.pdf")
    user.send("pqClientMainWindow/1pqProxyWidgetDialog0/widget/OKButton", "activate")

    seen = user.play("paraview", *user.options())
    assert_colours(seen["bare"], WHITE)
    assert_is_the_tours_picture(seen["ticked"])
    assert_colours(seen["slid"] + seen["undone"], pale(BOTH_HIGH), pale(BOTH_HIGH))
    assert 'id="separatrices"' in (tmp_path / "class.svg").read_text()
    assert (tmp_path / "scene.pdf").read_bytes()[:4] == b"%PDF"


def test_filters_from_the_menu_join_the_figure(tmp_path):
    user = Session(tmp_path)
    user.open_figure()
    user.choose("Rule", "Bounded")

    def add(name):
        user.python("select('Model')")
        user.menu(FILTERS, name)
        user.apply()

    add("HebbianBasins")
    user.python("simple.SetActiveView(hebbian_learning.figures()[0].time_view)")
    add("HebbianLandmarks")
    add("HebbianOnlineLearning")
    user.note("joined", f"[{PLACES}, legends(), views(), len(charts())]")
    user.note("boxes", "[getattr(simple.FindSource('Figure'), name) for name in "
                       "('Basins', 'Guides', 'OnlineRuns', 'Nullclines')]")
    add("HebbianSweep")
    user.note("sweep", "[views(), charts()]")
    user.note("curves", "[int(looking.count(on_screen(scene.views_with_role('shares')[0]), "
                        "looking.colour(outcome))) for outcome in (1, 2, 3)]")
    user.python("simple.SetActiveView(hebbian_learning.figures()[0].plane_view); simple.Render()")
    user.note("after", PLACES)

    seen = user.play("paraview", *user.options())
    colours, *rest = seen["joined"]
    assert_is_the_tours_picture(colours)
    assert rest == [[["none", "both high", "input 2 wins", "input 1 wins"]],
                    ["RenderView", "XYChartView"], 3]
    assert seen["boxes"] == [1, 1, 1, 0]
    assert seen["sweep"][0] == ["RenderView", "XYChartView", "XYChartView"]
    assert sorted(map(sorted, seen["sweep"][1])) == [
        ["Border", "Degenerate", "Parameter", "Stable", "Unstable"],
        [*(f"Outcome{value}" for value in range(4)), "Parameter"]]
    assert min(seen["curves"]) > 100
    assert_is_the_tours_picture(seen["after"])


def test_stream_tracer_and_glyph_cover_a_flow_field_without_burying_it(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianFlowField")
    user.apply()
    for name in ("StreamTracer", "Glyph"):
        user.python("select('HebbianFlowField1')")
        user.menu("menuFilters/Common", name)
        user.apply()
        user.note(name, "[inked_cells(), simple.GetActiveSource().GetDataInformation()"
                        ".GetNumberOfPoints()]")
        user.note(f"{name} bars", "len(legends())")
        user.python("simple.Hide()")
    user.python("simple.Render(); select('HebbianFlowField1')")
    user.note("ground", "colours_at((0, 0), (0.7, -0.7), (1.45, -1.45))")
    user.python("simple.SaveState('flow.pvsm'); simple.LoadState('flow.pvsm')")
    user.note("reopened", "[source.SeedType.XResolution for (name, _), source in "
                          "simple.GetSources().items() if name == 'StreamTracer1']")
    user.python("simple.Wavelet().UpdatePipeline()")
    user.menu("menuFilters/Common", "Glyph")
    user.note("other data", "simple.GetActiveSource().Stride")

    seen = user.play("paraview", *user.options())
    for name in ("StreamTracer", "Glyph"):
        cells, points = seen[name]
        assert 0.005 < min(cells) and max(cells) < 0.4 and points < 60_000, name
        assert seen[f"{name} bars"] == 1
    assert np.min(seen["ground"]) > 110, "pale at every speed"
    assert seen["reopened"] == pytest.approx([12, 12])
    assert seen["other data"] == 1
