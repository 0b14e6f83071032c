"""Pictures a layout with smooth lines, by rendering at twice the size and shrinking."""
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Iterator, Optional

from PIL import Image
from paraview import simple

from .._common import page_options, shapes, style
from . import compat, density, scene
from .scene import Proxy

OVERSAMPLING = 2
MOST_OVERSAMPLED = 25_000_000
MOST_NUDGE = 12
AXES_SIZES = [f"{axis}{words}FontSize" for axis in "XYZ" for words in ("Title", "Label")]


def render(layout: Proxy, size: tuple[int, int], scale: int, typeface: Optional[str],
           label_size: Optional[float]) -> Image.Image:
    pixels = size[0] * size[1] * scale**2
    page_options.check_pixels(pixels)
    factor = scale * (OVERSAMPLING if pixels * OVERSAMPLING**2 <= MOST_OVERSAMPLED else 1)
    with ExitStack() as undo:
        large = Path(undo.enter_context(tempfile.TemporaryDirectory())) / "large.png"
        views = [view for view in simple.GetViewsInLayout(layout) if view.GetRenderWindow()]
        for view in views:
            undo.callback(view.SMProxy.StillRender)
            for key, value in (("Typeface", typeface), ("LabelSize", label_size)):
                undo.callback(scene.remember, view, key, None)
                scene.remember(view, key, value)
            # Multisampling leaves specks round a chart's labels.
            window = view.GetRenderWindow()
            undo.callback(window.SetMultiSamples, window.GetMultiSamples())
            window.SetMultiSamples(0)
            # The picture must not depend on the screen.
            undo.callback(window.SetDPI, window.GetDPI())
            window.SetDPI(view.SMProxy.GetProperty("PPI").GetElement(0))
        undo.callback(layout.SMProxy.SetSize, *layout.GetSize())
        layout.SetSize(*size)
        for view in views:
            view.StillRender()
        for view in filter(lambda view: scene.role_of(view) == "plane", views):
            undo.callback(scene.remember, view, "Nudge", None)
            scene.remember(view, "Nudge", _nudge(view, factor))
            view.StillRender()
            # It would drop the part of a splat that reaches into the next tile.
            cullers = view.GetRenderer().GetCullers()
            undo.callback(cullers.ReplaceItem, 0, cullers.GetItemAsObject(0))
            cullers.ReplaceItem(0, cullers.GetLastItem())
        for proxy, name, enlarged in list(_enlargements(views, factor)):
            undo.callback(setattr, proxy, name, proxy.GetProperty(name)[:])
            setattr(proxy, name, enlarged)
        simple.SaveScreenshot(str(large), layout, ImageResolution=[side * factor for side in size],
                              SeparatorColor=style.WHITE, CompressionLevel="1")
        with Image.open(large) as image:
            return image.resize((size[0] * scale, size[1] * scale), Image.LANCZOS)


def _nudge(view: Proxy, tiles: int) -> list[int]:
    """A large screenshot is taken in tiles, whose borders would cut a marker in two.

    Gives the least shift of the frame, in pixels, that keeps the markers clear of them.
    """
    renderer, marks = view.GetRenderer(), []
    for role, display in scene.displays(view):
        if role in ("fixed", "markers") and display.Visibility:
            mesh = shapes.Mesh(scene.fetch(display))
            for point in mesh.points[mesh.points_in(0)][:100] * display.Scale[:]:
                renderer.SetWorldPoint(*point, 1)
                renderer.WorldToDisplay()
                marks.append((*renderer.GetDisplayPoint()[:2], display.PointSize / 2 + 1))

    def cuts(axis: int, shift: int) -> int:
        return sum(abs(mark[axis] + shift - view.ViewSize[axis] * border / tiles) < mark[2]
                   for mark in marks for border in range(1, tiles))

    shifts = sorted(range(-MOST_NUDGE, MOST_NUDGE + 1), key=abs)
    return [min(shifts, key=partial(cuts, axis)) for axis in range(2)]


def _enlargements(views: list[Proxy], factor: int) -> Iterator[tuple[Proxy, str, Any]]:
    """A large screenshot leaves these sizes as they are."""
    for view in views:
        for name in AXES_SIZES if compat.has(view, "AxesGrid") else ():
            yield view.AxesGrid, name, view.AxesGrid.GetProperty(name)[0] * factor
        for proxy in (view, *view.Representations):
            for name, value in density.enlarged(proxy, factor):
                yield proxy, name, value
