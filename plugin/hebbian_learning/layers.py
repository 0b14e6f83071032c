"""Builds the view of weight space, one layer at a time."""
import json
from typing import Any

from paraview import simple

from . import compat, links, outcomes, scene, style
from .scene import Proxy

# Where a marker is white, in coordinates that put its rim at radius 1.
MARKER_HOLES = {
    "filled": "false",
    "open": "radius < 0.66",
    "half": "radius < 0.66 && offsetVCVSOutput.x > 0.0",
    "dotted": "radius < 0.72 && radius > 0.38",
}
MARKER_SHADER = """//VTK::Color::Impl
float radius = length(offsetVCVSOutput.xy);
if (radius > 1.0) discard;
if (%s) { ambientColor = vec3(1.0); diffuseColor = vec3(0.0); }
"""
# In the cube, a path that runs towards the camera would cut through its marker.
IN_FRONT = "gl_FragDepth = 0.01 * gl_FragCoord.z;\n"
# The depth that VTK gives a tube lets thin lines behind it show through. Where lines coincide in
# the cube, the later layer must win.
FLAT_TUBE = json.dumps([dict(type="fragment", original="//VTK::TCoord::Impl",
                             replacement="gl_FragDepth = gl_FragCoord.z - 0.004 * %d.0;")])


def create_plane_view(trajectory: Proxy, grid: Proxy) -> Proxy:
    view = scene.tag(simple.CreateView("RenderView"), "plane")
    compat.assign(
        view, UseColorPaletteForBackground=0, Background=style.WHITE, OrientationAxesVisibility=0,
        CameraParallelProjection=1)
    _style_axes(view.AxesGrid)
    _add_legend(view)
    for role in ("caption", "key"):
        text = simple.Text(registrationName=role.title(), Text="")
        scene.tag(simple.Show(text, view, WindowLocation="Any Location", Interactivity=0,
                              Color=style.INK, Justification="Left"), role)

    _show(view, "grid", grid, "CELLS")
    _show(view, "path", trajectory, "CELLS")
    for is_end, role in enumerate(("start", "end")):
        markers = simple.OutputPort(trajectory, scene.MARKERS_PORT)
        _show(view, role, _select(f"{role.title()} marker", markers, "IsEnd", is_end))
    return view


def add_basins(view: Proxy, field: Proxy) -> None:
    basins = simple.HebbianBasins(registrationName="Basins", Input=field)
    _show(view, "basins", basins)


def add_landmarks(view: Proxy, field: Proxy) -> None:
    landmarks = simple.HebbianLandmarks(registrationName="Landmarks", Input=field)
    for role, port in (("continua", 0), ("separatrices", 1), ("guides", 3)):
        _show(view, role, simple.OutputPort(landmarks, port))
    guides = simple.OutputPort(landmarks, 3)
    _show(view, "eigenvectors", _select("Eigenvectors", guides, "Kind", 0, association="CELLS"))
    repelling = map(style.STABILITIES.index, ("saddle", "unstable"))
    _show(view, "repelling", _select("Unstable lines", landmarks, "Stability", *repelling))
    isolated = simple.ExtractCellsByType(
        registrationName="Isolated points", Input=landmarks, CellTypes=["Vertex"])
    framed = simple.ExtractCellsByRegion(
        registrationName="In the window", Input=isolated, IntersectWith="Box")
    for value, role in enumerate(style.STABILITIES):
        _show(view, role, _select(f"{role.title()} points", framed, "Stability", value))


def add_patterns(view: Proxy, field: Proxy) -> None:
    _show(view, "patterns", simple.OutputPort(field, 1))


def _select(name: str, source: Proxy, array: str, *values: int,
            association: str = "POINTS") -> Proxy:
    selection = simple.Threshold(registrationName=name, Input=source, Scalars=[association, array])
    # Given at creation, a limit of 0 would be replaced by the array's range.
    selection.LowerThreshold, selection.UpperThreshold = min(values), max(values)
    return selection


def _show(view: Proxy, role: str, source: Proxy, association: str = "POINTS") -> None:
    layer = style.LAYERS[role]
    display = scene.tag(simple.Show(source, view), role)
    look: dict[str, Any] = dict(Representation="Surface", Ambient=1, Diffuse=0, PointSize=1,
                                LineWidth=layer.size)
    if layer.colour:
        look.update(ColorArrayName=["POINTS", ""], AmbientColor=layer.colour,
                    DiffuseColor=layer.colour)
    else:
        look.update(ColorArrayName=[association, outcomes.ARRAY],
                    LookupTable=scene.part(view, "legend").LookupTable)
    if layer.marker:
        # Splats face the camera, so the same markers serve the plane and the cube.
        shader = MARKER_SHADER % MARKER_HOLES[layer.marker]
        look.update(Representation="Point Gaussian", ShaderPreset="Custom", PointSize=layer.size,
                    CustomShader=shader + IN_FRONT if layer.opacity == 1 else shader)
    elif layer.size > 2:
        # Unlit tubes are flat lines that keep their width round a bend.
        look.update(RenderLinesAsTubes=1, UseShaderReplacements=1,
                    ShaderReplacements=FLAT_TUBE % list(style.LAYERS).index(role))
    compat.assign(display, **look)


def _add_legend(view: Proxy) -> None:
    """Each view has a copy of the shared colour table, so that it can list its own outcomes."""
    manager = view.SMProxy.GetSessionProxyManager()
    table = simple.GetColorTransferFunction(links.unused_name(
        outcomes.ARRAY, lambda name: manager.GetProxy("lookup_tables", f"{name}.PVLookupTable")))
    links.link(["IndexedLookup", "AnnotationsInitialized", "IndexedColors"],
               simple.GetColorTransferFunction(outcomes.ARRAY), [table])
    table.AutomaticRescaleRangeMode = "Never"
    table.ShowCategoricalColorsinDataRangeOnly = 1
    compat.assign(
        scene.tag(simple.GetScalarBar(table, view), "legend"),
        Title=outcomes.TITLE, ComponentTitle="", HorizontalTitle=1, TitleJustification="Left",
        TitleColor=style.INK, LabelColor=style.INK,
        TextPosition="Ticks left/bottom, annotations right/top", AutoOrient=0,
        Orientation="Vertical", WindowLocation="Any Location", Visibility=1)


def _style_axes(axes: Proxy) -> None:
    compat.assign(axes, Visibility=1, UseCustomBounds=1, ShowTicks=0, GridColor=style.FRAME)
    for axis in "XYZ":
        compat.assign(axes, **{f"{axis}AxisUseCustomLabels": 1,
                               f"{axis}LabelColor": style.INK,
                               f"{axis}TitleColor": style.INK})
