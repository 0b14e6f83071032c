"""Gives the pages the proxies of patterns, images and starts that come as arrays or file names."""
import os
from typing import Any, Callable, Sequence

from paraview import servermanager, simple

from .._common import arguments, definitions
from .._common.arguments import (FIELD_FROM_PATTERNS, NETWORK, PATCHES, PATHS_FROM_POINTS,
                                 PATTERN_FILE, Values)
from .._paraview import links, trace, views
from .._paraview.scene import Proxy
from . import diagrams, layers, networks, phase_plane

# OpenDataFile may choose GDAL's reader, which gives the rows in another order.
READERS = {".png": "PNGSeriesReader", ".jpg": "JPEGSeriesReader", ".jpeg": "JPEGSeriesReader"}


def _create(kind: str, name: str, **properties: Any) -> Proxy:
    return getattr(simple, kind)(registrationName=name, **properties)


def _holding(name: str, given: Any, convert: str) -> Proxy:
    """A proxy stays as it is. `convert` names the function of `datasets` for anything else."""
    if hasattr(given, "SMProxy"):
        return given
    from .._engine import datasets  # the native plugin has no other use for this engine

    session = servermanager.ActiveConnection.Session
    if session.IsA("vtkSMSessionClient") or session.GetNumberOfProcesses(session.SERVERS) > 1:
        raise ValueError(f"{name.lower()} cannot be sent to a server or to other ranks. "
                         "Open it there, and give its proxy.")
    producer = _create("TrivialProducer", name)
    producer.GetClientSideObject().SetOutput(getattr(datasets, convert)(given).to_vtk())
    producer.UpdatePipeline()
    return producer


def _rows(kinds: list[str], patterns: Any, image: Any, properties: Values) -> tuple[Proxy, Values]:
    """The table of patterns, and the properties that are left for the filters below it."""
    source, own, rest = arguments.for_rows(kinds, patterns, image, properties)
    if source == PATTERN_FILE:
        return _create(source, "Patterns", **own), rest
    if source != PATCHES:
        return _holding("Patterns", patterns, "table"), rest
    name = os.fspath(image) if arguments.is_file_name(image) else ""
    reader = os.path.isfile(name) and READERS.get(os.path.splitext(name)[1].lower())
    picture = (_create(reader, "Image", FileNames=[name]) if reader else
               _holding("Image", image, "image"))
    return _create(source, "Patches", Input=picture, **own), rest


@trace.as_one_call
def figure(**given: Any) -> phase_plane.Figure:
    return _with_field(phase_plane.figure, "", **given)


@trace.as_one_call
def compare(rules: Sequence[str], **given: Any) -> phase_plane.Comparison:
    return _with_field(lambda **rest: phase_plane.compare(rules, **rest), "", **given)


@trace.as_one_call
def diagram(**given: Any) -> diagrams.Diagram:
    return _with_field(diagrams.diagram, "HebbianSweep", **given)


@trace.as_one_call
def stability_map(**given: Any) -> diagrams.StabilityMap:
    return _with_field(diagrams.stability_map, "HebbianStabilityMap", **given)


@trace.as_one_call
def receptive_fields(network: Any, patterns: Any, image: Any,
                     **properties: Any) -> networks.ReceptiveFields:
    if network is not None:
        return networks.receptive_fields(network)
    with views.all_or_nothing("Show receptive fields"):
        table, rest = _rows([NETWORK], patterns, image, properties)
        return networks.receptive_fields(
            _create(NETWORK, "Network", Input=table, **arguments.checked(NETWORK, rest)))


def _with_field(make: Callable[..., Any], kind: str, patterns: Any, image: Any, field: Any,
                **properties: Any) -> Any:
    starts = None if kind else properties.pop("starts")
    has_rows = arguments.has_rows(patterns, image, field)
    if not has_rows and starts is None:
        return make(field=field, **properties)
    with views.all_or_nothing("Draw data"):
        points = None if starts is None else _holding("Starts", starts, "points")
        if has_rows:
            table, properties = _rows([FIELD_FROM_PATTERNS, kind], patterns, image, properties)
            field = _create(FIELD_FROM_PATTERNS, "Model", Input=table)
        page = make(field=field, **properties)
        if has_rows and isinstance(page, phase_plane.Comparison):
            # Each column has a copy.
            simple.Delete(field)
        for each in getattr(page, "figures", [page]) if points else ():
            _add_paths(each, points)
        return page


def _add_paths(to: phase_plane.Figure, starts: Proxy) -> None:
    with views.building():
        paths = simple.HebbianTrajectoriesFromPoints(registrationName="Paths", Input=to.field,
                                                     Starts=starts)
        links.link([name for name in arguments.shared_by_paths()
                    if name in definitions.of(PATHS_FROM_POINTS)], to.trajectory, [paths])
        layers.add(to.plane_view, "paths", paths)
    to.plane_view.StillRender()
