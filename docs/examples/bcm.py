"""BCM becomes selective for one of two patterns, and oscillates when its threshold is slow."""
from paraview import simple

import hebbian_learning

figure = hebbian_learning.figure(Rule="BCM", landmarks=True)
figure.save("bcm.png")

simple.Hide(figure.grid, figure.plane_view)
simple.SetProperties(figure.field, ThresholdTau=0.62, AutomaticWindow=False, Window=[0, 2.5] * 3)
simple.SetProperties(figure.trajectory, Start=[1.2, 0.3, 0], NumberOfSteps=400)
figure.save("bcm-oscillation.png")
