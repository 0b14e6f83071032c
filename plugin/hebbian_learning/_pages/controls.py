"""The panel of a HebbianFigure: the settings of its model and path, its layers, and saving."""
import os
from pathlib import Path
from typing import Any, Optional

from paraview import servermanager, simple
from paraview.modules.vtkRemotingServerManager import vtkSMFileListDomain
from vtkmodules.util.misc import calldata_type
from vtkmodules.util.vtkConstants import VTK_STRING

from .._common import arguments, definitions, messages
from .._common.layer_specs import SWITCHES
from .._paraview import chart, compat, frame, links, saving, scene, sliders, undo, views
from .._paraview.once import first_sight
from .._paraview.scene import Proxy
from . import layers

BUTTONS = {"SavePDF": ".pdf", "SaveSVG": ".svg", "SavePNG": ".png"}
OF_PATH = ["NumberOfSteps", "TimeStep", "Animate"]
OF_MODEL = [name for name in definitions.of(arguments.FIELD) if name != "Resolution"]
BITS = {name: 1 << place for place, name in enumerate(SWITCHES)}


def of(plane_view: Proxy) -> Proxy:
    """None for a figure from version 1.0, whose key is a plain text."""
    key = scene.parts(plane_view).get("key")
    return scene.source_of(key) if key and key.Input.GetXMLName() == "HebbianFigure" else None


def create(ticks: dict[str, int], field: Optional[Proxy]) -> Proxy:
    """simple.HebbianFigure() would select it, and so build its panel, before it is prepared."""
    controller = servermanager.ParaViewPipelineController()
    controller.InitializeProxy(controls := servermanager.sources.HebbianFigure())
    prepare(compat.assign(controls, **ticks), field)
    controller.RegisterPipelineProxy(controls, "Figure")
    return controls


def prepare(controls: Proxy, field: Optional[Proxy]) -> None:
    """For a HebbianFigure whose panel ParaView has yet to build."""
    raw = controls.SMProxy
    for name in set(OF_MODEL) - set(_shared_with(field)) if field else ():
        raw.GetProperty(name).SetPanelVisibility("never")
    if first_sight(raw, "prepared"):
        # Were this in the XML, ParaView would ask where the file is whenever it loads a state.
        raw.GetProperty("SaveAs").AddDomain("files", vtkSMFileListDomain())
        raw.AddObserver("UpdatePropertyEvent", _save_on_click)
        raw.AddObserver("PropertyModifiedEvent", _match_layers)
        controls.Layers |= sum(bit for name, bit in BITS.items() if getattr(controls, name))
        _match_layers(raw, "", "Layers")


def share_model(controls: Proxy, field: Optional[Proxy]) -> None:
    prepare(controls, field)
    if field and (names := _shared_with(field)):
        links.share(names, field, controls)


def _shared_with(field: Proxy) -> list[str]:
    """A model from a table has no Correlation, and one from a file has no settings at all."""
    return [name for name in OF_MODEL if name in definitions.of(field.GetXMLName())]


def join(plane_view: Proxy) -> None:
    """A panel that version 1.1 saved is not linked yet, and a Path's Model can change."""
    if controls := of(plane_view):
        path = scene.source_of(scene.part(plane_view, "path"))
        share_model(controls, path.Model)
        links.share(OF_PATH, path, controls)


def chosen(controls: Proxy, names: list[str]) -> dict[str, Any]:
    """What the user has set in a panel that has no figure yet."""
    settings = {name: controls.GetProperty(name) for name in names}
    return {name: setting.GetData() for name, setting in settings.items()
            if not setting.SMProperty.IsValueDefault()}


@calldata_type(VTK_STRING)
def _match_layers(controls: Any, _: str, changed: str) -> None:
    """The panel has one menu for the layers, and scripts have a switch for each."""
    mask = controls.GetProperty("Layers")
    if changed == "Layers":
        for name, bit in BITS.items():
            controls.GetProperty(name).SetElement(0, int(bool(mask.GetElement(0) & bit)))
    elif bit := BITS.get(changed, 0):
        is_on = bool(controls.GetProperty(changed).GetElement(0))
        mask.SetElement(0, mask.GetElement(0) & ~bit | bit * is_on)


def obey(plane_view: Proxy, time_view: Proxy) -> None:
    """Layers follow a box that was ticked, and a box follows an eye in the pipeline browser."""
    controls = of(plane_view)
    if not controls:
        return
    parts = scene.parts(plane_view)
    for name, roles in SWITCHES.items():
        ticked = getattr(controls, name)
        if ticked != scene.recall(controls, name):
            with undo.one_step("Change layers"):
                scene.remember(controls, name, ticked)
                _switch(plane_view, time_view, roles, ticked)
            frame.notify(plane_view)
            if compat.is_in_gui(plane_view):
                # The chart may have been drawn already.
                compat.later(sliders.redraw)
        elif ticked != any(role in parts and parts[role].Visibility for role in roles):
            scene.impose(controls, **{name: 1 - ticked})


def _switch(plane_view: Proxy, time_view: Proxy, roles: tuple[str, ...], is_on: int) -> None:
    parts = scene.parts(plane_view)
    for role in roles:
        if role in parts:
            parts[role].Visibility = is_on
        elif is_on:
            with views.building():
                layers.add(plane_view, role)
    for role, display in scene.displays(time_view) if time_view else ():
        if chart.LAYER_OF.get(role, role) in roles:
            display.Visibility = is_on


@calldata_type(VTK_STRING)
def _save_on_click(controls: Any, _: str, name: str) -> None:
    if name not in (*BUTTONS, "SaveAs") or undo.is_replaying():
        return
    # The name in the box counts, with or without a press of Apply.
    typed = controls.GetProperty("SaveAs").GetUncheckedElement(0)
    planes = scene.plane_views()
    for own in [view for view in planes if of(view) == compat.wrap(controls)]:
        layout = simple.GetLayout(own)
        notice = "Press Save PDF, Save SVG or Save PNG to write the file."
        if name in BUTTONS:
            notice = _save([view for view in planes if simple.GetLayout(view) == layout], typed,
                           BUTTONS[name])
        if compat.is_in_gui(own):
            frame.notify(own, notice)
            compat.later(own.SMProxy.StillRender)


def _save(plane_views: list[Proxy], typed: str, suffix: str) -> str:
    """Gives the words that say what happened."""
    try:
        saving.save(plane_views, path := _unused_path(typed, suffix))
        messages.tell(notice := f"Saved {path}")
    except (ValueError, OSError) as error:
        messages.fail(notice := f"Save As: {error}")
    return notice


def _unused_path(typed: str, suffix: str) -> Path:
    """A button cannot ask before it replaces a file."""
    if not typed.strip():
        raise ValueError("Type a name for the file.")
    stem = os.path.abspath(os.path.expanduser(typed))
    if os.path.isdir(stem):
        raise ValueError(f"'{typed}' is a folder. Add a name for the file.")
    if stem.lower().endswith(tuple(BUTTONS.values())):
        stem = os.path.splitext(stem)[0]
    taken = os.path.lexists
    return Path(links.unused_name(f"{stem}-", lambda name: taken(name + suffix)) + suffix
                if taken(stem + suffix) else stem + suffix)
