"""What pip installs, in a Python that has VTK and PyVista but no ParaView and no display."""
import importlib.metadata
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import pyvista
from vtkmodules.vtkFiltersCore import vtkContourFilter

import hebbian_learning
from hebbian_learning import algorithms

HEBBIAN, BOUNDED = 0, 1
BOTH_HIGH = 1


def flow_field(rule, correlation):
    field = algorithms.vtkHebbianFlowField()
    field.SetRule(rule)
    field.SetCorrelation(correlation)
    return field


def test_this_is_the_installed_package_with_no_paraview_and_no_display():
    assert Path(hebbian_learning.__file__).is_relative_to(sys.prefix)
    assert importlib.util.find_spec("paraview") is None
    assert "DISPLAY" not in os.environ


def test_it_installs_only_its_own_package_and_asks_for_what_that_needs():
    installed = importlib.metadata.distribution("hebbian-learning")
    assert {file.parts[0] for file in installed.files} == {
        "hebbian_learning", f"hebbian_learning-{installed.version}.dist-info"}
    assert {need.split(">")[0] for need in installed.requires} == {"matplotlib", "numpy", "vtk"}


def test_it_carries_the_notices_of_the_code_in_its_engine():
    notices = Path(hebbian_learning.__file__).with_name("licenses")
    assert {path.name for path in notices.iterdir()} == {"eigen.txt", "boost.txt", "gcc.txt"}


def test_a_flow_field_feeds_a_filter_of_vtks():
    field, contour = flow_field(HEBBIAN, 0), vtkContourFilter()
    contour.SetInputConnection(field.GetOutputPort())
    contour.SetValue(0, 1)
    contour.Update()
    # With uncorrelated inputs dw/dt = w, so the speed is 1 on the unit circle.
    assert contour.GetOutput().GetBounds()[:4] == pytest.approx([-1, 1, -1, 1], abs=1e-6)


def test_pyvista_reads_the_basins():
    field, basins = flow_field(BOUNDED, -0.4), algorithms.vtkHebbianBasins()
    basins.SetInputConnection(field.GetOutputPort())
    basins.Update()
    share = np.mean(pyvista.wrap(basins.GetOutput())["HebbianOutcome"] == BOTH_HIGH)
    assert share == pytest.approx((1 - 0.4) ** 2 * (2 + 0.4) / 2, abs=0.005)


def test_paths_start_from_pyvistas_points():
    field, paths = flow_field(BOUNDED, -0.4), algorithms.vtkHebbianTrajectoriesFromPoints()
    paths.SetInputConnection(field.GetOutputPort())
    paths.SetStartsData(pyvista.PolyData([[0.6, 0.1, 0], [0.1, 0.6, 0]]))
    paths.Update()
    lines = pyvista.wrap(paths.GetOutput())
    assert [line.points[-1].tolist() for line in lines.cell] == [[1, 0, 0], [0, 1, 0]]


def test_arrays_gives_ojas_path_to_the_principal_component():
    path = hebbian_learning.arrays(algorithms.vtkHebbianTrajectories())
    assert (path["w1"][-1], path["w2"][-1]) == pytest.approx((0.5**0.5, -0.5**0.5), abs=0.01)


def test_the_streams_stay_pythons_own():
    subprocess.run([sys.executable, "-c", """
import sys
from hebbian_learning.algorithms import vtkHebbianFlowField
vtkHebbianFlowField().Update()
assert (sys.stdin, sys.stdout, sys.stderr) == (sys.__stdin__, sys.__stdout__, sys.__stderr__)
"""], check=True)


def test_plot_writes_the_figure_with_its_text_as_text(tmp_path):
    page = hebbian_learning.plot(Rule="Bounded", basins=True, landmarks=True, nullclines=True,
                                 arrows=True, runs=2)
    page.savefig(tmp_path / "figure.svg")
    drawing = (tmp_path / "figure.svg").read_text(encoding="utf-8")
    for part in (">both high</text>", 'id="basin1"', 'id="saddle"', 'id="arrows"', 'id="runs"'):
        assert part in drawing
    with pytest.raises(ValueError, match="^Alpha must"):
        hebbian_learning.plot(Alpha=-1)


def test_it_has_its_version_and_offers_its_types():
    assert hebbian_learning.__version__ == importlib.metadata.version("hebbian-learning")
    assert Path(hebbian_learning.__file__).with_name("py.typed").is_file()
