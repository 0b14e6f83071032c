"""Builds the view of weight space, one layer at a time."""
from typing import Any, Optional

from paraview import simple

from .._common import choices, layer_specs, style
from .._common.layer_specs import COLOURINGS, ROLES
from .._paraview import chart, compat, links, scene, views
from .._paraview.once import first_sight
from .._paraview.scene import Model, Proxy

# These get ParaView's full display, which takes fifteen times as long to make as a plain surface.
# Left to choose which, ParaView would first make a prototype of every kind.
FULL_DISPLAYS = {"basins": "UniformGridRepresentation", "grid": "GeometryRepresentation",
                 "path": "GeometryRepresentation"}
PLAIN = "SurfaceRepresentation"
EVERYDAY = ("LineWidth", "PointSize", "Opacity", "AmbientColor")
RUNS = 10


def create_plane_view(trajectory: Proxy, grid: Proxy, controls: Proxy) -> Proxy:
    view = scene.tag(views.create_white_view(), "plane")
    views.add_outcome_legend(view)
    views.add_text(view, "caption", simple.Text(registrationName="Caption", Text=""))
    views.add_text(view, "key", controls)
    show(view, "grid", grid)
    show(view, "path", trajectory)
    show(view, "markers", trajectory[layer_specs.MARKERS_PORT])
    _show_patterns(view, trajectory.Model)
    return view


def change_model(view: Proxy, old: Proxy, new: Proxy) -> None:
    """Makes the layers that were drawn from one flow field show another."""
    for role, display in scene.displays(view):
        source = scene.source_of(display) if role in style.LAYERS else None
        while source and scene.upstream(source) != old:
            source = scene.upstream(source)
        if role == "patterns":
            simple.Delete(display)
        elif source:
            setattr(source, "Model" if compat.has(source, "Model") else "Input", new)
    with views.building():
        _show_patterns(view, new)


def _show_patterns(view: Proxy, field: Proxy) -> None:
    if field.GetXMLName() == "HebbianFlowFieldFromPatterns":
        show(view, "patterns", field[layer_specs.PATTERNS_PORT])


def add(view: Proxy, role: str, source: Optional[Proxy] = None) -> None:
    """Shows a layer from the given filter, or the figure's own, which is made if need be."""
    if role == "arrows":
        return show(view, role, _create_arrows(scene.field_of(view)))
    kind = source.GetXMLName() if source else layer_specs.filter_of(role)
    source = source or find_source(view, kind) or _create(view, kind)
    show(view, role, source[ROLES[kind].index(role)])
    time_view = scene.time_view_of(scene.part(view, "path").Input)
    if time_view and role in ("runs", "paths"):
        if role == "runs":
            chart.add_band(time_view, source)
        chart.add_series(time_view, role, source)


def find_source(view: Proxy, kind: str) -> Optional[Proxy]:
    sources = (scene.source_of(display) for role, display in scene.displays(view)
               if role in style.LAYERS)
    return next((source for source in sources if source.GetXMLName() == kind), None)


def show(view: Proxy, role: str, source: Proxy) -> None:
    # A selected source's panel would be built before it is tidied.
    simple.SetActiveSource(None)
    display = compat.hold(simple.Show(compat.hold(source), view, FULL_DISPLAYS.get(role, PLAIN)))
    apply_style(view, role, display)
    tidy_panel(role, display)


def tidy_panel(role: str, display: Proxy) -> None:
    """Leaves all but a few settings to the advanced panel. State files do not keep this.

    A plain surface lists everything it has, and the key's font editor is so wide that the
    figure's settings above it would scroll out of sight.
    """
    raw = display.SMProxy
    if (role == "key" or raw.GetXMLName() == PLAIN) and first_sight(raw, "tidied"):
        for group in map(raw.GetPropertyGroup, range(raw.GetNumberOfPropertyGroups())):
            group.SetPanelVisibility("advanced")
        for name, setting in compat.settings(raw).items():
            # It has no widget, and ParaView 6's colour menu would warn if a text is selected.
            if name == "LookupTable":
                continue
            if setting.GetPanelVisibility() == "default" or name in EVERYDAY:
                setting.SetPanelVisibility("default" if name in EVERYDAY else "advanced")


