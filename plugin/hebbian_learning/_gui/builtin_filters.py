"""Settings for ParaView's own filters when the menu adds them to a flow field.

They are made on that one filter, where the user can see and change them.
"""
from typing import Any

import numpy as np
from paraview import servermanager, simple

from .._common import palettes, style
from .._paraview import compat, scene
from .._paraview.scene import Proxy

SEEDS = (12, 11)
GLYPHS = 400


def _extent(source: Proxy) -> tuple[Any, Any, Any]:
    """The lower corner, the sides and the number of points of the input, along each axis."""
    data = source.Input.GetDataInformation()
    low, high = np.reshape(data.GetBounds(), (3, 2)).T
    return low, high - low, np.diff(np.reshape(data.GetExtent(), (3, 2))).ravel() + 1


def _tune_stream_tracer(tracer: Proxy) -> None:
    """The usual seeds lie on the diagonal, which is a separatrix, and a line never ends there."""
    low, sides, counts = _extent(tracer)
    flat = counts[2] == 1
    if flat:
        # Neither kind of seed that the filter offers can cover a plane.
        seeds = servermanager.sources.Plane()
        margin = sides / (2 * np.array([*SEEDS, 1]) + 2)
        compat.assign(seeds, Origin=low + margin, XResolution=SEEDS[0], YResolution=SEEDS[1],
                      Point1=low + margin + (sides - 2 * margin) * [1, 0, 0],
                      Point2=low + margin + (sides - 2 * margin) * [0, 1, 0])
        compat.offer_helper(tracer, "Source", seeds)
    else:
        tracer.SeedType = "Point Cloud"
        compat.assign(tracer.SeedType, Center=low + sides / 2, Radius=sides.min() / 2,
                      NumberOfPoints=150)
    speeds = tracer.Input.PointData["Speed"].GetRange()
    compat.assign(tracer, Vectors=["POINTS", "Flow"], IntegrationDirection="FORWARD",
                  MaximumSteps=400, MaximumStreamlineLength=float(sides.sum()),
                  TerminalSpeed=1e-4 * speeds[1], ComputeVorticity=0)


def _tune_glyph(glyph: Proxy) -> None:
    """Arrows of one length on an even lattice, since speeds differ a hundredfold."""
    _, sides, counts = _extent(glyph)
    total = int(counts.prod())
    wanted = max(total // GLYPHS, 1)

    def spacing(stride: int) -> float:
        picked = np.transpose(np.unravel_index(np.arange(0, total, stride), counts, order="F"))
        places = picked * sides / np.maximum(counts - 1, 1)
        middle = places[np.argmin(np.linalg.norm(places - sides / 2, axis=1))]
        return float(np.sort(np.linalg.norm(places - middle, axis=1))[1])

    strides = np.unique(np.linspace(wanted, 1.3 * wanted, 60).astype(int))
    stride = int(max(strides, key=spacing))
    compat.assign(glyph, OrientationArray=["POINTS", "Flow"],
                  ScaleArray=["POINTS", "No scale array"], ScaleFactor=0.8 * spacing(stride),
                  GlyphMode="Every Nth Point", Stride=stride)
    compat.assign(glyph.GlyphType, TipRadius=0.2, ShaftRadius=0.06)


TUNERS = {"StreamTracer": _tune_stream_tracer, "Glyph": _tune_glyph}


def apply_style(view: Proxy, display: Proxy, in_figure: bool) -> None:
    """One colour that shows on what lies behind; in a figure, the colour of its arrows."""
    if view.GetXMLName() != "RenderView":
        return
    colour = style.SLATE if in_figure else style.INK
    field = scene.upstream(scene.source_of(display))
    grounds = [shown for shown in view.Representations if scene.upstream(shown) == field
               and compat.has(shown, "ColorArrayName") and shown.Visibility
               and shown.ColorArrayName[1] and shown.Representation != "Outline"]
    if not grounds and np.mean(view.GetRenderer().GetBackground()) < 0.5:
        colour = style.WHITE
    compat.assign(display, ColorArrayName=["POINTS", ""], AmbientColor=colour, DiffuseColor=colour,
                  Ambient=1, Diffuse=0, LineWidth=1.5)
    for ground in grounds:
        _make_pale(view, ground)


def _make_pale(view: Proxy, ground: Proxy) -> None:
    """ParaView's colours run from dark through pale to dark, so no line shows on all of them."""
    if ground.UseSeparateColorMap:
        return
    usual, had_bar = ground.LookupTable, ground.IsScalarBarVisible(view.SMProxy)
    simple.ColorBy(ground, ground.ColorArrayName[:], separate=True)
    ends = usual.RGBPoints[0], usual.RGBPoints[-4]
    compat.assign(ground.LookupTable, ColorSpace="Lab", RGBPoints=[
        number for value, colour in zip(ends, palettes.SPEED) for number in (value, *colour)])
    simple.HideScalarBarIfNotNeeded(usual, view)
    ground.SetScalarBarVisibility(view, had_bar)
