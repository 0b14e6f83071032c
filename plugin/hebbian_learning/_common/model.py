"""What the plugin's outputs say of their model, in their field data."""
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Iterable, Optional

import numpy as np

from .arguments import NOTHING_TO_DRAW
from .columns import field_values

# The share of the window by which something may overstep the frame and still lie on it.
SLACK = 1e-3
# A window is drawn to scale, so that angles are true, until one side is this many times another.
MOST_OBLONG = 2


@dataclass(frozen=True)
class Model:
    """What a figure needs to know about the model behind a source."""

    caption: str
    window: list[tuple[float, float]]
    outcomes: list[int]
    labels: dict[int, str]
    # The names of the columns, for a model made from a table.
    inputs: list[str]
    # The user's words for the weights, if any.
    weights: list[str] = field(default_factory=list)
    # The columns of a time series for the variables and for what is observed.
    curves: list[str] = field(default_factory=list)
    # What a schedule sets, by its time.
    changes: dict[float, str] = field(default_factory=dict)
    has_time: bool = False

    @classmethod
    def carried_by(cls, data: Any) -> Optional["Model"]:
        """Gives None for an empty output, as after bad input."""
        values = partial(field_values, data)
        outcomes, limits = values("HebbianOutcomes"), values("HebbianWindow")
        if not limits:
            return None
        return cls(
            caption=values("HebbianCaption")[0],
            window=[(low, high) for low, high in zip(limits[::2], limits[1::2]) if low < high],
            outcomes=outcomes,
            labels=dict(zip(outcomes, values("HebbianOutcomeLabels"))),
            inputs=values("HebbianInputNames"),
            weights=values("HebbianWeightNames"),
            curves=values("HebbianCurves"),
            changes=dict(zip(values("HebbianChangeTimes"), values("HebbianChanges"))),
            has_time=bool(values("HebbianModelTime")))

    @classmethod
    def of(cls, data: Any) -> "Model":
        if not (model := cls.carried_by(data)):
            raise ValueError(NOTHING_TO_DRAW)
        return model

    def with_outcomes_of(self, others: Iterable[Optional["Model"]]) -> "Model":
        """Paths have the last phase's outcomes, and basins and fixed points the present one's."""
        labels = dict(self.labels)
        for other in filter(None, others):
            for outcome, now in other.labels.items():
                last = self.labels.get(outcome, now)
                labels[outcome] = now if now == last else f"basin {now}, path {last}"
        return replace(self, outcomes=sorted(labels), labels=labels)

    @property
    def flat(self) -> bool:
        return len(self.window) == 2

    @property
    def to_scale(self) -> bool:
        sides = [high - low for low, high in self.window]
        return max(sides) <= MOST_OBLONG * min(sides)

    @property
    def stretch(self) -> list[float]:
        """The factor by which a view draws each of its three axes longer."""
        sides = [high - low for low, high in self.window]
        return [1.0] * 3 if self.to_scale else [*(max(sides) / side for side in sides), 1.0][:3]

    @property
    def stretched(self) -> "Model":
        """With the window that a view draws."""
        return replace(self, window=[(factor * low, factor * high)
                                     for factor, (low, high) in zip(self.stretch, self.window)])

    @property
    def padded_window(self) -> list[tuple[float, float]]:
        return [(low - SLACK * (high - low), high + SLACK * (high - low))
                for low, high in self.window]

    def frames(self, points: Any) -> Any:
        """Whether each point lies in the window."""
        low, high = np.transpose(self.padded_window)
        return np.all((low <= points[:, :len(low)]) & (points[:, :len(low)] <= high), axis=1)
