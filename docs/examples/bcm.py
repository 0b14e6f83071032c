"""BCM becomes selective for one of two patterns, and oscillates when its threshold is slow."""
import hebbian_learning

figure = hebbian_learning.figure(Rule="BCM", NumberOfSteps=300, landmarks=True)
figure.save("bcm.png")

figure.field.ThresholdTau = 0.62
figure.trajectory.Start = [1.2, 0.3, 0]
figure.grid.GridResolution = 2
figure.save("bcm-oscillation.pdf")
