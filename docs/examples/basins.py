"""The basins, fixed points and separatrices of the bounded rule."""
from paraview import servermanager

import hebbian_learning

figure = hebbian_learning.figure(Rule="Bounded", Start=[0.38, 0.2], basins=True, landmarks=True)
figure.save("basins.png")

shares = servermanager.Fetch(figure.basins, idx=1)
for row in range(shares.GetNumberOfRows()):
    name, share = (shares.GetValueByName(row, column) for column in ("Name", "Fraction"))
    print(f"{name.ToString()}: {share.ToDouble():.3f}")
