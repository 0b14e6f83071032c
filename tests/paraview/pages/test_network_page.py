"""What receptive_fields() shows."""
import numpy as np
import pytest
from looking import around, pixel_of, screen
from network_theory import sheet, skewed_rows, table_of, tiles
from paraview import simple as pv
from support import DATA, assign, messages, output

import hebbian_learning
from hebbian_learning._paraview import scene, words


def redness(view, places):
    pixels = screen(view)
    return np.array([around(pixels, pixel_of(view, *place), 0)[0, 0] @ [1, 0, -1]
                     for place in places])


def test_each_weight_is_red_or_blue_by_its_sign_however_few_there_are():
    network = pv.HebbianNetwork(Input=table_of(skewed_rows(3, 50, 4)), Rule="Sanger")
    page = hebbian_learning.receptive_fields(network)
    for neurons in (1, 4):
        picture = tiles(assign(network, NumberOfNeurons=neurons))[::-1].T
        strong = np.abs(picture) > 0.2
        seen = redness(page.picture_view, np.argwhere(strong) + 0.5)
        assert np.array_equal(np.sign(seen), np.sign(picture[strong])) and abs(seen).min() > 20


@pytest.mark.parametrize("size", [[40, 30], [60, 1]], ids=["sheet", "ring"])
def test_the_map_shows_each_cells_eye_and_the_frame_holds_their_paths(size):
    cortex = pv.HebbianCortex(Input=pv.HebbianFlowField(Resolution=2), Size=size)
    page = hebbian_learning.receptive_fields(cortex)
    row = sheet(cortex)[size[1] // 2]
    cells = [x for x in range(1, size[0] - 1) if abs(np.sign(row[x - 1:x + 2]).sum()) == 3]
    seen = redness(page.picture_view, [(x, size[1] // 2) for x in cells])
    assert len(cells) > 20 and np.array_equal(np.sign(seen), np.sign(row[cells]))
    frame, paths = page.course_view.AxesGrid.CustomBounds[:4], output(cortex, 1).GetBounds()[:4]
    assert min(np.subtract(frame, paths) * [-1, 1, -1, 1]) >= 0
    page.layout.SetSize(900, 500)
    assert screen(page.course_view)[[0, -1]].min() > 240, "no word runs over the edge"


def test_the_inputs_are_named_as_they_lie_in_a_tile():
    page = hebbian_learning.receptive_fields(
        patterns=DATA / "iris.csv", NumberOfNeurons=4,
        Columns=["sepal_length", "sepal_width", "petal_length"])
    caption = scene.part(page.picture_view, "caption")
    assert words.text_of(caption).split("\n")[1:] == ["sepal_length, sepal_width", "petal_length"]
    shown = screen(page.picture_view)
    caption.Visibility = 0
    lettered = np.argwhere(np.any(screen(page.picture_view) != shown, axis=-1))
    top = pixel_of(page.picture_view, 0, output(page.source).GetBounds()[3])[1]
    assert top < lettered[:, 1].min() and lettered[:, 1].max() < shown.shape[1] - 1

    with messages() as said:
        page.source.Duration = -1
        pv.Render(page.picture_view)
    assert words.text_of(caption).split() == said.errors[0].split()


def test_the_vector_page_has_the_weights_and_the_users_scale_and_title(tmp_path):
    network = pv.HebbianNetwork(Input=table_of(skewed_rows(3, 50, 4)), Rule="Sanger",
                                NumberOfNeurons=3)
    page = hebbian_learning.receptive_fields(network)
    pv.GetDisplayProperties(network, page.picture_view).LookupTable.RescaleTransferFunction(-2, 2)
    page.course_view.BottomAxisTitle = "days"
    picture, chart = page.to_matplotlib().axes
    (cells,) = picture.collections
    assert np.array_equal(np.ravel(cells.get_array().filled(np.nan)), tiles(network)[::-1].ravel(),
                          equal_nan=True)
    assert (cells.get_clim(), chart.get_xlabel(), len(chart.lines)) == ((-2, 2), "days", 4)
    page.save(tmp_path / "page.svg")
    drawing = (tmp_path / "page.svg").read_text("utf-8")
    assert "<image" not in drawing and ">variance explained</text>" in drawing


def test_bad_arguments_are_refused():
    table = table_of(skewed_rows(0, 20, 3))
    with pytest.raises(TypeError, match="HebbianNetwork or a HebbianCortex"):
        hebbian_learning.receptive_fields(table)
    with messages(), pytest.raises(ValueError, match="nothing to draw"):
        hebbian_learning.receptive_fields(pv.HebbianNetwork(Input=table, Tau=0))
    assert not pv.GetViews()


def test_the_chart_has_the_variables_and_marks_the_changes():
    network = pv.HebbianNetwork(
        Input=table_of(skewed_rows(3, 50, 4)), Rule="Custom", Equation="Qwi - H*wi", Duration=20,
        Variables="H' = total - A*H", Definitions="total = sumi(wi^2)", Observed="total",
        Schedule="8: A = 2", NumberOfNeurons=2)
    page = hebbian_learning.receptive_fields(network)
    assert page.course_view.TopAxisLabels[:] == ["8.0", "A = 2"]
    chart = page.to_matplotlib().axes[1]
    assert [text.get_text() for text in chart.get_legend().texts] == ["H", "total"]
    assert sorted(len(line.get_xdata()) for line in chart.lines) == [2] + [101] * 4
