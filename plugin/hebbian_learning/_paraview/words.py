"""Puts the caption and the key into the view of weight space."""
from .._common import captions, shapes
from . import scene
from .compat import offset_name
from .scene import Model, Proxy


def key_lines(parts: dict[str, Proxy], model: Model) -> list[str]:
    shown = {role: display for role, display in parts.items() if display.Visibility}
    lines, cycles, cloud = [], None, None
    if fixed := shown.get("fixed") or shown.get("continua"):
        # The fixed points are too slow to fetch at each render.
        if (lines := scene.recall(fixed, "Key")) is None:
            lines = captions.fixed_point_lines(shapes.Mesh(scene.fetch(fixed)), model)
            scene.remember(fixed, "Key", lines)
    if "cycles" in shown:
        kinds = shown["cycles"].Input.GetDataInformation().GetArrayInformation("Stability", 1)
        cycles = kinds and kinds.GetComponentRange(0)
    if patterns := shown.get("patterns"):
        cloud = patterns.Scale[0] / model.stretch[0], patterns.GetProperty(offset_name(patterns))[:]
    return lines + captions.key_lines(model, shown, cycles, cloud)


def forget_fixed_points(parts: dict[str, Proxy]) -> None:
    for role in parts.keys() & {"fixed", "continua"}:
        scene.remember(parts[role], "Key", None)


def write(display: Proxy, lines: list[str]) -> None:
    scene.suggest(display.Input, Text=marked_up(lines))


def marked_up(lines: list[str]) -> str:
    return captions.verbatim("\n".join(lines))


def text_of(display: Proxy) -> str:
    """The words that a caption shows, without the markup that VTK needs."""
    return display.Input.Text.replace(captions.BAR, "|").replace(r"\$", "$")
