"""The rules as the textbook states them, in NumPy and SciPy, for the plugin to be compared with."""
import numpy as np
from scipy.integrate import solve_ivp
from scipy.linalg import sqrtm

ROOT_HALF = np.sqrt(0.5)
GENERAL_Q = [2.0, 1.0, 0.5, 0.3, -0.2, 0.6]
GENERAL = dict(UseCorrelationMatrix=1, CorrelationMatrix=GENERAL_Q)


def uniform_q(q, inputs=2):
    return np.full((inputs, inputs), float(q)) + (1 - q) * np.eye(inputs)


def matrix(entries, inputs):
    q11, q22, q33, q12, q23, q13 = entries
    return np.array([[q11, q12, q13], [q12, q22, q23], [q13, q23, q33]])[:inputs, :inputs]


def first_eigenvector(q):
    return np.linalg.eigh(q)[1][:, -1]


def oja(w, q, alpha=1.0):
    return w @ q - alpha * np.sum(w @ q * w, axis=-1, keepdims=True) * w


def held(w, rate, lower=0.0, upper=1.0):
    """The rate, but zero for a weight on a bound that it points out of."""
    return np.where((w <= lower) & (rate < 0) | (w >= upper) & (rate > 0), 0.0, rate)


def bcm_patterns(q):
    return np.sqrt(len(q)) * np.real(sqrtm(q))


def bcm_drift(w, theta, patterns):
    v = w @ patterns.T
    return (v * (v - np.expand_dims(theta, -1))) @ patterns / len(patterns)


def drift(rule, w, q):
    """tau dw/dt away from any bound, at the default parameters."""
    qw = w @ q
    if rule in ("Oja", "Custom"):
        return oja(w, q)
    if rule == "Subtractive":
        return qw - qw.mean(axis=-1, keepdims=True)
    if rule == "Multiplicative":
        return qw - qw.sum(axis=-1, keepdims=True) / w.sum(axis=-1, keepdims=True) * w
    if rule == "BCM":
        return bcm_drift(w, np.sum(qw * w, axis=-1), bcm_patterns(q))
    return qw


def integrate(rate, start, times):
    solution = solve_ivp(lambda _, w: rate(w), (0, times[-1]), start, method="DOP853",
                         t_eval=times, rtol=1e-12, atol=1e-13)
    assert solution.success
    return solution.y.T


def bcm_path(start, patterns, threshold_tau, times):
    """Rows of the weights and then the threshold."""
    def rate(state):
        w, theta = state[:-1], state[-1]
        return [*bcm_drift(w, theta, patterns),
                (np.mean((patterns @ w) ** 2) - theta) / threshold_tau]

    return integrate(rate, [*start, np.mean((patterns @ start) ** 2)], times)


def bounded_margin(w, q):
    """Positive inside the basin of (1, 1) of the bounded rule on [0, 1], for -1 < q < 0."""
    a = -q
    half_width = (1 - a) * ((w[:, 0] + w[:, 1]) / (1 + a)) ** ((1 + a) / (1 - a))
    return half_width - np.abs(w[:, 0] - w[:, 1])


def bounded_share(q):
    """The area of that basin."""
    return (1 + q) ** 2 * (2 - q) / 2 if q < 0 else 1.0


def distances(these, those):
    """From each of these points to the nearest of those."""
    return np.linalg.norm(np.asarray(these)[:, None] - np.asarray(those), axis=-1).min(axis=1)


def line_rule(rate):
    """A typed rule under which w1 has this rate and w2 decays."""
    return f"if(i==1, {rate}, -w2)"


def turning_rule(growth):
    """A typed rule that turns once in 2 pi, and whose radius grows at this rate for r2 = |w|^2."""
    return f"if(i==1, w2, -w1) + wi*({growth.replace('r2', '(w1^2 + w2^2)')})"


def bcm_hopf(q):
    """The ThresholdTau at which BCM's selective points start to oscillate."""
    return 0.5 / (1 - q ** 2)
