"""Keeps a figure's views in step with its model, and moves the start on a click."""
import math
from typing import Any, Optional

from paraview import simple
from vtkmodules.vtkCommonCore import vtkWeakReference

from . import chart, compat, frame, placement, scene, style
from .scene import Model, Proxy

# A press and a release further apart than this many pixels are a drag.
CLICK_SLOP = 4
GRID_RESOLUTIONS = {2: 11, 3: 5}


class Follower:
    """Observes one figure, without keeping alive any proxy that the user deletes."""

    def __init__(self, plane_view: Proxy) -> None:
        self._view = vtkWeakReference()
        self._view.Set(plane_view.SMProxy)
        self._model: Optional[Model] = None
        self._stale = True
        self._busy = False
        self._listening = False
        self._pressed_at: Optional[tuple[int, int]] = None
        # Python's wrappers are slow to make, and are reused only while something holds them.
        self._wrappers: list[Proxy] = []
        self._deletions = plane_view.SMProxy.GetSessionProxyManager().AddObserver(
            "UnRegisterEvent", self._let_go)

        trajectory = scene.part(plane_view, "path").Input
        trajectory.SMProxy.AddObserver("UpdateDataEvent", self._note_change)
        if trajectory.Model and scene.is_in_gui(plane_view):
            # Apply runs the paths before it renders, and they would warn of the old time step.
            trajectory.Model.SMProxy.AddObserver("UpdateEvent", self._retime)
        # Before a render, unlike during an update, it is safe to change what the view shows.
        for view in (plane_view, scene.time_view_of(trajectory)):
            if view:
                view.SMProxy.AddObserver("StartEvent", self.follow)

    def follow(self, *_: Any) -> None:
        view = self._plane_view()
        if not view or self._busy:
            return
        self._wrappers = [*simple.GetViews(), view.AxesGrid, *simple.GetSources().values(),
                          *simple.GetRepresentations().values(), *view.Representations]
        if "path" in scene.parts(view):
            self._busy = True
            try:
                self._listen(view)
                self._refresh(view)
            finally:
                self._busy = False

    def _plane_view(self) -> Optional[Proxy]:
        return compat.wrap(self._view.Get())

    def _let_go(self, manager: Any, _: str) -> None:
        self._wrappers = []
        if not self._view.Get():
            manager.RemoveObserver(self._deletions)

    def _note_change(self, *_: Any) -> None:
        self._stale = True

    def _retime(self, *_: Any) -> None:
        view = self._plane_view()
        if view and (path := scene.parts(view).get("path")):
            adapt_time_step(scene.source_of(path))

    def _refresh(self, view: Proxy) -> None:
        parts = scene.parts(view)
        trajectory = scene.source_of(parts["path"])
        adapt_time_step(trajectory)
        trajectory.UpdatePipeline()
        if self._stale:
            self._model = scene.read_model(trajectory)
            if self._model:
                adapt_grid(parts.get("grid"), self._model)
                placement.select_fixed_points(parts, self._model)
        view.SMProxy.Update()
        self._stale = False

        if not self._model:
            frame.report_no_model(view)
            return
        frame.fit(view, self._model)
        time_view = scene.time_view_of(trajectory)
        if time_view:
            chart.fit(time_view, self._model)

    def _listen(self, view: Proxy) -> None:
        interactor = view.GetInteractor()
        if interactor and not self._listening:
            self._listening = True
            interactor.AddObserver("LeftButtonPressEvent", self._press, 1.0)
            interactor.AddObserver("LeftButtonReleaseEvent", self._release, 1.0)

    def _press(self, interactor: Any, _: str) -> None:
        self._pressed_at = interactor.GetEventPosition()

    def _release(self, interactor: Any, _: str) -> None:
        view, position = self._plane_view(), interactor.GetEventPosition()
        pressed_at, self._pressed_at = self._pressed_at, None
        if not (view and pressed_at and self._model) or view.InteractionMode != "2D":
            return
        path = scene.parts(view).get("path")
        if not path or math.dist(position, pressed_at) > CLICK_SLOP:
            return
        renderer = view.GetRenderer()
        renderer.SetDisplayPoint(*position, 0)
        renderer.DisplayToWorld()
        weights = renderer.GetWorldPoint()[:2]
        inside = [low <= w <= high for w, (low, high) in zip(weights, self._model.window)]
        if len(self._model.window) == 2 and all(inside):
            path.Input.Start = [*weights, 0]
            for other in filter(scene.role_of, simple.GetViews()):
                other.StillRender()


def adapt_time_step(trajectory: Proxy) -> None:
    """Keeps a time step that the figure chose suited to the model."""
    if trajectory.Model and scene.recall(trajectory, "TimeStep") is not None:
        step = scene.suitable_time_step(trajectory.Model)
        if step:
            scene.suggest(trajectory, TimeStep=step)


def adapt_grid(display: Optional[Proxy], model: Model) -> None:
    if display and scene.recall(display.Input, "GridResolution") is not None:
        scene.suggest(display.Input, GridResolution=GRID_RESOLUTIONS[len(model.window)])


def watch(plane_view: Proxy) -> Follower:
    compat.keep_cameras()
    # FXAA breaks thin lines, and a state file does not keep this setting.
    plane_view.UseFXAA = 0
    _set_fonts(plane_view)
    return Follower(plane_view)


def _set_fonts(plane_view: Proxy) -> None:
    """This is repeated for a state file, which may name the font's path on another machine."""
    parts = scene.parts(plane_view)
    lettered = [plane_view.AxesGrid, scene.time_view_of(parts["path"].Input),
                *map(parts.get, ("caption", "key", "legend"))]
    for proxy in lettered:
        for name in proxy.ListProperties() if proxy else ():
            if name.endswith("FontFile"):
                scene.suggest(proxy, **{name: style.font_file(),
                                        name.replace("File", "Family"): "File"})


def resume() -> None:
    """Watches the figures that a state file brought. The plugin calls this after loading one."""
    for view in scene.views_with_role("plane"):
        if "path" in scene.parts(view) and not view.SMProxy.HasObserver("StartEvent", None):
            watch(view)
