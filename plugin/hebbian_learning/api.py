"""The functions and classes that scripts use."""
import os
from pathlib import Path
from typing import Any, Optional, Sequence, Union

from paraview import simple

from . import arguments, chart, compat, layers, links, live, png, scene
from .scene import Proxy

FilePath = Union[str, "os.PathLike[str]"]

FIGURE_SIZE = (1400, 600)
COLUMN_SIZE = (620, 780)
PLANE_SHARE = 0.58


class Figure:
    """The proxies of one figure. `basins` and `landmarks` are None unless they were asked for."""

    def __init__(self, plane_view: Proxy) -> None:
        sources = {role: scene.source_of(display)
                   for role, display in scene.parts(plane_view).items() if role != "legend"}
        self.trajectory = sources["path"]
        self.field = self.trajectory.Model
        self.grid = sources.get("grid")
        self.basins = sources.get("basins")
        self.landmarks = sources.get("separatrices")
        self.plane_view = plane_view
        self.time_view = scene.time_view_of(self.trajectory)
        self.layout = simple.GetLayout(plane_view)

    def save(self, path: FilePath, scale: int = 1) -> None:
        """Writes a .png, .pdf or .svg file. `scale` multiplies a PNG's pixels along each side."""
        _save([self], Path(path), scale)


class Comparison:
    """Several figures in the columns of one layout."""

    def __init__(self, columns: list[Figure]) -> None:
        self.figures = columns
        self.layout = columns[0].layout

    def save(self, path: FilePath, scale: int = 1) -> None:
        """Writes all the columns on one page, as Figure.save does."""
        _save(self.figures, Path(path), scale)


def figure(*, basins: bool = False, landmarks: bool = False, field: Optional[Proxy] = None,
           **properties: Any) -> Figure:
    """Builds the two-panel figure in a new layout.

    `properties` are those of HebbianFlowField and HebbianTrajectories. `basins` and `landmarks`
    add those layers. `field` is an existing flow field to draw; the figure then chooses a
    TimeStep that suits it, unless one is given.
    """
    sources = _create_sources(field, properties)
    plane_view, time_view = _create_views(*sources, basins, landmarks)
    layout = simple.CreateLayout("Hebbian learning")
    layout.SplitHorizontal(0, PLANE_SHARE)
    layout.AssignView(1, plane_view)
    layout.AssignView(2, time_view)
    result = _present(layout, [plane_view])[0]
    simple.SetActiveSource(result.field)
    return result


def compare(rules: Sequence[str], *, basins: bool = False, landmarks: bool = False,
            field: Optional[Proxy] = None, **properties: Any) -> Comparison:
    """Puts a column for each rule side by side. The other arguments are those of figure().

    The columns share every property but Rule, so one slider or click moves them all.
    """
    if isinstance(rules, str) or len(rules) == 0 or "Rule" in properties:
        raise ValueError("compare() takes its rules as a list, such as ['Hebbian', 'Oja'].")
    for rule in rules:
        arguments.split({"Rule": rule, **properties}, field)

    columns = [_create_sources(field and _copy_of(field), {"Rule": rule, **properties})
               for rule in rules]
    fields, trajectories, _ = zip(*columns)
    of_field = [name for name in arguments.settable(fields[0].SMProxy) if name != "Rule"]
    # A time step that the figure chose suits one rule only.
    of_path = [name for name in _shared_by_paths() if scene.recall(trajectories[0], name) is None]
    links.link(of_field, fields[0], list(fields[1:]), mutual=True)
    links.link(["Start", *of_path], trajectories[0], list(trajectories[1:]), mutual=True)

    layout = simple.CreateLayout("Hebbian rules")
    plane_views, rest = [], 0
    for index, sources in enumerate(columns):
        cell = rest
        if index + 1 < len(columns):
            cell = layout.SplitHorizontal(rest, 1 / (len(columns) - index))
            rest = cell + 1
        upper = layout.SplitVertical(cell, PLANE_SHARE + 0.04)
        plane_view, time_view = _create_views(*sources, basins, landmarks)
        layout.AssignView(upper, plane_view)
        layout.AssignView(upper + 1, time_view)
        plane_views.append(plane_view)
    result = Comparison(_present(layout, plane_views))
    simple.SetActiveSource(fields[0])
    return result


