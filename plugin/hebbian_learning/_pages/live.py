"""Keeps a figure's views in step with its model, and moves the start on a click."""
import math
from typing import Any, Callable, Optional
from uuid import uuid4

import numpy as np
from paraview import simple
from vtkmodules.util.misc import calldata_type
from vtkmodules.util.vtkConstants import VTK_STRING
from vtkmodules.vtkCommonCore import vtkWeakReference

from .._common import choices
from .._paraview import chart, compat, density, frame, scene, sliders, tabs, trace, undo, words
from .._paraview.once import first_sight
from .._paraview.scene import Model, Proxy
from . import controls, layers

# A press and a release further apart than this many pixels are a drag.
CLICK_SLOP = 4


class Follower:
    """Observes one figure, without keeping alive any proxy that the user deletes."""

    def __init__(self, plane_view: Proxy) -> None:
        self._view = vtkWeakReference()
        self._view.Set(plane_view.SMProxy)
        self._field = vtkWeakReference()
        self._model: Optional[Model] = None
        self._stale = True
        self._busy = False
        self._listening = False
        self._pressed_at: Optional[tuple[int, int]] = None
        self._mark = f"followed by {uuid4()}"

    def attach(self, plane_view: Proxy) -> None:
        """Undo and Redo bring a deleted part back as a new object, with no observers."""
        def observe(proxy: Optional[Proxy], event: str, observer: Callable[..., None]) -> None:
            if proxy and first_sight(proxy.SMProxy, event + self._mark):
                proxy.SMProxy.AddObserver(event, observer)

        self._stale = True
        controls.join(plane_view)
        trajectory = scene.part(plane_view, "path").Input
        observe(trajectory, "PropertyModifiedEvent", self._note_model)
        observe(trajectory, "UpdateDataEvent", self._note_change)
        observe(trajectory, "UpdateEvent", _offer_times)
        if field := trajectory.Model:
            self._field.Set(field.SMProxy)
        if compat.is_in_gui(plane_view):
            # Apply runs the paths before it renders, and they would warn of the old time step.
            observe(field, "UpdateEvent", self._retime)
        # Before a render, unlike during an update, it is safe to change what the view shows.
        for view in (plane_view, scene.time_view_of(trajectory)):
            observe(view, "StartEvent", self._follow)

    @undo.derived
    def _follow(self, rendered: Any, _: str) -> None:
        view = self._plane_view()
        if not view or self._busy or tabs.is_waiting(view.SMProxy):
            return
        for each in (*simple.GetViews(), view.AxesGrid, *simple.GetSources().values()):
            compat.hold(each)
        if "path" in scene.parts(view):
            self._busy = True
            try:
                self._listen(view)
                self._refresh(view, is_plane=rendered == view.SMProxy)
            finally:
                self._busy = False

    def _plane_view(self) -> Optional[Proxy]:
        return compat.wrap(self._view.Get())

    def _note_change(self, *_: Any) -> None:
        self._stale = True

    @calldata_type(VTK_STRING)
    def _note_model(self, _: Any, __: str, name: str) -> None:
        if name == "Model" and (view := self._plane_view()) and not undo.is_replaying():
            old, new = compat.wrap(self._field.Get()), scene.field_of(view)
            if old and new and old != new:
                layers.change_model(view, old, new)
            watch(view)

    @undo.derived
    def _retime(self, *_: Any) -> None:
        view = self._plane_view()
        parts = scene.parts(view) if view else {}
        if "path" in parts and parts["path"].Input.Model:
            adapt_time_step(scene.source_of(parts["path"]))
            if "runs" in parts and parts["runs"].Visibility:
                layers.adapt_runs(parts["runs"].Input, parts["path"].Input)

    def _refresh(self, view: Proxy, is_plane: bool) -> None:
        trajectory = scene.source_of(scene.part(view, "path"))
        if not trajectory.Model:
            return frame.announce(view, "Path has no Model. Choose one in its panel.")
        time_view = scene.time_view_of(trajectory)
        adapt_time_step(trajectory)
        trajectory.UpdatePipeline()
        if self._stale or is_plane:
            self._refresh_plane(view, trajectory, time_view)
        if self._model and time_view:
            chart.fit(time_view, self._model)
        density.fit(view)
        if time_view:
            density.fit(time_view)

    def _refresh_plane(self, view: Proxy, trajectory: Proxy, time_view: Proxy) -> None:
        if self._stale:
            frame.notify(view)
            self._model = scene.read_model(trajectory)
            if self._model and revive_start(trajectory, scene.recall(view, "Window"), self._model):
                trajectory.UpdatePipeline()
            words.forget_fixed_points(scene.parts(view))
        if self._model and follow_timeline(trajectory, self._model, view.ViewTime):
            self._model = scene.read_model(trajectory)
            words.forget_fixed_points(scene.parts(view))
        if self._model:
            adapt_duration(trajectory, self._model)
            controls.obey(view, time_view)
            adapt_layers(scene.parts(view), self._model)
        view.SMProxy.Update()
        self._stale = False

        if compat.is_in_gui(view):
            prepare_panels(view)
        if self._model:
            frame.fit(view, self._model)
        else:
            frame.announce(view, scene.error_of(trajectory))

    def _listen(self, view: Proxy) -> None:
        interactor = view.GetInteractor()
        if interactor and not self._listening:
            self._listening = True
            interactor.AddObserver("LeftButtonPressEvent", self._press, 1.0)
            interactor.AddObserver("LeftButtonReleaseEvent", self._release, 1.0)

    def _press(self, interactor: Any, _: str) -> None:
        self._pressed_at = interactor.GetEventPosition()
        if view := self._plane_view():
            frame.notify(view)

    def _release(self, interactor: Any, _: str) -> None:
        view, position = self._plane_view(), interactor.GetEventPosition()
        pressed_at, self._pressed_at = self._pressed_at, None
        if not (view and pressed_at and self._model) or view.InteractionMode != "2D":
            return
        path = scene.parts(view).get("path")
        if not path or math.dist(position, pressed_at) > CLICK_SLOP * density.ratio(view):
            return
        renderer = view.GetRenderer()
        renderer.SetDisplayPoint(*position, 0)
        renderer.DisplayToWorld()
        weights = np.divide(renderer.GetWorldPoint()[:2], self._model.stretch[:2]).tolist()
        inside = [low <= w <= high for w, (low, high) in zip(weights, self._model.window)]
        if self._model.flat and all(inside):
            with undo.one_step("Move the start"), trace.item("PropertiesModified", path.Input):
                path.Input.Start = [*weights, 0]
            sliders.redraw()


