"""Oja's rule finds the first principal component of three inputs."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

hebbian_learning.figure(Rule="Oja", NumberOfInputs=3, Correlation=0.4, Start=[1.2, -0.9, 0.2],
                        landmarks=True).save("three-inputs.png")
