"""Draws training windows so that a line's place in its window says nothing about its label.

Among all the windows of one size that touch a hunk, each of its lines stands at each place exactly once. So those are
drawn with equal chances. That rules out centring a hunk, keeping it whole, and pushing a window back into the file:
one that reaches past an end is cut off there.
"""

from collections.abc import Iterator
from random import Random

from coedpilot_training.moments import Stretch

MIN_LINES, MAX_LINES = 8, 32
MIN_CUT_LINES = 4


def draw_windows(stretch: Stretch, rng: Random) -> Iterator[range]:
    """About one. A larger hunk gets more, since more windows touch it."""
    size, lines = rng.randint(MIN_LINES, MAX_LINES), len(stretch.lines)
    starts = range(stretch.focus.start - size + 1, stretch.focus.stop)
    for _ in range(1 if stretch.is_shortlisted else int(len(starts) / size + rng.random())):
        start = rng.choice(starts)
        window = range(max(start, 0), min(start + size, lines))
        if len(window) >= min(MIN_CUT_LINES, lines) and rng.random() * _ways(window, stretch) < 1:
            yield window


def _ways(window: range, stretch: Stretch) -> int:
    """A window that touches several hunks can be drawn for each of them."""
    if stretch.is_shortlisted:
        return 1
    return sum(hunk.labelled.start < window.stop and window.start < hunk.labelled.stop for hunk in stretch.hunks)
