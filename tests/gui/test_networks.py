"""Networks and the cortex in the real window, straight from the menus."""
import numpy as np
import pytest
from playback import FIELDS, FILTERS, SOURCES, Session

from support import DATA

# The shares of the active view that are strongly red and strongly blue.
COLOURED = ("[float(np.mean(sign * on_screen(simple.GetActiveView()) @ [1, 0, -1] > 70))"
            " for sign in (1, -1)]")


def test_each_filter_opens_a_page_that_follows_its_panel_and_the_timeline(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianPatternFile")
    user.send(f"{FIELDS}/FileName/FileChooser/FileLineEdit", "set_string", DATA / "iris.csv")
    user.apply()
    user.menu(FILTERS, "HebbianNetwork")
    user.apply()
    user.note("iris", "table_column(1, 'Neuron1')")
    user.note("tile", COLOURED)
    user.note("views", "views()")
    user.note("charts", "charts()")

    user.python(f"simple.SetActiveSource(simple.OpenDataFile({str(DATA / 'gravel.png')!r}))")
    user.menu(FILTERS, "HebbianImagePatches")
    user.apply()
    user.menu(FILTERS, "HebbianNetwork")
    user.choose("Rule", "Sanger")
    user.send(f"{FIELDS}/NumberOfNeurons/IntRangeWidget/LineEdit", "set_string", 4)
    user.apply()
    user.note("fields", COLOURED)

    user.menu(SOURCES, "HebbianFlowField")
    user.choose("Rule", "Subtractive")
    user.apply()
    user.menu(FILTERS, "HebbianCortex")
    user.apply()
    user.note("stripes", COLOURED)
    user.tick("Animate")
    user.apply()
    user.note("first step", COLOURED)
    user.python("simple.GetAnimationScene().GoToLast()")
    user.note("last step", COLOURED)

    seen = user.play("paraview", *user.options())
    iris = np.loadtxt(DATA / "iris.csv", delimiter=",", skiprows=1, usecols=range(4))
    assert abs(np.linalg.eigh(np.cov(iris.T))[1][:, -1] @ seen["iris"]) == pytest.approx(1)
    assert seen["views"] == ["RenderView", "XYChartView"]
    assert seen["charts"] == [["Time", "Alignment1", "VarianceExplained"]]
    assert max(seen["tile"]) > 0.1
    for name in ("fields", "stripes"):
        red, blue = seen[name]
        assert 0.02 < red < 2 * blue < 4 * red, name
    assert max(seen["first step"]) < 0.01
    assert seen["last step"] == pytest.approx(seen["stripes"], abs=0.005)
