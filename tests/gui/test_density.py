"""The figure is the same on a screen of any pixel density, and so are its files."""
import numpy as np
import pytest
from PIL import Image
from playback import Session

from looking import PURPLE

GREEN = (33, 153, 64)


def look(folder, scale):
    """Both views as they are on the screen, and a saved picture."""
    folder.mkdir()
    user = Session(folder)
    # The player sets this, and ParaView then ignores the density of the screen.
    user.python("import os; os.unsetenv('DASHBOARD_TEST_FROM_CTEST')")
    user.open_figure()
    user.python("figure, = hebbian_learning.figures()")
    user.python("figure.save('saved.png', size=(700, 300))")
    for name in ("plane_view", "time_view"):
        user.python(f"np.save({name!r}, on_screen(figure.{name}))")
    user.play("xvfb-run", "-a", "--server-args=-screen 0 2800x1800x24", "paraview", *user.options(),
              QT_SCALE_FACTOR=str(scale))
    return [*(Image.fromarray(np.load(folder / f"{name}.npy").astype("u1").swapaxes(0, 1)[::-1])
              for name in ("plane_view", "time_view")), Image.open(folder / "saved.png")]


def share_of(picture, colour):
    return np.mean(np.abs(np.array(picture, int) - colour).max(axis=-1) < 40)


def ink(picture):
    """The amount in each cell of a grid, which tells where things are."""
    return 255 - np.array(picture.convert("L").resize((8, 6), Image.BOX), float)


def test_the_screen_and_a_saved_picture_do_not_depend_on_the_scale_factor(tmp_path):
    plane, chart, saved = look(tmp_path / "1", 1)
    for scale in (1.5, 2):
        dense_plane, dense_chart, dense_saved = look(tmp_path / str(scale), scale)
        assert dense_plane.width == pytest.approx(scale * plane.width, rel=0.05)
        assert np.abs(ink(dense_plane) - ink(plane)).sum() < 0.2 * ink(plane).sum()
        # The thick path with its markers and its swatch in the legend, and a curve of the chart.
        for dense, usual, colour in ((dense_plane, plane, GREEN), (dense_chart, chart, PURPLE)):
            assert share_of(dense, colour) == pytest.approx(share_of(usual, colour), rel=0.25)
        assert np.abs(ink(dense_saved) - ink(saved)).max() < 1
