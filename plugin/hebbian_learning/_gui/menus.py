"""What becomes of a source or filter that was made from a menu."""
from typing import Any, Callable, Optional

from paraview import simple
from paraview.modules.vtkPVVTKExtensionsCore import vtkPVXMLElement
from paraview.modules.vtkRemotingViews import vtkSMParaViewPipelineControllerWithRendering

from .._common import messages
from .._pages import controls, layers, phase_plane
from .._pages.registry import PAGES
from .._paraview import chart, compat, scene, sliders, tabs, trace, undo, views
from .._paraview.once import first_sight
from .._paraview.scene import Proxy
from . import builtin_filters


def on_created(source: Proxy) -> None:
    """Its panel is not yet applied, and the selection is still what it was before."""
    kind, selected = source.GetXMLName(), simple.GetActiveSource()
    field = selected[0] if scene.is_flow_field(selected) else None
    if kind in builtin_filters.TUNERS and scene.is_flow_field(source.Input):
        builtin_filters.TUNERS[kind](scene.tag(source, "flow"))
    elif kind == "HebbianFigure":
        controls.share_model(source, field)
    elif kind == "HebbianPatternFile":
        source.WaitForFile = 1
    elif kind == "HebbianTrajectories" and field:
        source.Model = field
    elif kind in PAGES:
        PAGES[kind].on_created(source)
    elif kind == "HebbianOnlineLearning" and (view := _figure_of(source)):
        source.Start, source.NumberOfRuns = scene.part(view, "path").Input.Start[:], layers.RUNS

    def on_first_apply(raw: Any, _: str) -> None:
        raw.RemoveObserver(observer)
        applied = compat.wrap(raw)
        view = simple.GetActiveView()
        is_on_page = view and scene.role_of(view)
        if kind.startswith("Hebbian"):
            act_at_once(applied)
            has_page = kind in ("HebbianFigure", *PAGES)
            is_ours = has_page or is_on_page or (kind in layers.ROLES and _figure_of(applied))
        else:
            # Points or lines from a file may be meant for the plane.
            data = applied.GetDataInformation()
            is_ours = is_on_page and any(map(data.DataSetTypeIsA, ("vtkTable", "vtkImageData")))
        if is_ours:
            _instead_of_showing(raw, lambda: _show_or_say_why(applied, field))

    hints = source.SMProxy.GetHints()
    if kind.startswith("Hebbian") or (hints and hints.FindNestedElementByName("ReaderFactory")):
        observer = source.SMProxy.AddObserver("UpdateDataEvent", on_first_apply)


def act_at_once(source: Proxy) -> None:
    """Once a source has been applied, each edit in its panel acts at once."""
    sliders.auto_apply(source)
    if source.GetXMLName() == "HebbianFlowFieldFromPatterns":
        source.SMProxy.AddObserver(
            "UpdateDataEvent", lambda raw, _: compat.later(lambda: _name_columns(raw)))
        compat.later(lambda: _name_columns(source.SMProxy))


@undo.derived
def _name_columns(raw: Any) -> None:
    """A column that was left blank shows the one that is in use."""
    blank = [index for index in range(2) if not raw.GetProperty(f"Column{index + 1}").GetElement(0)]
    if blank and raw.GetSessionProxyManager().GetProxyName("sources", raw):
        field = compat.wrap(raw)
        if model := scene.read_model(field, 0):
            scene.impose(field, **{f"Column{index + 1}": model.inputs[index] for index in blank})
            if first_sight(table := field.Input.SMProxy, "columns"):
                table.AddObserver("UpdateEvent", _blank_columns)
            sliders.redraw()


@undo.unrecorded()
def _blank_columns(table: Any, _: str) -> None:
    """The table is about to change, as by Undo too, and may lack the columns that nobody chose."""
    for raw in map(table.GetConsumerProxy, range(table.GetNumberOfConsumers())):
        if raw.GetXMLName() == "HebbianFlowFieldFromPatterns":
            field = compat.wrap(raw)
            for name in scene.suggested(field):
                raw.GetProperty(name).SetElement(0, scene.chosen(field, name, ""))
            raw.UpdateVTKObjects()


