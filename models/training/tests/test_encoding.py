import json

import pytest

from coedpilot_training import encoding
from coedpilot_training.encoding import ADD, BOS, CODE, CTX, DEL, EDIT, EDITED, END, MASK, TO, WINDOW, Edit, Window

TAGS = ["pad", "bos", "prompt", "edit", "ctx", "del", "to", "add", "end", "window", "edited", "mask", "keep", "code"]
SMALL = Edit("a.py", [], ["old"], [], ["new"])
LARGE = Edit("a.py", [], ["old"] * 200, [], ["new"] * 200)


@pytest.mark.parametrize("tag", TAGS)
def test_a_tag_has_its_id_in_the_vocabulary_but_stays_text_in_source(pack, encoder, tag):
    vocabulary = json.loads(pack.tokenizer_file.read_bytes())["model"]["vocab"]
    assert getattr(encoding, tag.upper()) == vocabulary[f"<{tag}>"]
    assert min(encoder.text(f"<{tag}>")) >= len(TAGS)


def test_an_edit_keeps_its_file_name_and_the_nearest_context_lines(encoder):
    edit = Edit("src/f", above=["a", "b", "c", "d"], before=["x"], below=["e", "g", "h"], after=["y"])
    f, b, c, d, x, e, g, y = (encoder.text(letter)[0] for letter in "fbcdxegy")
    assert encoder.prior(edit) == [EDIT, f, CTX, b, CTX, c, CTX, d, DEL, x, CTX, e, CTX, g, TO, ADD, y, END]


def test_a_window_marks_edited_lines_and_ends_each_line_with_a_mask(encoder):
    f, x = encoder.text("f") + encoder.text("x")
    assert encoder.window(Window("src/f", ["", "x"], [False, True])) == [WINDOW, f, CODE, MASK, EDITED, x, MASK]


def test_a_prior_cut_at_its_limit_has_no_end(encoder):
    ids = encoder.prior(LARGE)
    assert len(ids[ids.index(TO) + 1 :]) == encoding.MAX_PRIOR_SIDE
    assert END not in ids


def test_a_prior_that_does_not_fit_leaves_room_for_a_later_one(encoder):
    assert encoder.context("", [LARGE, LARGE, SMALL]) == [BOS, *encoder.prior(LARGE), *encoder.prior(SMALL)]


def test_priors_beyond_the_first_few_are_ignored_even_if_they_fit(encoder):
    assert encoder.fitting_priors([LARGE] * encoding.MAX_PRIORS + [SMALL]) == [LARGE]
