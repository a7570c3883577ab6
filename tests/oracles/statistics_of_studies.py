"""Writes tests/fixtures/statistics.json: seeded samples, and SciPy's tests and bootstrap intervals for them."""

import json
from pathlib import Path

import numpy as np
from scipy import stats

random = np.random.default_rng(1)
cases = []
for size in (3, 4, 9, 30, 121):
    a = np.round(random.normal(size=size), 3)
    b = np.round(0.4 * a + random.normal(0.3, size=size), 3)
    paired, correlation = stats.ttest_rel(a, b), stats.pearsonr(a, b)
    resampled = stats.bootstrap((a,), np.mean, method="percentile", n_resamples=20_000, random_state=random)
    cases.append(
        {
            "a": a.tolist(),
            "b": b.tolist(),
            "deviation": a.std(ddof=1),
            "paired": [paired.statistic, paired.pvalue],
            "pearson": [correlation.statistic, correlation.pvalue],
            "interval": list(resampled.confidence_interval),
        }
    )
(Path(__file__).parents[1] / "fixtures/statistics.json").write_text(json.dumps(cases, separators=(",", ":")) + "\n")
