"""Plain Hebb, Hebb with bounds, and Oja's rule, for two anticorrelated inputs."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

rules = hebbian_learning.compare(["Hebbian", "Bounded", "Oja"], Correlation=-0.4)
rules.save("three-rules.png")
rules.save("three-rules.pdf")
