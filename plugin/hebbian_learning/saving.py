"""Writes figures to files."""
import io
import math
import os
import shutil
import uuid
from numbers import Real
from pathlib import Path
from typing import Any, Optional, Sequence, Union

from paraview import simple

from . import png, scene, typefaces, undo
from .picture import Column
from .scene import Proxy

FilePath = Union[str, "os.PathLike[str]"]
Size = Optional[Sequence[float]]
Font = Union[None, str, float, tuple[str, float]]

INCHES, PIXELS, LETTERS = (1, 200), (200, 16384), (2, 100)
PANEL_PIXELS = (1050, 720)


@undo.unrecorded()
def save(plane_views: list[Proxy], name: FilePath, scale: int = 1, size: Size = None,
         font: Font = None) -> None:
    path, kind = _destination(name, scale)
    contents = io.BytesIO()
    if kind == ".png":
        _require_models(plane_views)
        layout = simple.GetLayout(plane_views[0])
        columns = sum(simple.GetLayout(view) == layout for view in scene.plane_views())
        width, height = _sides(size, PIXELS, "pixels") or png.default_size(columns)
        picture = png.render(layout, (round(width), round(height)), int(scale), *_lettering(font))
        picture.save(contents, "PNG")
    else:
        from . import page  # matplotlib's figures take half a second to load

        page.write(to_matplotlib(plane_views, size, font), contents, kind[1:])
    _replace(path, contents.getvalue())


def save_panel(column: Column, name: FilePath, scale: int, size: Size, font: Font) -> None:
    """A chart or a plane by itself, which matplotlib draws for a PNG too."""
    from . import page  # as above

    path, kind = _destination(name, scale)
    contents, (typeface, letters) = io.BytesIO(), _lettering(font)
    if kind == ".png":
        width, height = _sides(size, PIXELS, "pixels") or PANEL_PIXELS
        png.check_size(width * height * scale**2)
        # Lines and letters grow with the picture. The half pixel guards against rounding down.
        density = min(width / page.PANEL_SIZE[0], height / page.PANEL_SIZE[1])
        inches = [(round(side) + 0.5 / scale) / density for side in (width, height)]
        drawn = page.draw([column], (inches[0], inches[1]), typeface,
                          letters and 72 * letters / density)
        page.write(drawn, contents, "png", density * scale)
    else:
        page.write(draw_panel(column, size, font), contents, kind[1:])
    _replace(path, contents.getvalue())


def draw_panel(column: Column, size: Size, font: Font) -> Any:
    from . import page  # as above

    return page.draw([column], _sides(size, INCHES, "inches"), *_lettering(font))


def to_matplotlib(plane_views: list[Proxy], size: Size, font: Font) -> Any:
    from . import page, reading  # as above

    inches, lettering = _sides(size, INCHES, "inches"), _lettering(font)
    _require_models(plane_views)
    return page.draw([reading.read(view) for view in plane_views], inches, *lettering)


def _destination(name: FilePath, scale: int) -> tuple[Path, str]:
    path = Path(name)
    kind = path.suffix.lower()
    if kind not in (".png", ".pdf", ".svg"):
        raise ValueError(f"Cannot write '{path}': the name must end in .png, .pdf or .svg.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write '{path}': its folder does not exist.")
    if scale not in range(1, 5):
        raise ValueError(f"scale must be 1, 2, 3 or 4, not {scale!r}.")
    return path, kind


def _require_models(plane_views: list[Proxy]) -> None:
    if not all(scene.read_model(scene.source_of(scene.part(view, "path"))) for view in plane_views):
        raise ValueError("There is nothing to save. The error reported before this says why.")


def _within(value: Any, limits: tuple[int, int]) -> bool:
    return isinstance(value, Real) and math.isfinite(value) and (
        limits[0] <= float(value) <= limits[1])


def _sides(size: Any, limits: tuple[int, int], unit: str) -> Optional[tuple[float, float]]:
    if size is None:
        return None
    if not hasattr(size, "__len__") or len(size) != 2 or not all(
            _within(side, limits) for side in size):
        raise ValueError(f"size must be a width and a height in {unit}, each from {limits[0]} to "
                         f"{limits[1]}, not {size!r}.")
    return float(size[0]), float(size[1])


def _lettering(font: Font) -> tuple[Optional[str], Optional[float]]:
    """The font's file and the size of labels, each None if it is not given."""
    file, size = None, None
    given: Any = [] if font is None else font if isinstance(font, (tuple, list)) else [font]
    for part in given:
        if isinstance(part, (str, os.PathLike)):
            file = typefaces.find(os.fspath(part))
        elif _within(part, LETTERS):
            size = float(part)
        else:
            raise ValueError(f"font must be a name, a size from {LETTERS[0]} to {LETTERS[1]}, or "
                             f"a pair of both, not {font!r}.")
    return file, size


def _replace(path: Path, contents: bytes) -> None:
    """The old file stays until the new one is whole."""
    target = path.resolve()
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise PermissionError(f"Cannot write '{path}': it is not a file that may be changed.")
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with open(draft, "xb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
