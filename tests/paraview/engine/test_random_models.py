"""A hunt for wrong answers: seeded random models, each held to SciPy, to its twin in other units,
and to itself across the filters."""
import os

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple as pv
from random_models import drawn
from scipy.integrate import solve_ivp
from scipy.optimize import fsolve
from support import (GREY, STABLE, cell_array, column, lines, messages, output, point_array,
                     points)

# For a longer search: HEBBIAN_MODELS=0:1000 pvpython --dr tests/paraview/run.py THIS_FILE
SEEDS = (range(*map(int, os.environ["HEBBIAN_MODELS"].split(":")))
         if "HEBBIAN_MODELS" in os.environ else [*range(19), 107, 1341])
SIDE = 4


class Answers:
    """What the filters say of a model in some units, turned back into the model's own."""

    def __init__(self, model, units):
        self.units = units
        self.field = pv.HebbianFlowField(**model.properties(units), CyclesAreOutcomes=1)
        marks = pv.HebbianLandmarks(Input=self.field, Resolution=2)
        with messages() as said:
            fixed, cycles = output(marks), output(marks, 4)
        self.is_proven = not any("fixed points" in text for text in said.warnings)
        # Cycles are looked for round each point.
        self.has_all_cycles = self.is_proven and not any(
            "Cycles" in text for text in said.warnings + said.notes)
        self.points = units.undo(np.column_stack(
            [points(fixed)[:, :2], *(point_array(fixed, name) for name in model.names[2:])]))
        self.kinds = point_array(fixed, "Stability")
        self.outcomes = point_array(fixed, "HebbianOutcome")
        self.cycles = dict(zip(cell_array(cycles, "HebbianOutcome"),
                               (units.undo(loop[:, :2]) for loop in lines(cycles))))
        stable = cell_array(cycles, "Stability") == STABLE
        self.periods = np.sort(cell_array(cycles, "Period")[stable]) / units.time
        with messages() as undecided:
            image = output(pv.HebbianBasins(Input=self.field, Resolution=SIDE))
        assert not said.errors and not undecided.errors
        self.is_decided = not undecided.warnings
        self.starts = units.undo(points(image)[:, :2])
        self.basins = point_array(image, "HebbianOutcome")

    def path(self, model, start, step, steps):
        series = output(pv.HebbianTrajectories(
            Model=self.field, Start=[*self.units.apply(start), 0], TimeStep=step * self.units.time,
            NumberOfSteps=steps, StopAtWindow=0), 2)
        states = self.units.undo(np.column_stack([column(series, name) for name in model.names]))
        return column(series, "Time") / self.units.time, states

    def index_of(self, state, tolerance):
        near = np.flatnonzero(np.abs(self.points - state).max(axis=1) < tolerance)
        return near[0] if len(near) else None


def check_path(model, answers):
    times, states = answers.path(model, answers.starts[5], 0.25, 12)
    times, first = np.unique(times, return_index=True)

    def scipy_path(tolerance):
        return solve_ivp(lambda _, x: model.rate(x), (0, times[-1]), model.start(answers.starts[5]),
                         "LSODA", t_eval=times, rtol=tolerance, atol=tolerance / 10).y.T

    assert times[-1] == pytest.approx(3)
    expected = scipy_path(1e-12)
    # A fast transient can be so sensitive that SciPy does not agree with itself.
    if np.abs(states[first] - expected).max() > 2e-7:
        is_sure = np.abs(scipy_path(1e-10) - expected).max(axis=1) < 1e-6
        assert_allclose(states[first][is_sure], expected[is_sure], atol=2e-7)


def check_points(model, answers):
    for state, kind in zip(answers.points, answers.kinds):
        assert_allclose(model.rate(state) / model.speeds, 0, atol=1e-8)
        growth = np.linalg.eigvals(model.jacobian(state)).real.max()
        assert (kind == STABLE) == (growth < 0) or abs(growth) < 1e-8
    for seed in model.random.uniform(-1.5, 1.5, (12 if answers.is_proven else 0, model.size)):
        root, info, _, _ = fsolve(lambda x: model.rate(x) / model.speeds, seed, full_output=True)
        if np.abs(info["fvec"]).max() < 1e-10 and np.abs(root[:2]).max() < 1.5:
            assert answers.index_of(root, 1e-6) is not None, root


def distance_to_line(w, line):
    along, offsets = np.diff(line, axis=0), w - line[:-1]
    shares = np.clip(np.sum(offsets * along, axis=1) / (np.sum(along**2, axis=1) + 1e-300), 0, 1)
    return np.linalg.norm(offsets - shares[:, None] * along, axis=1).min()


def has_led_to(answers, states, outcome):
    if np.abs(states[-1] - states[-2]).max() < 1e-9:
        index = answers.index_of(states[-1], 1e-5)
        assert index is not None, states[-1]
        assert answers.outcomes[index] == outcome
        return True
    return (outcome in answers.cycles and outcome != GREY and all(
        distance_to_line(state[:2], answers.cycles[outcome]) < 2e-3 for state in states[-3:]))


def check_basins(model, answers):
    for start, outcome in list(zip(answers.starts, answers.basins))[::5]:
        # Only a start that is said to be undecided may be grey and go on moving.
        if outcome != GREY or answers.is_decided:
            steps = (10, 30, 100, 1000)[:3 if outcome in answers.cycles else 4]
            assert any(has_led_to(answers, answers.path(model, start, step, 10)[1], outcome)
                       for step in steps), (start, outcome)


def check_twins(own, twin):
    for first, second in ((own, twin), (twin, own)):
        for state, kind in zip(first.points, first.kinds):
            if second.is_proven and np.abs(state[:2]).max() < 1.5:
                index = second.index_of(state, 1e-7)
                assert index is not None and second.kinds[index] == kind, state
    if own.has_all_cycles and twin.has_all_cycles or len(own.periods) == len(twin.periods):
        assert_allclose(twin.periods, own.periods, 1e-6)
    if own.is_decided and twin.is_decided:
        # An unproven list may lack a point whose basin no start meets, which shifts the numbers.
        numbers = [answers.basins if own.has_all_cycles and twin.has_all_cycles else
                   np.unique(answers.basins, return_inverse=True)[1] for answers in (own, twin)]
        assert_array_equal(*numbers)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_model_is_right_in_any_units(seed):
    model = drawn(seed, 7)
    twins = []
    for units in (model.own_units, model.other_units):
        twins.append(Answers(model, units))
        check_path(model, twins[-1])
        check_points(model, twins[-1])
    check_basins(model, twins[-1])
    check_twins(*twins)
