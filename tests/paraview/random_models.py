"""Seeded random models, as typed rules in any units and as NumPy functions."""
import itertools

import numpy as np
from scipy.integrate import LSODA

FAMILIES = ["polynomial", "sigmoid", "piecewise", "stiff"]


class Units:
    """A model's x becomes offset + scale x, and its time stretches."""

    def __init__(self, scales, offsets, time):
        self.scales, self.offsets, self.time = scales, offsets, time

    def apply(self, x):
        return self.offsets[:x.shape[-1]] + self.scales[:x.shape[-1]] * x

    def undo(self, x):
        return (x - self.offsets[:x.shape[-1]]) / self.scales[:x.shape[-1]]


class RandomModel:
    """Two weights and size − 2 variables, whose paths all stay near the window of ±1.5."""

    def __init__(self, family, size, seed):
        self.size = size
        self.random = random = np.random.default_rng(seed)
        self.names = ["w1", "w2", *(f"y{k}" for k in range(2, size))]
        self.speeds = np.round(10 ** random.uniform(0, 5, size)) if family == "stiff" else (
            np.ones(size))
        self.speeds[random.integers(size)] = 1
        # Half of the stiff rates are as slow as the others, so that paths do more than relax.
        self.speeds[random.random(size) < 0.5] = 1
        self.rates = [f"{self.speeds[k]}*({self._rate(family, k)})" for k in range(size)]
        self.starts = [self._linear(2, 0.4) for _ in range(2, size)]
        self._rates = self._compiled(self.rates)
        self._starts = self._compiled(["x0", "x1", *self.starts], 2)
        self.own_units = Units(np.ones(size), np.zeros(size), 1)
        scales = 10 ** random.uniform(-6, 6, size)
        self.other_units = Units(scales, scales * random.choice([0, 1, 300], size)
                                 * random.normal(size=size), 10 ** random.uniform(-6, 6))

    def _number(self, spread):
        return f"({self.random.normal(0, spread):.3f})"

    def _linear(self, size, spread):
        chosen = self.random.permutation(size)[:3]
        return " + ".join([self._number(spread / 4),
                           *(f"{self._number(spread)}*x{k}" for k in chosen)])

    def _rate(self, family, k):
        # Each is driven by its neighbour, so that the whole state hangs together.
        drive = f"{self._linear(self.size, 1.2)} + {self._number(1.5)}*x{(k + 1) % self.size}"
        if family == "stiff":
            family = self.random.choice(FAMILIES[:2])
        if family == "polynomial":
            i, j = self.random.integers(self.size, size=2)
            return f"{drive} + {self._number(0.5)}*x{i}*x{j} - 3*x{k}^3"
        if family == "sigmoid":
            return f"1.3*tanh({drive} + x{k}) - x{k}"
        return f"max(min({drive} + x{k}, 1.2), -1) - x{k} - 0.2*abs(x{k} - {self._number(0.5)})"

    def _compiled(self, texts, size=None):
        names = ", ".join(f"x{k}" for k in range(size or self.size))
        return eval(f"lambda {names}: [{', '.join(texts).replace('^', '**')}]", {"tanh": np.tanh})

    def rate(self, x):
        return np.array(self._rates(*x))

    def start(self, w):
        return np.array(self._starts(*w))

    def jacobian(self, x):
        steps = 1e-6 * np.eye(self.size)
        return np.transpose([self.rate(x + step) - self.rate(x - step) for step in steps]) / 2e-6

    def properties(self, units):
        """Those of a flow field."""
        scales, offsets = units.scales.tolist(), units.offsets.tolist()
        rates = [f"{name}' = {scale / units.time!r}*{rate}"
                 for name, scale, rate in zip(self.names, scales, self.rates)]
        starts = [f"{name}(0) = {offset!r} + {scale!r}*({start})" for name, scale, offset, start
                  in zip(self.names[2:], scales[2:], offsets[2:], self.starts)]
        corners = units.apply(np.array([[-1.5, -1.5], [1.5, 1.5]]))
        return dict(
            Rule="Custom", Equation="; ".join(rates[:2]), Variables="; ".join(rates[2:] + starts),
            Definitions="; ".join(f"x{k} = ({name} - ({offsets[k]!r}))/{scales[k]!r}"
                                  for k, name in enumerate(self.names)),
            AutomaticWindow=0, Window=[*corners.T.ravel(), 0, 1], Resolution=2)

    def is_tame(self):
        """Fast variables that oscillate among themselves take any solver millions of steps."""
        for corner in itertools.product([-0.5, 1.5], repeat=2):
            path = LSODA(lambda _, x: self.rate(x), 0, self.start(corner), 10, rtol=1e-4)
            while path.status == "running":
                path.step()
                if path.nfev > 5000:
                    return False
        return True


def drawn(seed, sizes):
    """Seeds take the families in turn, and so many sizes from 2 up."""
    models = (RandomModel(FAMILIES[seed % len(FAMILIES)], 2 + seed % sizes, seed + 10**6 * draw)
              for draw in itertools.count())
    return next(model for model in models if model.speeds.max() == 1 or model.is_tame())
