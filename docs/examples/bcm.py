"""BCM becomes selective for one of two patterns, and oscillates when its threshold is slow."""
from paraview import simple

import hebbian_learning

figure = hebbian_learning.figure(Rule="BCM", landmarks=True)
figure.save("bcm.png")

simple.Hide(figure.grid, figure.plane_view)
figure.field.ThresholdTau = 0.65
figure.field.AutomaticWindow = False
figure.field.Window = [0.6, 2.4, -0.3, 1.2, 0, 1]
figure.trajectory.Start = [1.4, 0.3, 0]
figure.trajectory.NumberOfSteps = 500
figure.trajectory.TimeStep = 0.05
figure.save("bcm-oscillation.png")
