"""Watches the views of a session that uses the plugin, and gives each new display its look."""
from typing import Any

from .._common import palettes
from .._pages import layers, live, registry
from .._paraview import compat, default_looks, density, legend, scene, tabs, undo, views
from .._paraview.once import first_sight, forget, is_from_window
from .._paraview.scene import Proxy
from . import builtin_filters


def watch(raw_views: list[Any]) -> None:
    for view in raw_views:
        active = view.GetSessionProxyManager().GetSelectionModel("ActiveView")
        if active and undo.stack() and first_sight(active, "watched"):
            active.AddObserver("CurrentChangedEvent", lambda *_: compat.later(_draw_waiting))
        if first_sight(view, "watched"):
            # What is there already came from a state file, and is left as it is.
            for display in _new_displays(view):
                # Redo takes a legend's annotations and its properties from different moments.
                if undo.is_redoing() and display.IsA("vtkSMScalarBarWidgetRepresentationProxy"):
                    scene.suggest_again(compat.wrap(display))
            view.AddObserver("UpdateEvent", _style_new_displays)
            view.AddObserver("StartEvent", _wake, 1.0)
            view.AddObserver("StartEvent", _prepare_render)
            view.AddObserver("UpdateDataEvent", lambda updated, _: forget(updated, "fitted"))
        if view.GetAnnotation(scene.ROLE) == "plane" and not views.is_building():
            live.watch(compat.wrap(view))


def _new_displays(view: Any) -> list[Any]:
    shown = view.GetProperty("Representations")
    displays = map(shown.GetProxy, range(shown.GetNumberOfProxies() if shown else 0))
    return [display for display in displays if display and first_sight(display, "dressed")]


def _style_new_displays(raw_view: Any, _: str) -> None:
    """This runs inside Show(), so a script's own settings come after it, and win."""
    new = _new_displays(raw_view)
    if views.is_building() or undo.is_replaying():
        return
    for raw in new:
        if not raw.GetProperty("Input") or raw.HasAnnotation(scene.ROLE):
            continue
        source = raw.GetProperty("Input").GetProxy(0)
        if source and (source.GetXMLName().startswith("Hebbian")
                       or source.GetAnnotation(scene.ROLE) == "flow"):
            with views.building():
                _apply_style(compat.wrap(raw_view), compat.wrap(raw))


def _apply_style(view: Proxy, display: Proxy) -> None:
    source, port = scene.source_of(display), display.Input.Port
    if scene.remember(display, "Dressed", True):
        roles = layers.ROLES.get(source.GetXMLName(), ())
        is_plane = scene.role_of(view) == "plane"
        if is_plane and port < len(roles) and scene.field_of(view) == scene.upstream(source):
            layers.apply_style(view, roles[port], display)
        elif scene.role_of(source) == "flow":
            builtin_filters.apply_style(view, display, is_plane)
        else:
            registry.apply_style(view, display)


def _wake(raw_view: Any, _: str) -> None:
    """After Apply, ParaView draws even the views of hidden tabs. A script means what it asks."""
    if tabs.is_waiting(raw_view):
        view = compat.wrap(raw_view)
        if not is_from_window() or view in tabs.open_views():
            tabs.resume(view)


@undo.derived
def _prepare_render(raw_view: Any, _: str) -> None:
    role = raw_view.GetAnnotation(scene.ROLE)
    if role in ("plane", "time") or tabs.is_waiting(raw_view):
        return
    raw_view.Update()
    # Turning the camera in a view that is not ours must cost nothing.
    if not first_sight(raw_view, "fitted") and not role:
        return
    view = compat.wrap(raw_view)
    if view.GetXMLName() == "SpreadSheetView":
        default_looks.show_rows(view)
    elif view.GetXMLName() == "RenderView" and scene.colour_table(palettes.OUTCOME):
        legend.fit_shared()
    registry.fit(view)
    if role:
        density.fit(view)


def _draw_waiting() -> None:
    waiting = [view for view in tabs.open_views() if tabs.is_waiting(view.SMProxy)]
    for view in waiting:
        view.StillRender()
