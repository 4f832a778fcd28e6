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
    import lightgbm
    import pandas as pd

    table = pd.read_csv(file)
    table = table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "category"))
    y = table.pop(table.columns[-1])
    settings = {"objective": "regression", "verbose": -1, "num_threads": 2}
    errors = lightgbm.cv(settings, lightgbm.Dataset(table, y), nfold=5, stratified=False)
    lightgbm.train(settings, lightgbm.Dataset(table, y)).save_model(model)
    return 1 - errors["valid l2-mean"][-1] / y.var(ddof=0)


def predict(model: str, file: str) -> list[float]:
    import lightgbm
    import pandas as pd

    return lightgbm.Booster(model_file=model).predict(pd.read_csv(file)).tolist()


if __name__ == "__main__":
    programs = {program.__name__: program for program in (sir, boost, predict)}
    print(json.dumps(programs[sys.argv[1]](*sys.argv[2:])))
