"""The figure of the weight plane beside a path against time, for one rule or several."""
from typing import Any, Optional, Sequence

from paraview import simple

from .._common import arguments, choices, page_options
from .._common.files import FilePath
from .._common.page_options import Font, Size
from .._paraview import chart, compat, links, saving, scene, screen, sliders, tabs, views
from .._paraview.scene import Proxy
from .._pictures.drawing import Drawing
from .._pictures.picture import Column
from . import controls, layers, live

# The views of a window are less wide for their height than a saved picture is.
PLANE_SHARE, PLANE_SHARE_IN_GUI = 0.58, 0.66


class PlaneViews(Drawing):
    """What one figure and a row of them have in common."""

    def __init__(self, plane_views: list[Proxy]) -> None:
        self._plane_views = plane_views
        self.layout = simple.GetLayout(plane_views[0])

    def _columns(self) -> list[Column]:
        return saving.columns_of(self._plane_views)

    def save(self, path: FilePath, scale: int = 1, *, size: Size = None, font: Font = None) -> None:
        saving.save(self._plane_views, path, scale, size, font)


class Figure(PlaneViews):
    """The proxies of one figure. A layer's filter is None until that layer is asked for."""

    def __init__(self, plane_view: Proxy) -> None:
        super().__init__([plane_view])
        parts = scene.parts(plane_view)
        self.trajectory = scene.source_of(parts["path"])
        self.field = self.trajectory.Model
        self.grid = scene.source_of(parts["grid"]) if "grid" in parts else None
        self.controls = controls.of(plane_view)
        self.plane_view = plane_view
        self.time_view: Proxy = scene.time_view_of(self.trajectory)

    @property
    def basins(self) -> Optional[Proxy]:
        return layers.find_source(self.plane_view, "HebbianBasins")

    @property
    def landmarks(self) -> Optional[Proxy]:
        return layers.find_source(self.plane_view, "HebbianLandmarks")

    @property
    def runs(self) -> Optional[Proxy]:
        return layers.find_source(self.plane_view, "HebbianOnlineLearning")


class Comparison(PlaneViews):
    """Several figures in the columns of one layout."""

    def __init__(self, columns: list[Figure]) -> None:
        super().__init__([column.plane_view for column in columns])
        self.figures = columns


@views.all_or_nothing("Create a figure")
def figure(*, basins: bool = False, landmarks: bool = False, nullclines: bool = False,
           arrows: bool = False, runs: int = 0, field: Optional[Proxy] = None,
           **properties: Any) -> Figure:
    """Builds the two-panel figure in a new layout.

    `properties` are those of HebbianFlowField and HebbianTrajectories. `basins`, `landmarks`,
    `nullclines` and `arrows` add those layers, and `runs` that many online runs. `field` is an
    existing flow field to draw; the figure then chooses a TimeStep that suits it, unless one is
    given.
    """
    ticks = arguments.ticks(basins, landmarks, nullclines, arrows, runs)
    arguments.split(properties, field)
    screen.require()
    # Made first, it heads the pipeline browser.
    panel = controls.create(ticks, field)
    return _lay_out(*_create_sources(field, properties), panel, runs)


def figure_for(panel: Proxy, field: Optional[Proxy]) -> Figure:
    """Builds the figure of a HebbianFigure that was made from the menu."""
    chosen = controls.chosen(panel, controls.OF_PATH + ([] if field else controls.OF_MODEL))
    result = _lay_out(*_create_sources(field, {}), panel, 0)
    # These come last, so that a mistake in them stands in the figure, and can be corrected.
    if chosen:
        compat.assign(panel, **chosen)
        sliders.redraw()
    return result


