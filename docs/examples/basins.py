"""The basins, fixed points and separatrices of the bounded rule and of Oja's."""
from paraview import simple

import hebbian_learning

rules = hebbian_learning.compare(["Bounded", "Oja"], Start=[0.3, 0.24], basins=True, landmarks=True)
rules.save("basins.png")

shares = simple.servermanager.Fetch(rules.figures[0].basins, idx=1)
for row in range(shares.GetNumberOfRows()):
    name, share = (shares.GetValueByName(row, column) for column in ("Name", "Fraction"))
    print(f"{name.ToString()}: {share.ToDouble():.3f}")
