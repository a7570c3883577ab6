"""Writes tests/fixtures/olive.json: made-up results in the shape of Table 1, and SciPy's statistics of them."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats


def case(parts: int, effect: float) -> dict[str, Any]:
    """Low and high groups, in which a unit of goodness is worth `effect` of AP."""
    random = np.random.default_rng(parts)
    goodness = (np.array([[0.3], [0.5]]) + random.normal(0, 0.05, (2, parts))).round(3)
    precisions = (random.uniform(0.2, 0.6, parts) + effect * goodness + random.normal(0, 0.08, (2, parts))).round(3)
    t_test = stats.ttest_rel(precisions[1], precisions[0])
    correlation = stats.pearsonr(goodness.ravel(), precisions.ravel())
    line = stats.linregress(goodness.ravel(), precisions.ravel())
    interval = stats.bootstrap([precisions[1] - precisions[0]], np.mean, method="percentile", rng=random)
    return {
        "goodness": goodness.tolist(),
        "precisions": precisions.tolist(),
        "t": {"statistic": t_test.statistic, "p": t_test.pvalue},
        "r": {"statistic": correlation.statistic, "p": correlation.pvalue},
        "line": [line.intercept, line.intercept + line.slope],
        "interval": list(interval.confidence_interval),
    }


def main() -> None:
    """Writes the fixture."""
    cases = [case(30, 0.3), case(29, 0.0), case(6, -0.4)]
    (Path(__file__).parents[1] / "fixtures" / "olive.json").write_text(json.dumps(cases) + "\n")


if __name__ == "__main__":
    main()
