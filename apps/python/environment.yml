# The packages of pyproject.toml, from conda-forge.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - hatchling
  - ipykernel
  - jpype1>=1.7
  - mypy=1.20
  - nbclient
  - pandas
  - pandas-stubs
  - pip
  - polars
  - pyarrow
  - pytest
  - ruff=0.16
  - scikit-learn
