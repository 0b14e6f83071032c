"""Makes a panel act at once.

From the first edit until another source is selected, ParaView's own Auto Apply is on: nothing else
can turn Apply grey again. It acts when an edit is finished, so a slider also acts here as it moves.
"""
from typing import Any, Optional

from paraview.modules.vtkRemotingSettings import vtkPVGeneralSettings
from vtkmodules.vtkCommonCore import vtkWeakReference

from . import compat, links, scene, tabs, trace, undo
from .once import first_sight
from .scene import Proxy

_moved: list[Any] = []
# The address of the setting whose drag is the last step to undo.
_dragged: Optional[str] = None
_is_moving = False


def auto_apply(source: Proxy) -> None:
    if first_sight(source.SMProxy, "sliders"):
        source.SMProxy.AddObserver("UpdateInformationEvent", _end_drag)
        for setting in compat.settable(source.SMProxy).values():
            # A panel puts what it shows in the unchecked value.
            setting.AddObserver("UncheckedPropertyModifiedEvent", _note)


def redraw() -> None:
    """Renders the figures and diagrams that have changed, and can be seen."""
    # The render of one view updates the others of its page, but does not draw them.
    for view in [view for view in tabs.open_views() if view.SMProxy.GetNeedsUpdate()]:
        role = scene.role_of(view)
        diagram = scene.parts(view).get(role) if role == "diagram" else None
        if role in ("plane", "time") or (diagram and not diagram.Input.ComputeBasins):
            view.StillRender()


def _note(setting: Any, _: str) -> None:
    if undo.is_replaying() or not _is_edited(setting):
        return
    source = _owner(setting)
    tabs.make_hidden_wait_for(links.reach(source, setting.GetXMLName()))
    # ParaView would apply each letter of a file's name as that is typed.
    if source.GetProperty("FileName"):
        return
    _turn_on_auto_apply(source.GetSessionProxyManager().GetSelectionModel("ActiveSources"))
    if setting.GetNumberOfElements() == 1 and setting.GetDomain("range"):
        _moved.append(vtkWeakReference())
        _moved[-1].Set(setting)
        # One redraw serves all the moves that were made during the last. The second timer lets
        # Auto Apply go first, or its own timer could fire in the middle of this update.
        if len(_moved) == 1:
            compat.later(lambda: compat.later(_move))


def _owner(setting: Any) -> Any:
    return setting.GetParent().GetTrueParentProxy()


def _is_edited(setting: Any) -> bool:
    return (list(map(setting.GetUncheckedElement, range(setting.GetNumberOfUncheckedElements())))
            != list(map(setting.GetElement, range(setting.GetNumberOfElements()))))


def _turn_on_auto_apply(selection: Any) -> None:
    settings = vtkPVGeneralSettings.GetInstance()
    if settings.GetAutoApply():
        return
    was_active_only = settings.GetAutoApplyActiveOnly()

    def turn_off(caller: Any, _: str) -> None:
        caller.RemoveObserver(observer)
        settings.SetAutoApply(False)
        settings.SetAutoApplyActiveOnly(was_active_only)

    settings.SetAutoApply(True)
    settings.SetAutoApplyActiveOnly(True)
    observer = selection.AddObserver("CurrentChangedEvent", turn_off, 1.0)


def _move() -> None:
    global _dragged, _is_moving
    setting = _moved[-1].Get()
    _moved.clear()
    if not setting or not _is_edited(setting):
        return
    value, limits = setting.GetUncheckedElement(0), setting.GetDomain("range")
    # A number beyond the slider's range may be half typed, so it waits for Enter.
    if not limits.GetMinimum(0) <= value <= limits.GetMaximum(0):
        return
    address, _is_moving = setting.GetAddressAsString(""), True
    try:
        with undo.one_step(f"Change {setting.GetXMLLabel()}", extends_last=address == _dragged):
            with trace.item("PropertiesModified", _owner(setting)):
                setting.SetElement(0, value)
                _owner(setting).UpdateVTKObjects()
            redraw()
    finally:
        _dragged, _is_moving = address, False


def _end_drag(*_: Any) -> None:
    """Apply, which follows the release of a slider, asks the source for its information."""
    global _dragged
    if not _is_moving:
        _dragged = None
