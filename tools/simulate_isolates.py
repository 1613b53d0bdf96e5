"""Write data/isolates.csv, the simulated example of lesson 10: python -m tools.simulate_isolates"""

import numpy as np
import pandas as pd
from scipy.special import expit

from tools.lessons import ROOT

ISOLATES, RESISTANT = 1500, 120


def simulate() -> pd.DataFrame:
    """`genes` spots a known resistance gene and little else; `kmers` sees every case dimly."""
    random = np.random.default_rng(0)
    resistant = random.permutation(ISOLATES) < RESISTANT
    known_gene = resistant & (random.random(ISOLATES) < 0.62)
    shared, own_genes, own_kmers = random.normal(size=(3, ISOLATES))
    genes = -3.4 + 5.2 * known_gene + 0.3 * resistant + 0.5 * shared + 0.7 * own_genes
    kmers = -3.9 + 3.4 * resistant + 0.9 * shared + 1.2 * own_kmers
    return pd.DataFrame(
        {
            "isolate": [f"SIM{number:04}" for number in range(1, ISOLATES + 1)],
            "phenotype": np.where(resistant, "R", "S"),
            "genes": expit(genes).round(4),
            "kmers": expit(kmers).round(4),
        }
    )


if __name__ == "__main__":
    simulate().to_csv(ROOT / "data" / "isolates.csv", index=False, lineterminator="\n")