def _offer_times(trajectory: Any, _: str) -> None:
    """Apply asks only the selected source for its times, and that may be the figure's panel."""
    if (trajectory.GetProperty("Animate").GetElement(0)
            or trajectory.GetProperty("TimestepValues").GetNumberOfElements()):
        trajectory.UpdatePipelineInformation()


def adapt_time_step(trajectory: Proxy) -> None:
    """Keeps a time step that the figure chose suited to the model."""
    if scene.recall(trajectory, "TimeStep") is not None:
        step = scene.suitable_time_step(trajectory.Model)
        if step:
            scene.suggest(trajectory, TimeStep=step)


def adapt_duration(trajectory: Proxy, model: Model) -> None:
    """Lets a path outlast its schedule, unless the user has said how long it is to be."""
    steps = trajectory.SMProxy.GetProperty("NumberOfSteps")
    is_free = model.changes and steps.IsValueDefault() and not scene.recall(trajectory, "Timed")
    if is_free or scene.recall(trajectory, "NumberOfSteps"):
        scene.suggest(trajectory, NumberOfSteps=choices.steps_through(model, trajectory.TimeStep))


def follow_timeline(trajectory: Proxy, model: Model, time: float) -> bool:
    """Shows the model as it is under the moving point, and tells whether that changed it."""
    field = trajectory.Model
    if not (model.has_time and trajectory.Animate) or getattr(field, "ModelTime", time) == time:
        return False
    field.ModelTime = time
    return True


def prepare_panels(view: Proxy) -> None:
    layers.hide_stray_bars(view)
    for role, display in scene.displays(view):
        if role != "legend":
            layers.tidy_panel(role, display)


def adapt_layers(parts: dict[str, Proxy], model: Model) -> None:
    if "grid" in parts and scene.recall(parts["grid"].Input, "GridResolution") is not None:
        scene.suggest(parts["grid"].Input,
                      GridResolution=choices.GRID_RESOLUTIONS[len(model.window)])
    if "runs" in parts and parts["runs"].Visibility:
        layers.adapt_runs(parts["runs"].Input, parts["path"].Input)
    if "arrows" in parts:
        layers.adapt_arrows(parts["arrows"].Input, model)


def revive_start(trajectory: Proxy, old_window: Any, model: Model) -> bool:
    """Keeps a start at its place in the frame, when new bounds would leave it with no path."""
    start = np.array([trajectory.Start[:len(model.window)]])
    if len(old_window or ()) != len(model.window) or model.frames(start)[0]:
        return False
    low, high = np.transpose(old_window)
    share = (start[0] - low) / (high - low)
    bounds = trajectory.GetDataInformation().GetBounds()
    if bounds[::2] != bounds[1::2] or not np.all((0 <= share) & (share <= 1)):
        return False
    low, high = np.transpose(model.window)
    trajectory.Start = [*(low + share * (high - low)).tolist(), 0.0][:3]
    return True


def watch(plane_view: Proxy) -> None:
    """Makes a figure live: a new one, or one that a state file or Redo brought."""
    if "path" not in scene.parts(plane_view):
        return
    held = vars(plane_view.SMProxy)
    if "hebbian_follower" not in held:
        compat.keep_cameras()
        # FXAA breaks thin lines, and a state file does not keep this setting.
        plane_view.UseFXAA = 0
        held["hebbian_follower"] = Follower(plane_view)
    held["hebbian_follower"].attach(plane_view)