@views.all_or_nothing("Compare rules")
def compare(rules: Sequence[str], *, basins: bool = False, landmarks: bool = False,
            nullclines: bool = False, arrows: bool = False, runs: int = 0,
            field: Optional[Proxy] = None, **properties: Any) -> Comparison:
    """Puts a column for each rule side by side. The other arguments are those of figure().

    The columns share every property but Rule, so one slider or click moves them all.
    """
    ticks = arguments.ticks(basins, landmarks, nullclines, arrows, runs)
    for rule in rules:
        arguments.split({"Rule": rule, **properties}, field)
    screen.require()

    columns = [_create_sources(field and _copy_of(field), {"Rule": rule, **properties})
               for rule in rules]
    trajectories = [trajectory for trajectory, _ in columns]
    fields = [trajectory.Model for trajectory in trajectories]
    of_field = [name for name in compat.settable(fields[0].SMProxy) if name != "Rule"]
    # A time step that the figure chose suits one rule only.
    of_path = [name for name in arguments.shared_by_paths()
               if scene.recall(trajectories[0], name) is None]
    links.link(of_field, fields[0], fields[1:], mutual=True)
    links.link(["Start", *of_path], trajectories[0], trajectories[1:], mutual=True)
    panels = [controls.create(ticks, field) for _ in rules]
    links.link(list(controls.SWITCHES), panels[0], panels[1:], mutual=True)

    pairs = [_create_views(*sources, panel, runs) for sources, panel in zip(columns, panels)]
    *others, content = [tabs.Split(*pair, PLANE_SHARE + 0.04, is_upright=True) for pair in pairs]
    for count, column in enumerate(reversed(others), 2):
        content = tabs.Split(column, content, 1 / count)
    result = Comparison(_present("Hebbian rules", content, [plane for plane, _ in pairs]))
    simple.SetActiveSource(panels[0])
    return result


def figures() -> list[Figure]:
    """Every figure in the session, such as those of a state file or of the macro."""
    return [Figure(view) for view in scene.plane_views()]


def _create_sources(given: Optional[Proxy], properties: dict[str, Any]) -> tuple[Proxy, Proxy]:
    """Gives the thick path and the grid of faint ones."""
    for_field, for_path = arguments.split(properties, given)
    field = given or simple.HebbianFlowField(registrationName="Model")
    compat.assign(field, **arguments.for_a_figure(for_field, field.GetXMLName()))
    trajectory = simple.HebbianTrajectories(registrationName="Path", Model=field, **for_path)
    step = scene.suitable_time_step(field) if given and "TimeStep" not in properties else None
    if step:
        scene.impose(trajectory, TimeStep=step)
    if arguments.sets_duration(properties):
        scene.remember(trajectory, "Timed", True)
    model = scene.read_model(trajectory)
    if model is None:
        raise ValueError(arguments.NOTHING_TO_DRAW)

    grid = simple.HebbianTrajectories(registrationName="Grid of paths", Model=field,
                                      StartType="Grid", GridResolution=trajectory.GridResolution)
    links.link(arguments.shared_by_paths(), trajectory, [grid])
    if "GridResolution" not in properties:
        scene.impose(grid, GridResolution=choices.GRID_RESOLUTIONS[len(model.window)])
    return trajectory, grid


def _copy_of(field: Proxy) -> Proxy:
    # Left out, the input would be whatever is selected.
    inputs = {"Input": field.Input} if compat.has(field, "Input") else {}
    copy = getattr(simple, field.GetXMLName())(registrationName="Model", **inputs)
    copy.SMProxy.Copy(field.SMProxy)
    copy.SMProxy.UpdateVTKObjects()
    return copy


def _lay_out(trajectory: Proxy, grid: Proxy, panel: Proxy, runs: int) -> Figure:
    plane_view, time_view = _create_views(trajectory, grid, panel, runs)
    share = PLANE_SHARE_IN_GUI if compat.is_in_gui(plane_view) else PLANE_SHARE
    result, = _present("Hebbian learning", tabs.Split(plane_view, time_view, share), [plane_view])
    simple.SetActiveSource(panel)
    return result


def _create_views(trajectory: Proxy, grid: Proxy, panel: Proxy, runs: int) -> tuple[Proxy, Proxy]:
    with views.building():
        plane_view = layers.create_plane_view(trajectory, grid, panel)
        time_view = chart.create_time_view(trajectory)
        if runs:
            layers.add(plane_view, "runs", layers.create_runs(trajectory, int(runs)))
    live.watch(plane_view)
    return plane_view, time_view


def _present(title: str, content: tabs.Split, plane_views: list[Proxy]) -> list[Figure]:
    tabs.create(title, content, page_options.usual_pixels(len(plane_views)))
    for view in plane_views:
        view.StillRender()
    return [Figure(view) for view in plane_views]
