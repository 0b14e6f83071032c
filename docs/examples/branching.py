"""Soft bounds let the two weights part only while their exponent is below 1/6."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

diagram = hebbian_learning.diagram(
    Rule="Custom", Equation="(1-wi)^mu*(w1+w2+Qwi) - alpha*wi^mu*(w1+w2)", Definitions="mu = 0.03",
    Alpha=1.5, Correlation=0, ClipToBounds=True, SweptName="mu", Range=[0.02, 0.3])
diagram.save("branching.png")
