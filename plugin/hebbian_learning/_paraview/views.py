"""What every page starts from: a white view, its texts and its legends."""
from contextlib import contextmanager
from typing import Iterator

from paraview import simple
from vtkmodules.vtkCommonCore import vtkGarbageCollector

from .._common import palettes, style
from .._pictures import colour_tables
from . import compat, links, scene, undo
from .scene import Proxy

_building: list[bool] = []


@contextmanager
def building() -> Iterator[None]:
    """Marks the displays that are made inside it as ours, and leaves the selection as it was."""
    selected = simple.GetActiveSource()
    _building.append(True)
    # Otherwise VTK searches for loops of references many times over for each display.
    vtkGarbageCollector.DeferredCollectionPush()
    try:
        yield
    finally:
        vtkGarbageCollector.DeferredCollectionPop()
        _building.pop()
        if simple.GetActiveSource() != selected:
            simple.SetActiveSource(selected)


@contextmanager
def all_or_nothing(label: str) -> Iterator[None]:
    """One step to undo. If it fails, the sources that it made are deleted again."""
    before = set(simple.GetSources())
    with undo.one_step(label):
        try:
            yield
        except BaseException:
            made = [source for key, source in simple.GetSources().items() if key not in before]
            for source in sorted(made, key=lambda source: -source.GetGlobalID()):
                simple.Delete(source)
            raise


def is_building() -> bool:
    return bool(_building)


def create_white_view() -> Proxy:
    compat.keep_cameras()
    view = compat.assign(
        simple.CreateView("RenderView"), UseColorPaletteForBackground=0, Background=style.WHITE,
        OrientationAxesVisibility=0, CameraParallelProjection=1)
    axes = compat.assign(view.AxesGrid, Visibility=1, UseCustomBounds=1, ShowTicks=0,
                         GridColor=style.FRAME)
    for axis in "XYZ":
        compat.assign(axes, **{f"{axis}AxisUseCustomLabels": 1, f"{axis}LabelColor": style.INK,
                               f"{axis}TitleColor": style.INK, f"{axis}TitleBold": 0,
                               f"{axis}LabelBold": 0})
    return view


def add_text(view: Proxy, role: str, text: Proxy) -> None:
    scene.tag(simple.Show(text, view, "TextSourceRepresentation", WindowLocation="Any Location",
                          Interactivity=0, Color=style.INK, Justification="Left"), role)


def add_bar(view: Proxy, table: Proxy, palette: str) -> Proxy:
    return compat.assign(
        simple.GetScalarBar(table, view), Title=colour_tables.TABLES[palette].title,
        ComponentTitle="", HorizontalTitle=1, TitleJustification="Left",
        TitleColor=style.INK, LabelColor=style.INK,
        TextPosition="Ticks left/bottom, annotations right/top", AutoOrient=0,
        Orientation="Vertical", WindowLocation="Any Location", Visibility=1)


def add_outcome_legend(view: Proxy) -> Proxy:
    """Each view has a copy of the shared colour table, so that it can list its own outcomes."""
    table = simple.GetColorTransferFunction(links.unused_name(palettes.OUTCOME, scene.colour_table))
    links.link(["IndexedLookup", "AnnotationsInitialized", "IndexedColors"],
               simple.GetColorTransferFunction(palettes.OUTCOME), [table])
    table.AutomaticRescaleRangeMode = "Never"
    table.ShowCategoricalColorsinDataRangeOnly = 1
    return scene.tag(add_bar(view, table, palettes.OUTCOME), "legend")
