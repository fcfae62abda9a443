"""Turns a mined moment into token sequences: a description, some prior edits, a window and perhaps a question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random

from coedpilot_training import encoding
from coedpilot_training.encoding import Edit, Encoder
from coedpilot_training.instructions import instruction
from coedpilot_training.moments import Commit, Hunk, Moment, Stretch
from coedpilot_training.windows import draw_windows

# Shares of the samples
INSTRUCTED = 0.2
DESCRIBED = 0.4  # of the others, by the commit's message
INSTRUCTION_ALONE = 0.5  # of the instructed ones, without prior edits, as for a review comment
VETOED = 0.4  # of the windows with nothing to do, asked for a text all the same
VETOED_INSERTION = 0.25


class Role(IntEnum):
    """What a token is to the loss."""

    UNSCORED = 0
    CONTEXT = 1
    PRIOR_ANSWER = 2
    ANSWER = 3


@dataclass
class Sample:
    ids: list[int] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)

    def add(self, ids: Sequence[int], role: Role = Role.CONTEXT) -> None:
        self.ids += ids
        self.roles += [role] * len(ids)


def showing(
    encoder: Encoder,
    description: str,
    priors: Sequence[Edit],
    stretch: Stretch,
    window: range,
    half_typed: Edit | None = None,
) -> Sample:
    """The model is to read a half-typed edit, and not to learn to write one."""
    sample = Sample(labels=stretch.labels(window))
    sample.add(encoder.head(description))
    for edit in priors:
        question = encoder.question(edit, encoding.MAX_PRIOR_SIDE)
        sample.add(question)
        sample.add(encoder.prior(edit)[len(question) :], Role.UNSCORED if edit is half_typed else Role.PRIOR_ANSWER)
    sample.add(encoder.window(stretch.window(window)))
    return sample


def training_samples(encoder: Encoder, commit: Commit, rng: Random) -> Iterator[Sample]:
    for moment in commit.moments:
        half_typed = moment.edits[0] if moment.kind == "half_typed" and moment.edits else None
        for stretch in moment.stretches:
            for window in draw_windows(stretch, rng):
                hunk = _subject(stretch, window, rng)
                priors = encoder.fitting_priors(draw_priors(moment.edits, stretch.relevance, rng))
                rng.shuffle(priors)
                description = commit.message if not priors or rng.random() < DESCRIBED else ""
                if rng.random() < INSTRUCTED and (request := _request(moment, stretch, hunk, rng)):
                    description, priors = request, [] if rng.random() < INSTRUCTION_ALONE else priors
                sample = showing(encoder, description, priors, stretch, window, half_typed)
                _ask(encoder, sample, stretch, window, hunk, rng)
                if len(sample.ids) <= encoding.MAX_TOKENS:
                    yield sample


def draw_priors(edits: Sequence[Edit], relevance: Sequence[float], rng: Random) -> list[Edit]:
    """Up to six without repeats, each next one with a chance in proportion to its relevance."""
    order = sorted(range(len(edits)), key=lambda index: rng.expovariate(max(relevance[index], 1e-9)))
    return [edits[index] for index in order[: rng.randint(1, encoding.MAX_PRIORS)]]


def _subject(stretch: Stretch, window: range, rng: Random) -> Hunk | None:
    """One of the hunks that the window touches, a whole one if it can."""
    touched = [hunk for hunk in stretch.hunks if any(line in window for line in hunk.labelled)]
    return rng.choice([hunk for hunk in touched if _holds(window, hunk)] or touched) if touched else None


def _holds(window: range, hunk: Hunk) -> bool:
    return hunk.labelled[0] in window and hunk.labelled[-1] in window


def _request(moment: Moment, stretch: Stretch, hunk: Hunk | None, rng: Random) -> str | None:
    """A window with nothing to do gets one about another place, or a request would mean that it holds an edit."""
    if hunk:
        return instruction(stretch.edit(hunk), rng) if hunk.start >= 0 else None
    others = [other.edit(other.target) for other in moment.stretches if other.target] or moment.edits
    return instruction(rng.choice(others), rng) if others else None


def _ask(encoder: Encoder, sample: Sample, stretch: Stretch, window: range, hunk: Hunk | None, rng: Random) -> None:
    """It comes after the window, which cannot see it."""
    unedited = [line for line in window if line in stretch.focus and line not in stretch.edited]
    if hunk and _holds(window, hunk):
        edit = stretch.edit(hunk)
        answer = encoder.answer(edit)
    elif not hunk and unedited and rng.random() < VETOED:
        line = rng.choice(unedited)
        edit = stretch.edit(Hunk(line + (rng.random() < VETOED_INSERTION), line + 1, []))
        answer = [encoding.KEEP]
    else:
        return
    question = encoder.question(edit)
    if len(sample.ids) + len(question) + len(answer) <= encoding.MAX_TOKENS:
        sample.add(question)
        sample.add(answer, Role.ANSWER)
