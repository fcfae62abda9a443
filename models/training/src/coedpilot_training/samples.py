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


def showing(encoder: Encoder, description: str, priors: Sequence[Edit], stretch: Stretch, window: range) -> Sample:
    sample = Sample(labels=stretch.labels(window))
    sample.add(encoder.head(description))
    for edit in priors:
        question = encoder.question(edit, encoding.MAX_PRIOR_SIDE)
        sample.add(question)
        sample.add(encoder.prior(edit)[len(question) :], Role.PRIOR_ANSWER)
    sample.add(encoder.window(stretch.window(window)))
    return sample


def training_samples(encoder: Encoder, commit: Commit, rng: Random) -> Iterator[Sample]:
    for moment in commit.moments:
        for stretch in moment.stretches:
            for window in draw_windows(stretch, rng):
                description, priors = _prompt(encoder, commit, moment, stretch, rng)
                sample = showing(encoder, description, priors, stretch, window)
                _ask(encoder, sample, stretch, window, rng)
                if len(sample.ids) <= encoding.MAX_TOKENS:
                    yield sample


def draw_priors(edits: Sequence[Edit], relevance: Sequence[float], rng: Random) -> list[Edit]:
    """Up to six without repeats, each next one with a chance in proportion to its relevance."""
    order = sorted(range(len(edits)), key=lambda index: rng.expovariate(max(relevance[index], 1e-9)))
    return [edits[index] for index in order[: rng.randint(1, encoding.MAX_PRIORS)]]


def _prompt(encoder: Encoder, commit: Commit, moment: Moment, stretch: Stretch, rng: Random) -> tuple[str, list[Edit]]:
    priors = encoder.fitting_priors(draw_priors(moment.edits, stretch.relevance, rng))
    rng.shuffle(priors)
    if rng.random() < INSTRUCTED and (request := _request(moment, stretch, rng)):
        return request, [] if rng.random() < INSTRUCTION_ALONE else priors
    return commit.message if not priors or rng.random() < DESCRIBED else "", priors


def _request(moment: Moment, stretch: Stretch, rng: Random) -> str | None:
    """Shortlisted windows get one too, or a request would mean that the window holds an edit."""
    others = [other.edit(other.target) for other in moment.stretches if other.target] or moment.edits
    return instruction(stretch.edit(stretch.target) if stretch.target else rng.choice(others), rng)


def _ask(encoder: Encoder, sample: Sample, stretch: Stretch, window: range, rng: Random) -> None:
    """It comes after the window, which cannot see it."""
    whole = [hunk for hunk in stretch.hunks if hunk.labelled[0] in window and hunk.labelled[-1] in window]
    unedited = [line for line in window if line in stretch.focus and line not in stretch.edited]
    if whole:
        edit = stretch.edit(rng.choice(whole))
        answer = encoder.answer(edit)
    elif unedited and not any(sample.labels) and rng.random() < VETOED:
        line = rng.choice(unedited)
        edit = stretch.edit(Hunk(line + (rng.random() < VETOED_INSERTION), line + 1, []))
        answer = [encoding.KEEP]
    else:
        return
    question = encoder.question(edit)
    if len(sample.ids) + len(question) + len(answer) <= encoding.MAX_TOKENS:
        sample.add(question)
        sample.add(answer, Role.ANSWER)
