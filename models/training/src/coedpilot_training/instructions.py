"""Words an edit as a request that names what to change. Commit messages rarely do, and users and reviewers often do."""

import re
from difflib import SequenceMatcher
from random import Random

from coedpilot_training.encoding import Edit

TOKEN = re.compile(r"\w+|\S")
NAME = re.compile(r"[^\W\d]\w*")
MAX_QUOTED = 60

RENAMES = ("rename {old} to {new}", "{old} should be called {new}", "{new} is a better name than {old}")
REPLACEMENTS = ("replace {old} with {new}", "use {new} instead of {old}", "change {old} to {new}", "{old} -> {new}")
REMOVALS = ("remove {old}", "{old} is not needed", "drop {old}", "no need for {old}")
ADDITIONS = ("add {new}", "{new} is missing", "this needs {new}")


def instruction(edit: Edit, rng: Random) -> str | None:
    """For one of its changes that has a word and is short enough to quote, if there is one."""
    changes = [
        (old, new)
        for old, new in _changes("\n".join(edit.before), "\n".join(edit.after))
        if NAME.search(old + new) and max(len(old), len(new)) <= MAX_QUOTED and "\n" not in old + new
    ]
    if not changes:
        return None
    old, new = rng.choice(changes)
    forms: tuple[str, ...] = REPLACEMENTS if old and new else REMOVALS if old else ADDITIONS
    if NAME.fullmatch(old) and NAME.fullmatch(new):
        forms += RENAMES
    quote = rng.choice(("", "`"))
    return rng.choice(forms).format(old=quote + old + quote, new=quote + new + quote)


def _changes(before: str, after: str) -> list[tuple[str, str]]:
    old, new = list(TOKEN.finditer(before)), list(TOKEN.finditer(after))
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)
    return [
        (_text(old[old_start:old_end]), _text(new[new_start:new_end]))
        for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        if kind != "equal"
    ]


def _text(tokens: list[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()] if tokens else ""
