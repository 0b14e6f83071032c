"""Reads the basins of the bounded rule as a PyVista image."""

import sys
from importlib import import_module

import numpy as np
import pyvista

hebbian = import_module(sys.argv[1] if sys.argv[1:] else "hebbian_vtk")

BOUNDED = 1
BOTH_HIGH = 1

field = hebbian.vtkHebbianFlowField()
field.SetRule(BOUNDED)
field.SetCorrelation(-0.4)

basins = hebbian.vtkHebbianBasins()
basins.SetInputConnection(field.GetOutputPort())
basins.Update()

image = pyvista.wrap(basins.GetOutput())
share = np.mean(image["HebbianOutcome"] == BOTH_HIGH)
print("share of starts that end with both weights high:", share)
assert abs(share - (1 - 0.4) ** 2 * (2 + 0.4) / 2) < 0.005
