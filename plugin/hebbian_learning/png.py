"""Saves views as a PNG with smooth lines, by rendering at twice the size and shrinking."""
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Iterator

from PIL import Image
from paraview import simple

from . import scene, style
from .scene import Proxy

OVERSAMPLING = 2
# A large screenshot leaves these as they are, and the fonts of Axes Grid too.
PIXEL_SIZES = ("LineWidth", "LegendSymbolWidth")


def save(layout: Proxy, path: Path, size: tuple[int, int], scale: int) -> None:
    factor = OVERSAMPLING * scale
    with ExitStack() as undo:
        large = Path(undo.enter_context(tempfile.TemporaryDirectory())) / "large.png"
        views = simple.GetViewsInLayout(layout)
        for view in views:
            undo.callback(view.SMProxy.StillRender)
            # Multisampling leaves specks round a chart's labels.
            window = view.GetRenderWindow()
            undo.callback(window.SetMultiSamples, window.GetMultiSamples())
            window.SetMultiSamples(0)
            if scene.role_of(view) == "plane":
                # It would drop the part of a marker that reaches into the next tile.
                cullers = view.GetRenderer().GetCullers()
                frustum = cullers.GetItemAsObject(0)
                undo.callback(cullers.ReplaceItem, 0, frustum)
                cullers.ReplaceItem(0, cullers.GetLastItem())
        undo.callback(layout.SMProxy.SetSize, *layout.GetSize())
        layout.SetSize(*size)
        for view in views:
            view.StillRender()
        for proxy, name, enlarged in list(_enlargements(views, factor)):
            undo.callback(setattr, proxy, name, proxy.GetProperty(name)[:])
            setattr(proxy, name, enlarged)
        simple.SaveScreenshot(str(large), layout, ImageResolution=[side * factor for side in size],
                              SeparatorColor=style.WHITE, CompressionLevel="1")
        with Image.open(large) as image:
            image.resize((size[0] * scale, size[1] * scale), Image.LANCZOS).save(path, "PNG")


def _enlargements(views: list[Proxy], factor: int) -> Iterator[tuple[Proxy, str, Any]]:
    for view in views:
        axes = [view.AxesGrid] if scene.role_of(view) == "plane" else []
        for proxy in (view, *axes, *view.Representations):
            for name in proxy.ListProperties():
                if name in PIXEL_SIZES or (proxy in axes and name.endswith("FontSize")):
                    yield proxy, name, proxy.GetProperty(name)[0] * factor
                elif name == "SeriesLineThickness":
                    words = proxy.GetProperty(name)[:]
                    words[1::2] = [str(float(width) * factor) for width in words[1::2]]
                    yield proxy, name, words
