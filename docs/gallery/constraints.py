"""Two ways to keep the sum of 7 × 7 weights from each of two weakly correlated eyes."""
import matplotlib.pyplot as plt
import numpy as np

from hebbian_learning import compute

y, x = np.divmod(np.arange(49), 7)
within = np.exp(-((x - x[:, None])**2 + (y - y[:, None])**2) / 8)
q = np.kron([[1, 0.1], [0.1, 1]], within)
start = np.random.default_rng(0).uniform(0.15, 0.25, 98)

fields = {
    rule: compute.network(q, TableHolds="Correlations", Rule=rule, Start=start).weights["Neuron1"]
    for rule in ("Multiplicative", "Subtractive")}

figure, panels = plt.subplots(1, 4, figsize=(9, 2.4), gridspec_kw=dict(left=0.02, right=1))
for pair, (rule, weights) in zip(panels.reshape(2, 2), fields.items()):
    for axes, eye, field in zip(pair, ("left", "right"), weights.reshape(2, 7, 7)):
        image = axes.imshow(field, vmin=0, vmax=1)
        axes.set(title=f"{rule}, {eye}", xticks=[], yticks=[])
figure.colorbar(image, ax=panels, label="weight", shrink=0.8)
figure.savefig("constraints.png")
