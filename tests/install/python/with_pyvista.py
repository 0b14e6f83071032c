"""Reads the basins of the bounded rule as a PyVista image."""

import numpy as np
import pyvista

from hebbian_vtk import vtkHebbianBasins, vtkHebbianFlowField

BOUNDED = 1
BOTH_HIGH = 1

field = vtkHebbianFlowField()
field.SetRule(BOUNDED)
field.SetCorrelation(-0.4)

basins = vtkHebbianBasins()
basins.SetInputConnection(field.GetOutputPort())
basins.Update()

image = pyvista.wrap(basins.GetOutput())
share = np.mean(image["HebbianOutcome"] == BOTH_HIGH)
print("share of starts that end with both weights high:", share)
assert abs(share - (1 - 0.4) ** 2 * (2 + 0.4) / 2) < 0.005
