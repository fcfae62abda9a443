"""Scores an ordering of the places that a replay proposed, without running the replay again.

The figures are close to the benchmark's but not the same: no flag is checked for having a fix, two places on one hunk
both count, and a step in which nothing was proposed is unknown.
"""

import numpy as np
import pandas as pd

from coedpilot_training.examples import STEP, Floats

NEEDED = [
    *(f"truth.{name}" for name in ("isHit", "isSameRange", "pending", "hunks", "file", "start")),
    "place.lines",
    "label.mean",
]
BOUNDS = [0, 0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.001]


def listed(table: pd.DataFrame, confidence: Floats) -> pd.DataFrame:
    """The places that Ranker.java would keep, with their confidence and their rank in their step."""
    ordered = table[[*STEP, *(name for name in table.columns if name.startswith("truth.")), "place.lines"]]
    ordered = ordered.assign(confidence=confidence).sort_values("confidence", ascending=False, kind="stable")
    kept = []
    better: dict[tuple[object, ...], list[tuple[int, int]]] = {}
    for *file, start, size in ordered[[*STEP, "truth.file", "truth.start", "place.lines"]].itertuples(index=False):
        others = better.setdefault(tuple(file), [])
        kept.append(not any(_is_same_place(start, start + size, *other) for other in others))
        if kept[-1]:
            others.append((start, start + size))
    places = ordered[np.array(kept)]
    return places.assign(rank=places.groupby(STEP).cumcount() + 1)


def _is_same_place(start: int, end: int, other_start: int, other_end: int) -> bool:
    if start == end and other_start == other_end:
        return abs(start - other_start) <= 1
    return start < other_end and other_start < end


def summary(places: pd.DataFrame) -> str:
    """hit@1 and hit@5, and how many of the surest places are hits, taking one for every five steps."""
    steps = places[places["truth.pending"] > 0].groupby(STEP).ngroups
    hits = places[places["truth.isHit"] > 0]
    first, five = (hits[hits["rank"] <= rank].groupby(STEP).ngroups / steps for rank in (1, 5))
    surest = places["truth.isHit"].head(max(steps // 5, 1))
    return f"{steps} steps: hit@1 {first:.1%}, hit@5 {five:.1%}; {surest.mean():.1%} of the {len(surest)} surest hit"


def calibration(places: pd.DataFrame) -> str:
    bands = places.groupby(pd.cut(places["confidence"], BOUNDS, right=False), observed=True)
    table = bands.agg(places=("confidence", "size"), confidence=("confidence", "mean"), hits=("truth.isHit", "mean"))
    return table.to_string(float_format="{:.2f}".format)
