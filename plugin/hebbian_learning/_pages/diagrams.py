"""Pages that show where a rule's behaviour changes: the bifurcation diagram and the map."""
from typing import Any, Callable, Optional

from paraview import simple

from .._common import arguments, style
from .._paraview import compat, legend, reading, scene, screen, tabs, views
from .._paraview.scene import Proxy
from .._pictures import diagram as diagram_picture
from .._pictures.drawing import Drawing
from .._pictures.picture import Column
from . import branch_chart, region_view, sweep_parameters


class Panel(Drawing):
    """One view of a filter on a flow field. Its PNG is the vector page, in pixels."""

    def __init__(self, view: Proxy, source: Proxy) -> None:
        self.view, self.field, self.layout = view, source.Input, simple.GetLayout(view)


class Diagram(Panel):
    """The proxies of a bifurcation diagram: `field`, `sweep`, `view` and `layout`."""

    def __init__(self, view: Proxy) -> None:
        self.sweep = branch_chart.sweep_of(view)
        super().__init__(view, self.sweep)

    def _columns(self) -> list[Column]:
        self.view.StillRender()
        usual = diagram_picture.chart(scene.outputs_of(self.sweep))
        return [[diagram_picture.with_callouts(reading.changed_chart(self.view, usual))]]


class StabilityMap(Panel):
    """The proxies of a stability map: `field`, `map`, `view` and `layout`."""

    def __init__(self, view: Proxy) -> None:
        self.map = region_view.map_of(view)
        super().__init__(view, self.map)

    def _columns(self) -> list[Column]:
        self.view.StillRender()
        return [region_view.column_of(self.map)]


@views.all_or_nothing("Create a diagram")
def diagram(*, field: Optional[Proxy] = None, **properties: Any) -> Diagram:
    """Draws a weight's fixed points and cycles against a parameter, in a new layout.

    `properties` are those of HebbianFlowField and HebbianSweep, and `field` is an existing flow
    field. A parameter or a Range that is not given is chosen to suit the rule.
    """
    sweep = _create_filter("HebbianSweep", "Sweep", field, {"ComputeBasins": 0, **properties})
    return Diagram(open_page("Bifurcation diagram", branch_chart.create_view, sweep))


@views.all_or_nothing("Create a stability map")
def stability_map(*, field: Optional[Proxy] = None, **properties: Any) -> StabilityMap:
    """Draws the regions of a plane of two parameters, and their borders, in a new layout.

    The arguments are as for diagram(), with the properties of HebbianStabilityMap.
    """
    source = _create_filter("HebbianStabilityMap", "Stability map", field, properties)
    return StabilityMap(open_page("Stability map", region_view.create_view, source))


def open_page(title: str, create_view: Callable[[Proxy], Proxy], source: Proxy) -> Proxy:
    with views.building():
        view = create_view(source)
    tabs.create(title, view, style.PANEL_PIXELS)
    view.StillRender()
    return view


def _create_filter(kind: str, name: str, given: Optional[Proxy],
                   properties: dict[str, Any]) -> Proxy:
    for_field, for_filter = arguments.split(properties, given, kind)
    screen.require()
    field = compat.assign(given or simple.HebbianFlowField(registrationName="Model"), **for_field)
    if not scene.suitable_time_step(field):
        raise ValueError(arguments.NOTHING_TO_DRAW)
    source = getattr(simple, kind)(registrationName=name, Input=field, **for_filter)
    sweep_parameters.choose(source, for_filter)
    sweep_parameters.require_use(source)
    source.UpdatePipeline()
    if not legend.model_of(source):
        raise ValueError(arguments.NOTHING_TO_DRAW)
    simple.SetActiveSource(field)
    return source
