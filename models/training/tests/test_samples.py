from collections import Counter
from random import Random

import pytest
import torch

from coedpilot_training import encoding
from coedpilot_training.encoding import Edit
from coedpilot_training.evaluate import line_scores
from coedpilot_training.instructions import instruction
from coedpilot_training.moments import INSERT, KEEP, REPLACE, Commit, Hunk, Moment, Stretch
from coedpilot_training.samples import Role, draw_priors, showing, training_samples

LINES = ["", "def show(key):", "    book = fetch_book(key)", "    return render(book)"]
PRIOR = Edit("catalog.py", [""], ["def fetch_book(key):"], ["    pass"], ["def load_book(key):"])
HUNK = Hunk(2, 3, ["    book = load_book(key)"])
PENDING = Stretch("view.py", False, LINES, [], HUNK.labelled, [HUNK], [0.9])
FINISHED = Stretch("view.py", True, LINES, [1], range(1, 4), [], [0.9])


def samples_of(encoder, *moments):
    rng = Random(0)
    return [s for _ in range(200) for s in training_samples(encoder, Commit("1", "Say load", 2, moments), rng)]


def answer_of(sample):
    return tuple(token for token, role in zip(sample.ids, sample.roles, strict=True) if role == Role.ANSWER)


def starts_with(sample, ids):
    return sample.ids[: len(ids)] == ids


def test_a_sample_has_the_input_format_of_the_product(encoder):
    sample = showing(encoder, "Say load", [PRIOR], FINISHED, range(4))
    window = encoding.Window("view.py", LINES, [False, True, False, False])
    assert sample.ids == encoder.context("Say load", [PRIOR]) + encoder.window(window)


def test_an_insertion_labels_the_line_above_it():
    stretch = Stretch("a.py", True, LINES, [], range(4), [Hunk(1, 1, ["import a"]), Hunk(3, 9, [])], [])
    assert stretch.labels(range(4)) == [INSERT, KEEP, KEEP, REPLACE]


def test_a_pending_hunk_is_labelled_and_asked_for(encoder):
    samples = samples_of(encoder, Moment("step", [PRIOR], [PENDING]))
    assert {tuple(sample.labels) for sample in samples} == {(KEEP, KEEP, REPLACE, KEEP)}
    assert {answer_of(sample) for sample in samples} == {tuple(encoder.answer(PENDING.edit(HUNK)))}


def test_where_nothing_is_left_the_answer_is_a_veto(encoder):
    samples = samples_of(encoder, Moment("finished", [PRIOR], [FINISHED]))
    assert {label for sample in samples for label in sample.labels} == {KEEP}
    assert {answer_of(sample) for sample in samples} == {(), (encoding.KEEP,)}


def test_a_half_typed_edit_is_read_but_not_learned(encoder):
    def roles(kind):
        return {role for sample in samples_of(encoder, Moment(kind, [PRIOR], [PENDING])) for role in sample.roles}

    assert roles("step") - roles("half_typed") == {Role.PRIOR_ANSWER}


def test_a_request_names_the_hunk_that_is_asked_for(encoder):
    other = Hunk(3, 4, ["    return draw(book)"])
    stretch = Stretch("view.py", True, LINES, [], range(1, 4), [HUNK, other], [0.9])
    request = encoder.head("rename render to draw")
    samples = [s for s in samples_of(encoder, *[Moment("step", [PRIOR], [stretch])] * 9) if starts_with(s, request)]
    assert {answer_of(sample) for sample in samples} == {tuple(encoder.answer(stretch.edit(other)))}


def test_without_prior_edits_there_is_always_a_description(encoder):
    samples = samples_of(encoder, Moment("opening", [], [PENDING]))
    assert all(sample.ids[1] == encoding.PROMPT for sample in samples)
    assert 0.7 < sum(starts_with(sample, encoder.head("Say load")) for sample in samples) / len(samples) < 0.9


def test_windows_with_and_without_an_edit_get_requests_alike(encoder):
    requested = Counter(
        any(sample.labels)
        for sample in samples_of(encoder, Moment("step", [PRIOR], [PENDING, FINISHED]))
        if sample.ids[1] == encoding.PROMPT and not starts_with(sample, encoder.head("Say load"))
    )
    assert 0.6 < requested[False] / requested[True] < 1.5


def test_prior_edits_are_drawn_in_proportion_to_their_relevance():
    rng = Random(0)
    firsts = Counter(draw_priors("abc", [0.7, 0.3, 0.6], rng)[0] for _ in range(10_000))
    assert [firsts[edit] / 10_000 for edit in "abc"] == pytest.approx([0.7 / 1.6, 0.3 / 1.6, 0.6 / 1.6], abs=0.02)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (["a = fetch(key)"], ["a = load(key)"], "rename `fetch` to `load`"),
        (["wait(10)"], ["wait(MAX_WAIT)"], "use MAX_WAIT instead of 10"),
        (["print({x})"], [], "remove `print({x})`"),
        (["int size;"], ["final int size;"], "add `final`"),
    ],
)
def test_a_request_names_the_change(before, after, expected):
    rng = Random(0)
    assert expected in {instruction(Edit("a", [], before, [], after), rng) for _ in range(200)}


def test_there_is_no_request_for_a_change_that_cannot_be_quoted():
    assert instruction(Edit("a", [], [], [], ["open()", "close()"]), Random(0)) is None


def test_line_scores_weigh_the_labels_equally():
    counts = torch.tensor([[8, 0, 0], [1, 1, 0], [0, 0, 0]])
    assert line_scores(counts) == pytest.approx((0.9, (8 / 9 + 1) / 2, (1 + 0.5) / 2))
