"""What observers need to know: whether an object is new to them, and who set them off."""
import sys
from typing import Any


def first_sight(proxy: Any, purpose: str) -> bool:
    """True once for each VTK object. Unlike an annotation, the mark is not saved in a state."""
    marks = vars(proxy).setdefault("hebbian_marks", set())
    is_new = purpose not in marks
    marks.add(purpose)
    return is_new


def forget(proxy: Any, purpose: str) -> None:
    vars(proxy).get("hebbian_marks", set()).discard(purpose)


def is_from_window() -> bool:
    """For an observer itself to call. The window acts from C++, with no Python above it."""
    return sys._getframe(1).f_back is None
