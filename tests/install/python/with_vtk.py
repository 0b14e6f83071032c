"""Feeds a flow field to one of VTK's own filters."""

from vtkmodules.vtkFiltersCore import vtkContourFilter

from hebbian_vtk import vtkHebbianFlowField

HEBBIAN = 0

field = vtkHebbianFlowField()
field.SetRule(HEBBIAN)
field.SetCorrelation(0)

# With uncorrelated inputs dw/dt = w, so the speed is 1 on the unit circle.
contour = vtkContourFilter()
contour.SetInputConnection(field.GetOutputPort())
contour.SetValue(0, 1)
contour.Update()

bounds = contour.GetOutput().GetBounds()
print("bounds of the contour:", bounds)
assert all(abs(abs(bound) - 1) < 1e-6 for bound in bounds[:4])
