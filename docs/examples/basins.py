"""The basins, fixed points and separatrices of the bounded rule and of Oja's."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

rules = hebbian_learning.compare(["Bounded", "Oja"], Start=[0.3, 0.24], basins=True, landmarks=True)
rules.save("basins.png")

shares = hebbian_learning.arrays(rules.figures[0].basins, port=1)
for name, share in zip(shares["Name"], shares["Fraction"]):
    print(f"{name}: {share:.3f}")
