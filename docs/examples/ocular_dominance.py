"""Two correlated eyes compete under subtractive normalisation, but not under multiplicative."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

hebbian_learning.compare(["Subtractive", "Multiplicative"], Correlation=0.4, Start=[0.6, 0.25],
                         OutcomeAt="Limit", landmarks=True).save("ocular-dominance.png")
