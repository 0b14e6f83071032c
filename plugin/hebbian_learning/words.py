"""The words round the view of weight space: its caption, its key and its legend's labels."""
import re
import textwrap

from paraview import simple

from . import outcomes, scene, style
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
             for line in textwrap.wrap(UNBROKEN.sub(GLUE, text), max(int(columns), 20),
                                       max_lines=MOST_LINES, placeholder=" …")]
    return [line.replace(GLUE, " ") for line in lines]


def key_lines(parts: dict[str, Proxy]) -> list[str]:
    """Explains the symbols that the colour legend cannot."""
    shown = {role: display for role, display in parts.items() if display.Visibility}

    def count(role: str) -> tuple[int, int]:
        """A layer's points, and the segments of its lines."""
        if role not in shown:
            return 0, 0
        data = shown[role].Input.GetDataInformation()
        return data.GetNumberOfPoints(), data.GetNumberOfPoints() - data.GetNumberOfCells()

    lines = [f"{style.MARKER_SYMBOLS[str(style.LAYERS[role].marker)]} {role}"
             for role in style.STABILITIES if count(role)[0]]
    (_, segments), (_, hollow_segments) = count("continua"), count("repelling")
    if segments > hollow_segments:
        lines += ["━ stable line"]
    if hollow_segments:
        lines += ["═ unstable line"]
    if "patterns" in shown:
        lines += ["dots: patterns", f"× {shown['patterns'].Scale[0]:g}"]
        if any(scene.offset_of(shown["patterns"])[:2]):
            lines += ["about the centre"]
    return lines


def outcome_labels(model: Model) -> dict[int, str]:
    """The shared colour table's names, but the model's own where those are only numbers."""
    shared = scene.outcome_key(simple.GetColorTransferFunction(outcomes.ARRAY))
    return {value: model.labels.get(value, name) if name.endswith(f" {value}") else name
            for value, (name, _) in shared.items()}


def write(display: Proxy, lines: list[str]) -> None:
    scene.suggest(display.Input, Text="\n".join(lines).replace("$", r"\$").replace("|", BAR))


def text_of(display: Proxy) -> str:
    """The words that a caption shows, without the markup that VTK needs."""
    return display.Input.Text.replace(BAR, "|").replace(r"\$", "$")
