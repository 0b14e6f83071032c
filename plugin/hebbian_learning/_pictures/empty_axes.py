"""The frames and words of a picture, before any marks or any of the user's changes."""
from typing import Iterable, Sequence

from .._common import captions, palettes, style, typefaces
from .._common.model import Model
from . import colour_tables, picture
from .picture import Words

CAPTION_COLUMNS = 58


def axis(title: str, limits: Sequence[float], sparse: bool = False,
         size: float = style.TITLE_SIZE) -> picture.Axis:
    first, last = limits
    return picture.Axis(Words(title, size), Words(), (first, last),
                        style.ticks(min(limits), max(limits), sparse))


def weight_axes(model: Model, sparse: bool = False) -> list[picture.Axis]:
    return [axis(title, limits, sparse or not model.flat)
            for title, limits in zip(captions.weight_titles(model), model.window)]


def plane(model: Model) -> picture.Plane:
    outcomes = colour_tables.TABLES[palettes.OUTCOME]
    entries = [(model.labels.get(value, name), colour)
               for value, (name, colour) in outcomes.entries.items() if value in model.outcomes]
    legend = picture.Legend(Words(outcomes.title, math=False), Words(math=False), entries)
    return picture.Plane(weight_axes(model), [], style.towards_viewer(model.flat), caption(model),
                         legend=legend if entries else None, to_scale=model.to_scale)


def caption(model: Model) -> Words:
    return heading(captions.caption_lines(model, CAPTION_COLUMNS))


def heading(lines: list[str]) -> Words:
    lines, font = captions.legible(lines, typefaces.DEFAULT)
    return Words("\n".join(lines), style.CAPTION_SIZE, math=False,
                 family=None if font == typefaces.DEFAULT else font)


def key(lines: list[str]) -> Words:
    return Words("\n".join(lines), math=False)


def chart(titles: Iterable[str], ranges: Iterable[Sequence[float]],
          size: float = style.CAPTION_SIZE) -> picture.Chart:
    axes = [axis(title, limits, size=size) for title, limits in zip(titles, ranges)]
    return picture.Chart(axes, [], legend=Words(size=style.CAPTION_SIZE))
