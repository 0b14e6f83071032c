"""Undo and Redo in the real window."""
import pytest
from playback import FIELDS, Session

SLIDER = f"{FIELDS}/Correlation/DoubleRangeWidget/Slider"


def test_undo_closes_the_figure_and_redo_brings_it_back_alive(tmp_path):
    user = Session(tmp_path)
    user.menu("menu_Macros", "Hebbian_figure")
    user.note("opened", "figure_state()")
    user.python("first = on_screen(simple.GetActiveView())")
    user.note("steps", "undo_steps()")
    user.undo()
    user.note("closed", "list(map(len, (simple.GetSources(), simple.GetViews(), "
                        "simple.GetLayouts())))")
    user.redo()
    user.note("back", "figure_state()")
    user.note("pixels changed", "float(np.mean(on_screen(simple.GetActiveView()) != first))")
    user.python("select('Figure')")
    user.send(SLIDER, "set_int", 75)
    user.note("dragged", "figure_state()")
    user.note("steps after", "undo_steps()")
    user.undo()
    user.note("undone", "figure_state()")
    user.redo()
    user.note("redone", "figure_state()")

    seen = user.play("paraview", *user.options())
    assert seen["steps"][0] == "Create a figure"
    assert seen["closed"] == [0, 1, 1]
    assert seen["pixels changed"] < 0.002
    assert seen["steps after"][1:] == seen["steps"]
    assert seen["dragged"]["end"] == [1, 1]
    for name, same in (("back", "opened"), ("undone", "opened"), ("redone", "dragged")):
        for quality, value in seen[same].items():
            assert seen[name][quality] == pytest.approx(value, abs=0.01), (name, quality)