def apply_style(view: Proxy, role: str, display: Proxy) -> None:
    layer = style.LAYERS[role]
    look: dict[str, Any] = dict(Specular=0, LineWidth=layer.width, PointSize=layer.diameter,
                                RenderPointsAsSpheres=int(layer.diameter > 1))
    if layer.colour:
        look.update(ColorArrayName=["POINTS", ""], AmbientColor=layer.colour,
                    DiffuseColor=layer.colour)
    else:
        *array, table = layer_specs.colouring(role)
        look.update(ColorArrayName=array, LookupTable=simple.GetColorTransferFunction(table)
                    if role in COLOURINGS else scene.part(view, "legend").LookupTable)
    compat.assign(scene.tag(display, role), **look)
    scene.impose(display, Ambient=1, Diffuse=0, Opacity=layer.opacity)


def hide_stray_bars(view: Proxy) -> None:
    """The GUI adds a colour bar to whatever it shows, but these layers are explained already."""
    tables = [scene.colour_table(table) for _, _, table in COLOURINGS.values()]
    for display in view.Representations:
        if (display.GetXMLName() == "ScalarBarWidgetRepresentation" and display.Visibility
                and display.LookupTable in tables):
            display.Visibility = 0


def follow_path(runs: Proxy, trajectory: Proxy) -> None:
    """Starts online runs where the path does, and lets the figure choose their pace."""
    links.link(["Start"], trajectory, [runs])
    for name in ("LearningRate", "NumberOfPresentations"):
        if runs.SMProxy.GetProperty(name).IsValueDefault():
            scene.remember(runs, name, getattr(runs, name))
    adapt_runs(runs, trajectory)


def adapt_runs(runs: Proxy, trajectory: Proxy) -> None:
    field = trajectory.Model
    if scene.recall(runs, "LearningRate") and (step := scene.suitable_time_step(field)):
        tau = getattr(field, "Tau", 1.0)
        scene.suggest(runs, LearningRate=choices.learning_rate(step, tau))
        if runs.LearningRate > 0 and scene.recall(runs, "NumberOfPresentations"):
            scene.suggest(runs, NumberOfPresentations=choices.presentations(
                trajectory.NumberOfSteps * trajectory.TimeStep, runs.LearningRate, tau))


def adapt_arrows(glyphs: Proxy, model: Model) -> None:
    moving = glyphs.Input
    # A state file of version 1.1 has no such step.
    if compat.has(moving, "Transform"):
        scene.suggest(moving.Transform, Scale=model.stretch)
        moving = moving.Input
    field = moving.Input.Input.GetDataInformation()
    if speeds := field.GetArrayInformation("Speed", 0):
        _thin(moving.Input)
        fastest = speeds.GetComponentFiniteRange(0)[1]
        scene.suggest(moving, UpperThreshold=choices.SLOWEST_ARROW * fastest)
        scene.suggest(glyphs, ScaleFactor=choices.arrow_length(field.GetExtent(), model))


def _thin(samples: Proxy) -> None:
    stride, extent = choices.arrow_grid(samples.Input.GetDataInformation().GetExtent())
    scene.suggest(samples, SampleRateI=stride, SampleRateJ=stride, SampleRateK=stride, VOI=extent)


def create_runs(trajectory: Proxy, count: int) -> Proxy:
    runs = simple.HebbianOnlineLearning(registrationName="Online runs", Input=trajectory.Model,
                                        NumberOfRuns=count)
    follow_path(runs, trajectory)
    return runs


def _create(view: Proxy, kind: str) -> Proxy:
    trajectory = scene.source_of(scene.part(view, "path"))
    if kind == "HebbianOnlineLearning":
        return create_runs(trajectory, RUNS)
    return getattr(simple, kind)(registrationName=kind.removeprefix("Hebbian"),
                                 Input=trajectory.Model)


def _create_arrows(field: Proxy) -> Proxy:
    samples = simple.ExtractSubset(registrationName="Arrow grid", Input=field)
    _thin(samples)
    samples.UpdatePipeline()
    moving = simple.Threshold(registrationName="Moving", Input=samples, Scalars=["POINTS", "Speed"],
                              ThresholdMethod="Above Upper Threshold")
    stretched = simple.Transform(registrationName="Stretched", Input=moving)
    glyphs = simple.Glyph(
        registrationName="Arrows", Input=stretched, GlyphType="2D Glyph", GlyphMode="All Points",
        OrientationArray=["POINTS", "Flow"], ScaleArray=["POINTS", "No scale array"])
    glyphs.GlyphType.GlyphType = "Arrow"
    return glyphs
