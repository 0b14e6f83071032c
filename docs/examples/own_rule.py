"""Hebbian learning with soft bounds, typed as an equation."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

hebbian_learning.figure(Rule="Custom", Equation="wi*(1-wi)*Qwi", ClipToBounds=True,
                        Start=[0.3, 0.15], NumberOfSteps=300, landmarks=True).save("own-rule.png")
