"""What a Hebbian learning rule does: its paths, basins, bifurcations and receptive fields.

    import hebbian_learning
    hebbian_learning.plot(Rule="Bounded", Correlation=-0.4, basins=True).savefig("bounded.pdf")
    sweep = hebbian_learning.compute.sweep(Rule="BCM", SweptParameter="ThresholdTau")
    print(sweep.bifurcations["Parameter"])

In ParaView, figure() builds the same figure from live views.
"""
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import algorithms, compute  # noqa: F401
    from ._pages.diagrams import Diagram, StabilityMap  # noqa: F401
    from ._pages.networks import ReceptiveFields  # noqa: F401
    from ._pages.phase_plane import Comparison, Figure  # noqa: F401
    from .functions import (arrays, compare, diagram, figure, figures, interact, plot,
                            receptive_fields, restore, show, stability_map)

__version__: str
__all__ = ["algorithms", "arrays", "compare", "compute", "diagram", "figure", "figures", "interact",
           "plot", "receptive_fields", "restore", "show", "stability_map"]
# These need ParaView.
_CLASSES = {"Comparison": "phase_plane", "Figure": "phase_plane", "Diagram": "diagrams",
            "StabilityMap": "diagrams", "ReceptiveFields": "networks"}


def __getattr__(name: str) -> Any:
    """Loads each name on first use, since a plugin imports the package as ParaView starts."""
    if name == "__version__":
        return Path(__file__).with_name("version.txt").read_text(encoding="utf-8").strip()
    if name in ("algorithms", "compute"):
        return import_module(f"{__name__}.{name}")
    if name in __all__:
        return getattr(import_module(f"{__name__}.functions"), name)
    if name in _CLASSES:
        return getattr(import_module(f"{__name__}._pages.{_CLASSES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
