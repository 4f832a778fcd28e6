"""The programs that Zonal races as whole processes. Each imports only what it needs, and prints JSON.

python peer_programs.py NAME FILE...
"""

import json
import sys


def sir(file: str) -> list[float]:
    import numpy as np
    from statsmodels.regression.dimred import SIR

    table = np.load(file)
    return SIR(table[:, -1], table[:, :-1]).fit(slice_n=len(table) // (table.shape[1] + 2)).params[:, 0].tolist()


def boost(file: str, model: str) -> float:
    """Scores LightGBM's defaults on five folds, then fits all rows and saves the model. Returns the held-out R²."""
    import pandas as pd
    from lightgbm import LGBMRegressor
    from sklearn.model_selection import KFold, cross_val_score

    table = pd.read_csv(file)
    y = table.pop(table.columns[-1])
    x = pd.get_dummies(table)
    trees = LGBMRegressor(verbose=-1, n_jobs=2)
    scores = cross_val_score(trees, x, y, cv=KFold(5, shuffle=True, random_state=0))
    trees.fit(x, y).booster_.save_model(model)
    return scores.mean()


def predict(model: str, file: str) -> list[float]:
    import lightgbm
    import pandas as pd

    return lightgbm.Booster(model_file=model).predict(pd.read_csv(file)).tolist()


if __name__ == "__main__":
    programs = {program.__name__: program for program in (sir, boost, predict)}
    print(json.dumps(programs[sys.argv[1]](*sys.argv[2:])))
