"""The figure of the README: the bounded rule and its three basins."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

hebbian_learning.figure(Rule="Bounded", Correlation=-0.4, basins=True).save("figure.png")
