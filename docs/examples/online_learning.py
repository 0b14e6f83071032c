"""Learning one pattern at a time scatters round the averaged path."""
from paraview import simple

import hebbian_learning

figure = hebbian_learning.figure(Rule="Oja", AutomaticWindow=False, Window=[0, 1.4, -1, 0.4],
                                 runs=12)
simple.Hide(figure.grid, figure.plane_view)
figure.save("online.png")