def figures() -> list[Figure]:
    """Every figure in the session, such as those of a state file or of the macro."""
    views = sorted(scene.views_with_role("plane"), key=lambda view: view.GetGlobalID())
    return [Figure(view) for view in views if "path" in scene.parts(view)]


def _shared_by_paths() -> list[str]:
    return [name for name in arguments.path_properties()
            if name not in ("Start", "StartType", "GridResolution")]


def _create_sources(given: Optional[Proxy],
                    properties: dict[str, Any]) -> tuple[Proxy, Proxy, Proxy]:
    if given is not None and not hasattr(given, "GetDataInformation"):
        raise TypeError(f"field must be a flow field, such as a HebbianFlowField, not {given!r}.")
    for_field, for_path = arguments.split(properties, given)
    field = given or simple.HebbianFlowField(registrationName="Model")
    compat.assign(field, **for_field)
    trajectory = simple.HebbianTrajectories(registrationName="Path", Model=field, **for_path)
    step = scene.suitable_time_step(field) if given and "TimeStep" not in properties else None
    if step:
        scene.impose(trajectory, TimeStep=step)
    model = scene.read_model(trajectory)
    if model is None:
        simple.Delete(trajectory)
        if given is None:
            simple.Delete(field)
        raise ValueError("There is nothing to draw. The error reported before this says why.")

    grid = simple.HebbianTrajectories(registrationName="Grid of paths", Model=field,
                                      StartType="Grid", GridResolution=trajectory.GridResolution)
    links.link(_shared_by_paths(), trajectory, [grid])
    if "GridResolution" not in properties:
        scene.impose(grid, GridResolution=live.GRID_RESOLUTIONS[len(model.window)])
    return field, trajectory, grid


def _copy_of(field: Proxy) -> Proxy:
    copy = getattr(simple, field.GetXMLName())(registrationName="Model")
    copy.SMProxy.Copy(field.SMProxy)
    copy.SMProxy.UpdateVTKObjects()
    return copy


def _create_views(field: Proxy, trajectory: Proxy, grid: Proxy, basins: bool,
                  landmarks: bool) -> tuple[Proxy, Proxy]:
    plane_view = layers.create_plane_view(trajectory, grid)
    if field.GetXMLName() == "HebbianFlowFieldFromPatterns":
        layers.add_patterns(plane_view, field)
    if basins:
        layers.add_basins(plane_view, field)
    if landmarks:
        layers.add_landmarks(plane_view, field)
    time_view = chart.create_time_view(trajectory)
    live.watch(plane_view).follow()
    return plane_view, time_view


def _page_size(columns: int) -> tuple[int, int]:
    return FIGURE_SIZE if columns == 1 else (columns * COLUMN_SIZE[0], COLUMN_SIZE[1])


def _present(layout: Proxy, plane_views: list[Proxy]) -> list[Figure]:
    # In the GUI, Qt owns the render window and decides its size.
    if not scene.is_in_gui(plane_views[0]):
        layout.SetSize(*_page_size(len(plane_views)))
    for view in plane_views:
        view.StillRender()
    simple.SetActiveView(plane_views[0])
    return [Figure(view) for view in plane_views]


def _save(columns: list[Figure], path: Path, scale: int) -> None:
    kind = path.suffix.lower()
    if kind not in (".png", ".pdf", ".svg"):
        raise ValueError(f"Cannot write '{path}': the name must end in .png, .pdf or .svg.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write '{path}': its folder does not exist.")
    if scale not in range(1, 5):
        raise ValueError(f"scale must be 1, 2, 3 or 4, not {scale!r}.")
    if not all(scene.read_model(column.trajectory) for column in columns):
        raise ValueError("There is nothing to save. The error reported before this says why.")

    if kind == ".png":
        layout = columns[0].layout
        in_layout = [other for other in figures() if other.layout == layout]
        png.save(layout, path, _page_size(len(in_layout)), scale)
    else:
        from . import vector  # matplotlib's figures take half a second to load

        vector.save([(column.plane_view, column.time_view) for column in columns], path)
