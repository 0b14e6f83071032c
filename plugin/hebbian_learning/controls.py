"""The panel of a HebbianFigure: a tick-box for each group of layers, and a button that saves."""
from typing import Any

from paraview import simple
from vtkmodules.util.misc import calldata_type
from vtkmodules.util.vtkConstants import VTK_STRING

from . import compat, layers, messages, saving, scene
from .scene import Proxy
from .session import first_sight

SWITCHES = {
    "Basins": ("basins",),
    "FixedPointsAndSeparatrices": ("fixed", "separatrices"),
    "Nullclines": ("nullclines",),
    "Arrows": ("arrows",),
    "Guides": ("guides",),
    "OnlineRuns": ("runs",),
}


def of(plane_view: Proxy) -> Proxy:
    """None for a figure from version 1.0, whose key is a plain text."""
    key = scene.parts(plane_view).get("key")
    return scene.source_of(key) if key and key.Input.GetXMLName() == "HebbianFigure" else None


def obey(plane_view: Proxy, time_view: Proxy) -> None:
    """Layers follow a box that was ticked, and a box follows an eye in the pipeline browser."""
    controls = of(plane_view)
    if not controls:
        return
    if first_sight(controls.SMProxy, "button"):
        controls.SMProxy.AddObserver("UpdatePropertyEvent", _save_on_click)
    parts = scene.parts(plane_view)
    for name, roles in SWITCHES.items():
        ticked = getattr(controls, name)
        if scene.remember(controls, name, ticked):
            for role in roles:
                if role in parts:
                    parts[role].Visibility = ticked
                elif ticked:
                    with layers.building():
                        layers.add(plane_view, role)
            for role, display in scene.displays(time_view) if time_view else ():
                if role in roles:
                    display.Visibility = ticked
        elif ticked != any(role in parts and parts[role].Visibility for role in roles):
            scene.impose(controls, **{name: 1 - ticked})


@calldata_type(VTK_STRING)
def _save_on_click(controls: Any, _: str, name: str) -> None:
    if name != "Save":
        return
    # The name in the box counts, with or without a press of Apply.
    path = controls.GetProperty("SaveAs").GetUncheckedElement(0)
    views = scene.plane_views()
    for layout in [simple.GetLayout(view) for view in views if of(view) == compat.wrap(controls)]:
        try:
            if not path:
                raise ValueError("Save As is empty: choose a .pdf, .svg or .png file first.")
            saving.save([view for view in views if simple.GetLayout(view) == layout], path)
        except (ValueError, OSError) as error:
            messages.fail(str(error))
