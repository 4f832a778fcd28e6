"""The other side of each race."""

import numpy as np
from statsmodels.regression.dimred import PHD, SAVE, SIR


class Quartic:
    """The balanced unfolding of the degree-4 harmonic moment, in float32 on OpenBLAS."""

    def __init__(self, x, y):
        rows, self.d = x.shape
        z = x.astype(np.float32)
        z /= np.sqrt(np.einsum("ij,ij->i", z, z))[:, None]
        t = y.astype(np.float32)
        self.quadratic = np.float64((z.T * t) @ z)
        # Chunks that stay in cache are quicker than one product.
        cuts = range(0, rows, max(256, 65536 // self.d))
        self.chunks = list(zip(np.split(z, cuts[1:]), np.split(t, cuts[1:])))

    def leading_term(self, matrix):
        v = np.float32(matrix)
        return sum(((z.T * (t * np.einsum("ij,ij->i", z @ v, z))) @ z for z, t in self.chunks), np.zeros(v.shape))

    def times(self, matrix):
        """Returns the product with a symmetric matrix, between traceless ones."""
        v = traceless(matrix)
        lower = self.quadratic @ v + v @ self.quadratic - np.trace(self.quadratic) / (self.d + 2) * v
        return traceless(self.leading_term(v) - 2 * lower / (self.d + 4))


def traceless(matrix):
    return (matrix + matrix.T) / 2 - np.trace(matrix) / len(matrix) * np.eye(len(matrix))


def packed(matrix):
    """Lists a symmetric matrix as Zonal does."""
    rows, columns = np.tril_indices(len(matrix))
    return matrix[rows, columns] * np.where(rows == columns, 1, np.sqrt(2))


def classical(name: str, x, y):
    per_slice = len(y) // (x.shape[1] + 3)
    if name == "phd":
        return PHD(y, x).fit(resid=True).params[:, 0]
    return {"sir": SIR, "save": SAVE}[name](y, x).fit(slice_n=per_slice).params[:, 0]


def online_sgd(x, y, starts: int = 32):
    """Climbs y He_3(w . x) from all starts at once, one row at a time, and keeps the best."""
    rows, d = x.shape
    x = np.float32(x * np.sqrt(d) / np.linalg.norm(x, axis=1)[:, None])
    w = np.float32(np.random.default_rng(0).standard_normal((starts, d)) / np.sqrt(d))
    rates = np.float32(y * 0.3 * d**-1.5 * np.minimum(1, np.linspace(2, 0, rows)))
    for row, rate in zip(x, rates):
        t = w @ row
        w += np.outer(rate * (t * t - 1), row)
        w /= np.sqrt(np.einsum("ij,ij->i", w, w))[:, None]
    t = x[-5000:] @ w.T
    return w[np.argmax(y[-5000:] @ (t**3 - 3 * t))]
