from random import Random

import numpy as np
import pytest

from coedpilot_training import windows
from coedpilot_training.moments import INSERT, REPLACE, Hunk, Stretch

MARGIN = 35  # as in Stretch.java
FILE_LINES = 2000
NOISE = 3.5  # standard errors


def stretches(rng):
    """One for each hunk of a file in which hunks of all sizes cluster, as real ones do."""
    hunks, line = [], rng.randrange(MARGIN + 1, 200)
    while line < FILE_LINES - 100:
        size = rng.choice([0, 0, 1, 1, 2, 5, 15])
        hunks.append(Hunk(line, line + size, ["new"]))
        line += size + rng.choice([2, 3, 6, 14, 80])
    for hunk in hunks:
        top, end = hunk.labelled.start - MARGIN, hunk.end + MARGIN
        near = [Hunk(h.start - top, h.end - top, h.lines) for h in hunks if top <= h.end and h.start <= end]
        yield Stretch("a.py", False, ["old"] * (end - top), [], range(MARGIN, hunk.end - top), near, [])


def largest_deviation(draw, label):
    """How many standard errors the label's count at any place in a window is from the mean of all places."""
    rng = Random(0)
    rows = [stretch.labels(window) for _ in range(400) for stretch in stretches(rng) for window in draw(stretch, rng)]
    counts = (np.array(rows) == label).sum(0)
    return np.abs(counts - counts.mean()).max() / counts.mean() ** 0.5


@pytest.mark.parametrize("size", [8, 28])
@pytest.mark.parametrize("label", [INSERT, REPLACE])
def test_the_rate_of_a_label_does_not_depend_on_its_place(monkeypatch, size, label):
    monkeypatch.setattr(windows, "MIN_LINES", size)
    monkeypatch.setattr(windows, "MAX_LINES", size)
    assert largest_deviation(windows.draw_windows, label) < NOISE


def test_that_measure_sees_the_leak_of_windows_that_keep_their_hunk_whole():
    def whole(stretch, rng):
        start = rng.randint(stretch.focus.stop - 28, stretch.focus.start)
        return [range(start, start + 28)]

    assert largest_deviation(whole, REPLACE) > 3 * NOISE


def test_near_the_top_of_a_file_a_window_of_any_length_has_its_hunk_at_each_place_alike():
    rng, places = Random(0), []
    for line in list(range(12)) * 4000:
        stretch = Stretch("a.py", False, ["old"] * 60, [], range(line, line + 1), [Hunk(line, line + 1, [])], [])
        places += [line for window in windows.draw_windows(stretch, rng) if window == range(12)]
    assert np.bincount(places) / len(places) == pytest.approx([1 / 12] * 12, abs=0.025)


def test_a_hunk_at_the_end_of_a_file_gets_most_of_its_windows():
    stretch, rng = Stretch("a.py", False, ["old"] * 60, [], range(59, 60), [Hunk(60, 60, ["new"])], []), Random(0)
    assert sum(len(list(windows.draw_windows(stretch, rng))) for _ in range(1000)) > 750
