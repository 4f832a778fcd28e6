"""Draws the README's picture: the curves of the worked example's model, side by side.

    python3 .ci/readme_picture.py > docs/guide/loans.svg
"""

import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FLAGS = "--target outcome --positive defaulted --exclude region --monotone debt:up,late_payments:up,income:down,years_in_job:down"
CAPTION = ("Each column gives points.", "Their sum sets the chance of a default.", "That is the whole model.")
WIDTH, HEIGHT = 440, 252

with tempfile.TemporaryDirectory() as folder:
    fit = [ROOT / "zonal", "fit", ROOT / "examples/tables/loans.csv", *FLAGS.split(), "--figures", folder]
    subprocess.run(fit, check=True, stdout=subprocess.DEVNULL)
    cells = [path.read_text() for path in sorted(Path(folder).glob("points-1-*.svg"))]

cells.append("".join(f'<text x="50" y="{90 + 34 * k}">{line}</text>' for k, line in enumerate(CAPTION)))
size = f"0 0 {3 * WIDTH} {2 * HEIGHT}"
print(
    f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" font-family="Helvetica, Arial, sans-serif" font-size="20">'
)
print('<rect width="100%" height="100%" fill="#fff"/>')
for k, cell in enumerate(cells):
    print(f'<g transform="translate({k % 3 * WIDTH} {k // 3 * HEIGHT})">{cell.strip()}</g>')
print("</svg>")