@trace.as_one_call
def show(source: Proxy, field: Optional[Proxy] = None) -> Any:
    kind = source.GetXMLName()
    with views.all_or_nothing(f"Show {source.GetXMLLabel()}"):
        if kind == "HebbianFigure":
            simple.RenameSource("Figure", source)
            return phase_plane.figure_for(source, field)
        if kind in PAGES:
            # The page opens even after bad input, so that it is there once that is corrected.
            PAGES[kind].open(source)
        elif kind in layers.ROLES and (view := _figure_of(source)):
            _join(source, view)
        else:
            _open_tab(source)
    return None


def _show_or_say_why(source: Proxy, field: Optional[Proxy]) -> None:
    try:
        show(source, field=field if source.GetXMLName() == "HebbianFigure" else None)
    except ValueError as error:
        messages.fail(str(error))


def _open_tab(source: Proxy) -> None:
    """ParaView would draw it over the page that is open, or split that to make room."""
    is_table = source.GetDataInformation().DataSetTypeIsA("vtkTable")
    view = simple.CreateView("SpreadSheetView" if is_table else "RenderView")
    tabs.create(source.GetSessionProxyManager().GetProxyName("sources", source.SMProxy), view)
    simple.Show(source, view)
    if not is_table:
        view.ResetCamera()
    view.StillRender()


def _figure_of(source: Proxy) -> Optional[Proxy]:
    """The plane of a figure of the source's model, in the open tab for choice."""
    field = scene.upstream(source)
    planes = [view for view in scene.plane_views() if field and scene.field_of(view) == field]
    layout = simple.GetLayout() if simple.GetActiveView() else None
    return min(planes, key=lambda view: simple.GetLayout(view) != layout, default=None)


def _instead_of_showing(source: Any, job: Callable[[], None]) -> None:
    """Apply is about to read the hints that say where each port is shown. For now, nowhere."""
    hints, added = source.GetHints(), []
    elements = map(hints.GetNestedElement, range(hints.GetNumberOfNestedElements()))
    removed = [element for element in elements if element.GetName() == "View"]
    controller = vtkSMParaViewPipelineControllerWithRendering()
    for port in range(source.GetNumberOfOutputPorts()):
        icon = controller.GetPipelineIcon(source, port) or "GEOMETRY"
        for name, key, value in (("View", "type", "None"), ("PipelineIcon", "name", icon)):
            added.append(vtkPVXMLElement())
            added[-1].SetName(name)
            added[-1].AddAttribute("port", str(port))
            added[-1].AddAttribute(key, value)

    def exchange(old: list[Any], new: list[Any]) -> None:
        for element in old:
            hints.RemoveNestedElement(element)
        for element in new:
            hints.AddNestedElement(element)

    def finish() -> None:
        exchange(added, removed)
        job()

    exchange(removed, added)
    compat.later(finish)


def _join(source: Proxy, view: Proxy) -> None:
    """The source takes the place of the figure's own filter of its kind."""
    trajectory = scene.source_of(scene.part(view, "path"))
    time_view = scene.time_view_of(trajectory)
    panels = (view, time_view) if time_view else (view,)
    roles = layers.ROLES[source.GetXMLName()]
    switched = {role for group in controls.SWITCHES.values() for role in group} & set(roles)
    for panel in panels:
        for role, display in scene.displays(panel):
            if chart.LAYER_OF.get(role, role) in switched:
                display.Visibility = 0
                display.SMProxy.RemoveAnnotation(scene.ROLE)
    if "runs" in roles and source.Start[:] == trajectory.Start[:]:
        layers.follow_path(source, trajectory)
    with views.building():
        for role in roles:
            # Markers at every start would bury the paths, and nullclines have their own tick-box.
            if role not in ("markers", "nullclines"):
                layers.add(view, role, source)
    simple.SetActiveView(view)
    for panel in panels:
        panel.StillRender()
