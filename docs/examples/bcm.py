"""BCM becomes selective for one of two patterns, and oscillates when its threshold is slow."""
from paraview import simple

import hebbian_learning

figure = hebbian_learning.figure(Rule="BCM", landmarks=True)
figure.save("bcm.png")

simple.Hide(figure.grid, figure.plane_view)
figure.controls.Basins = True
figure.controls.Guides = False
figure.field.ThresholdTau = 0.7
figure.trajectory.Start = [1.4, 0.3, 0]
figure.trajectory.NumberOfSteps = 600
figure.trajectory.TimeStep = 0.05
figure.save("bcm-oscillation.png")
