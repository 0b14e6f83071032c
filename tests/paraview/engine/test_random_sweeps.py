"""Sweeps of seeded random models, held to their landmarks and to their twins in other units."""
import os

import numpy as np
import pytest
from numpy.testing import assert_allclose
from paraview import simple as pv
from random_models import drawn
from support import messages, output, point_array, points

from hebbian_learning import arrays

# For a longer search: HEBBIAN_MODELS=0:1000 pvpython --dr tests/paraview/run.py THIS_FILE
SEEDS = range(*map(int, os.environ.get("HEBBIAN_MODELS", "0:8").split(":")))
VALUES = np.linspace(-1, 1, 5)


def swept(model, units):
    """The parameter is a drive to the first weight."""
    field = pv.HebbianFlowField(**model.properties(units))
    return field, pv.HebbianSweep(Input=field, SweptParameter="A", Range=[-1, 1], ComputeBasins=0,
                                  ComputeCycles=0, NumberOfValues=len(VALUES))


def states_in(data, model, units):
    """A row for each point: its state in the model's own units, and its stability."""
    states = np.column_stack([points(data)[:, :2],
                              *(point_array(data, name) for name in model.names[2:])])
    return np.column_stack([units.undo(states), point_array(data, "Stability")])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_sweep_agrees_with_the_landmarks_in_any_units(seed):
    model = drawn(seed, 3)
    model.rates[0] = f"({model.rates[0]} + {model.speeds[0]}*A)"
    units = model.other_units
    field, sweep = swept(model, units)
    branches, rows = output(sweep), arrays(sweep, 3)
    own = arrays(swept(model, model.own_units)[1], 3)
    assert list(rows["Kind"]) == list(own["Kind"])
    assert_allclose(rows["Parameter"], own["Parameter"], atol=2e-8, rtol=0)

    states, values = states_in(branches, model, units), point_array(branches, "Parameter").copy()
    counts = [np.count_nonzero(values == value) for value in VALUES]
    for k in np.flatnonzero(np.diff(counts)):
        assert np.any((VALUES[k] < rows["Parameter"]) & (rows["Parameter"] < VALUES[k + 1]))
    marks = pv.HebbianLandmarks(Input=field, Resolution=2)
    for value in VALUES[1:-1]:
        field.A = value
        with messages():
            expected = states_in(output(marks), model, units)
        found, expected = (some[np.abs(some[:, :2]).max(axis=1) < 1.5]
                           for some in (states[values == value], expected))
        assert len(found) == len(expected)
        assert all(np.abs(found - state).max(axis=1).min() < 1e-7 for state in expected)
