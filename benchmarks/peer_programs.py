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


def catboost(file: str) -> float:
    """Fits CatBoost's defaults once, to all rows. Returns the RMSE on those."""
    import numpy as np
    from catboost import CatBoostRegressor

    table = np.load(file)
    trees = CatBoostRegressor(verbose=False, thread_count=2, allow_writing_files=False).fit(table[:, :-1], table[:, -1])
    return trees.best_score_["learn"]["RMSE"]


def write_predictions(model: str, file: str, out: str) -> None:
    import lightgbm
    import pyarrow.csv

    rows = pyarrow.csv.read_csv(file).to_pandas()
    predictions = lightgbm.Booster(model_file=model).predict(rows, num_threads=2)
    pyarrow.csv.write_csv(pyarrow.table({"prediction": predictions}), out)


def predict(model: str, file: str) -> list[float]:
    import lightgbm
    import pandas as pd

    return lightgbm.Booster(model_file=model).predict(pd.read_csv(file)).tolist()


if __name__ == "__main__":
    programs = {program.__name__: program for program in (sir, boost, catboost, write_predictions, predict)}
    print(json.dumps(programs[sys.argv[1]](*sys.argv[2:])))
