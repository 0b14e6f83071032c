"""Files in the real window, while a page is open."""
from playback import FILTERS, SOURCES, Session

from support import DATA

FIGURE = "hebbian_learning.figures()[0]"


def test_a_file_leaves_an_open_page_whole_and_another_file_is_followed(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianPatternFile")
    user.name_file(DATA / "two-eyes.csv", "FileName")
    user.apply()
    user.menu(FILTERS, "HebbianFlowFieldFromPatterns")
    user.apply()
    user.menu("menu_Macros", "Hebbian_figure")
    user.python(f"simple.SetActiveSource({FIGURE}.grid)")
    user.menu("menu_Macros", "Hebbian_diagram")
    user.python("sweep, sweeps = simple.FindSource('Sweep'), []")
    user.python("sweep.GetClientSideObject().AddObserver('EndEvent', lambda *_: sweeps.append(1))")
    user.note("swept", f"sweep.Input == {FIGURE}.field")

    user.open_tab("Hebbian learning")
    user.python("select('HebbianPatternFile1')")
    user.name_file(DATA / "iris.csv", "FileName")
    user.expect_waiting(True)
    user.apply()
    user.note("followed", f"[len(sweeps), str({FIGURE}.field.Column1), figure_state()]")
    user.undo()
    user.note("undone", "figure_state()['caption']")
    user.redo()
    user.note("redone", "figure_state()['caption']")

    user.python(f"select_port({FIGURE}.field, 1)")
    user.menu("menuFilters/Common", "Glyph")
    user.expect("GlyphMode/ComboBox", currentText="Uniform Spatial Distribution (Bounds Based)")
    user.menu("menu_Edit", "actionDelete")

    user.note("before", f"len({FIGURE}.plane_view.Representations)")
    user.menu("menu_File", "actionFileOpen")
    user.pick_file("FileOpenDialog", DATA / "bounded-field.vti")
    user.apply()
    user.note("after", f"len({FIGURE}.plane_view.Representations)")
    user.note("tab", "[views(), [name for name, _ in simple.GetLayouts()]]")

    seen = user.play("paraview", *user.options())
    assert seen["swept"]
    sweeps, column, figure = seen["followed"]
    assert sweeps == 0 and "sepal_length" in column and "sepal_length" in figure["caption"]
    assert "left_eye" in seen["undone"] and seen["redone"] == figure["caption"]
    assert seen["after"] == seen["before"]
    assert seen["tab"][0] == ["RenderView"] and "bounded-field.vti" in seen["tab"][1]
