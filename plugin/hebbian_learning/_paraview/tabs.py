"""The tabs of pages. One that is hidden waits until it is looked at.

Apply updates every view, seen or not, and skips only hidden displays. So a waiting page's displays
are hidden, until its next render.
"""
from typing import Any, NamedTuple, Optional

from paraview import simple

from . import compat, links, scene, undo
from .scene import Proxy

WAITING = "HebbianWaiting"


class Split(NamedTuple):
    """Two views or splits, side by side or one above the other. The first takes `share`."""

    first: Any
    second: Any
    share: float
    is_upright: bool = False


def create(title: str, content: Any, pixels: Optional[tuple[int, int]] = None) -> Proxy:
    """Lays out a view or a Split in a new tab, and makes its first view the active one."""
    taken = {name for name, _ in simple.GetLayouts()}
    layout = simple.CreateLayout(
        links.unused_name(f"{title} ", taken.__contains__, 2) if title in taken else title)
    first = _fill(layout, 0, content)
    # In the GUI, Qt owns the render windows and decides their size.
    if pixels and not compat.is_in_gui(first):
        layout.SetSize(*pixels)
    simple.SetActiveView(first)
    return layout


def _fill(layout: Proxy, cell: int, content: Any) -> Proxy:
    if not isinstance(content, Split):
        layout.AssignView(cell, content)
        return content
    split = layout.SplitVertical if content.is_upright else layout.SplitHorizontal
    cell = split(cell, content.share)
    first = _fill(layout, cell, content.first)
    _fill(layout, cell + 1, content.second)
    return first


def open_views() -> list[Proxy]:
    """The views that can be seen. With no window, that is all of them."""
    active = simple.GetActiveView()
    layout = active and compat.is_in_gui(active) and simple.GetLayout(active)
    return simple.GetViewsInLayout(layout) if layout else simple.GetViews()


@undo.unrecorded()
def make_hidden_wait_for(sources: list[Any]) -> None:
    seen = open_views()
    for view in simple.GetViews():
        if view not in seen and scene.role_of(view) and not is_waiting(view.SMProxy):
            shown = [display for display in view.Representations if display.Visibility]
            if any(_depends(scene.upstream(display), sources) for display in shown):
                for proxy in (view, *shown):
                    proxy.SMProxy.SetAnnotation(WAITING, "1")
                for display in shown:
                    display.Visibility = 0


def is_waiting(raw_view: Any) -> bool:
    return raw_view.HasAnnotation(WAITING)


def waiting_views() -> list[Proxy]:
    return [view for view in simple.GetViews() if is_waiting(view.SMProxy)]


@undo.derived
def resume(view: Proxy) -> None:
    """The views of one page are fitted together, so this wakes them all."""
    layout = simple.GetLayout(view)
    for each in simple.GetViewsInLayout(layout) if layout else [view]:
        each.SMProxy.RemoveAnnotation(WAITING)
        for display in each.Representations:
            if display.SMProxy.HasAnnotation(WAITING):
                display.SMProxy.RemoveAnnotation(WAITING)
                display.Visibility = 1


def _depends(proxy: Optional[Proxy], sources: list[Any]) -> bool:
    return proxy is not None and (proxy.SMProxy in sources
                                  or _depends(scene.upstream(proxy), sources))
