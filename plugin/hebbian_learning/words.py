"""The words round the view of weight space: its caption and its key."""
import re
import textwrap

from . import palettes, scene, shapes, style
from .compat import offset_name
from .scene import Model, Proxy

# VTK reads "|" as the edge of a table's cell, and cannot escape it.
BAR = "\N{DIVIDES}"
GLUE = "\N{NO-BREAK SPACE}"
# The spaces round an equals sign, and those within a row of a matrix.
UNBROKEN = re.compile(r" (?==)|(?<==) |(?<=\d) (?=-?\d)")
MOST_LINES = 4


def caption_lines(model: Model, columns: float) -> list[str]:
    inputs = ", ".join(f"u{subscript} = {name}" for subscript, name in zip("₁₂₃", model.inputs))
    lines = [line for text in (model.caption, inputs)
             for line in textwrap.wrap(UNBROKEN.sub(GLUE, printable(text)),
                                       max(int(columns), 20), max_lines=MOST_LINES,
                                       placeholder=" …")]
    return [line.replace(GLUE, " ") for line in lines]


def printable(text: str) -> str:
    """XML, and so an SVG or a state file, cannot hold a control character."""
    return "".join(letter if letter.isprintable() else " " if letter.isspace()
                   else ascii(letter)[1:-1] for letter in text)


def key_lines(parts: dict[str, Proxy], model: Model) -> list[str]:
    """Explains the symbols that the colour legend cannot."""
    shown = {role: display for role, display in parts.items() if display.Visibility}
    lines = []
    if fixed := shown.get("fixed") or shown.get("continua"):
        noted = scene.recall(fixed, "Key")
        lines += _note_fixed_points(fixed, model) if noted is None else noted
    if "cycles" in shown and (
            kinds := shown["cycles"].Input.GetDataInformation().GetArrayInformation("Stability", 1)):
        lowest, highest = kinds.GetComponentRange(0)
        lines += ["━ stable cycle"] * (lowest == 0) + ["red: unstable cycle"] * (highest > 0)
    if "nullclines" in shown:
        lines += [f"{colour}: ẇ{subscript} = 0" for colour, subscript, _ in zip(
            palettes.WEIGHT_COLOURS, "₁₂₃", model.window)]
    if "runs" in shown:
        lines += ["grey: online runs"]
    if "patterns" in shown:
        patterns = shown["patterns"]
        lines += ["dots: patterns", f"× {patterns.Scale[0]:g}"]
        if any(patterns.GetProperty(offset_name(patterns))[:2]):
            lines += ["about the centre"]
    return lines


def forget_fixed_points(parts: dict[str, Proxy]) -> None:
    for role in parts.keys() & {"fixed", "continua"}:
        scene.remember(parts[role], "Key", None)


def _note_fixed_points(display: Proxy, model: Model) -> list[str]:
    """Keeps the key's lines for the fixed points, which are too slow to fetch at each render."""
    mesh = shapes.Mesh(scene.fetch(display))
    lines = []
    if mesh.cells:
        stability, framed = mesh.point_values("Stability"), model.frames(mesh.points)
        isolated = {stability[i] for i in mesh.points_in(0) if framed[i]}
        lines += [f"{style.MARKER_SYMBOLS[style.STABILITY_MARKERS[value]]} {name}"
                  for value, name in enumerate(palettes.STABILITIES) if value in isolated]
        hollow = {shapes.repels(stability[cell[i:i + 2]])
                  for cell in mesh.cells_of(1) for i in range(len(cell) - 1)}
        lines += [text for repels, text in ((False, "━ stable line"), (True, "═ unstable line"))
                  if repels in hollow]
    scene.remember(display, "Key", lines)
    return lines


def write(display: Proxy, lines: list[str]) -> None:
    scene.suggest(display.Input, Text="\n".join(lines).replace("$", r"\$").replace("|", BAR))


def text_of(display: Proxy) -> str:
    """The words that a caption shows, without the markup that VTK needs."""
    return display.Input.Text.replace(BAR, "|").replace(r"\$", "$")
