"""How edits and code windows become token ids. This file is the model's input format.

    <bos> [<prompt> description]
    (<edit> file (<ctx> line){0,3} (<del> line)* (<ctx> line){0,2} <to> (<add> line)* <end>)*     prior edits
    <window> file <code> ([<edited>] line <mask>)+                                                one label a <mask>
    <edit> file (<ctx> line){0,3} (<del> line)* (<ctx> line){0,2} <to>                            the question

The model answers the question with `(<add> line)* <end>`, or with `<keep>` for "no change here".
Each line is tokenized on its own, without its line end. `file` is the file's name without its folder.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Tokenizer

# The tags are the first ids of the vocabulary. The tokenizer never finds them in text: "<end>" in source stays text.
_NAMES = "pad bos prompt edit ctx del to add end window edited mask keep code"
TAGS = tuple(f"<{name}>" for name in _NAMES.split())
PAD, BOS, PROMPT, EDIT, CTX, DEL, TO, ADD, END, WINDOW, EDITED, MASK, KEEP, CODE = range(len(TAGS))

MAX_LINES_ABOVE = 3
MAX_LINES_BELOW = 2
MAX_PRIORS = 6

# Limits in tokens. A file name loses its start, so that the extension stays; other text loses its end.
MAX_PROMPT = 48
MAX_FILE_NAME = 10
MAX_CONTEXT_LINE = 32
MAX_WINDOW_LINE = 56
MAX_PRIOR_SIDE = 128
MAX_PRIOR_TOKENS = 480  # all prior edits together
MAX_TOKENS = 1280  # the longest sequence in training; staying within it is the caller's job


@dataclass(frozen=True)
class Edit:
    """The lines `before` become the lines `after`, between the unchanged lines `above` and `below`."""

    path: str
    above: Sequence[str]
    before: Sequence[str]
    below: Sequence[str]
    after: Sequence[str]


@dataclass(frozen=True)
class Window:
    """Consecutive lines of a file as it is now; `edited` marks those that the user has just written."""

    path: str
    lines: Sequence[str]
    edited: Sequence[bool]


class Encoder:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))

    def text(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def context(self, description: str, priors: Sequence[Edit]) -> list[int]:
        """Everything that comes before a window."""
        return self.head(description) + [token for edit in self.fitting_priors(priors) for token in self.prior(edit)]

    def head(self, description: str) -> list[int]:
        return [BOS, PROMPT, *self.text(description)[:MAX_PROMPT]] if description else [BOS]

    def fitting_priors(self, priors: Sequence[Edit]) -> list[Edit]:
        """Of the first MAX_PRIORS edits, in the order given, each that still fits in MAX_PRIOR_TOKENS."""
        chosen, room = [], MAX_PRIOR_TOKENS
        for edit in priors[:MAX_PRIORS]:
            size = len(self.prior(edit))
            if size <= room:
                chosen.append(edit)
                room -= size
        return chosen

    def prior(self, edit: Edit) -> list[int]:
        """A finished edit. One whose new side is cut at the limit has no <end>."""
        return self.question(edit, MAX_PRIOR_SIDE) + self.answer(edit)[:MAX_PRIOR_SIDE]

    def window(self, window: Window) -> list[int]:
        ids = [WINDOW, *self._file_name(window.path), CODE]
        for line, edited in zip(window.lines, window.edited, strict=True):
            if edited:
                ids.append(EDITED)
            ids += [*self.text(line)[:MAX_WINDOW_LINE], MASK]
        return ids

    def question(self, edit: Edit, max_deleted_tokens: int | None = None) -> list[int]:
        """An edit up to and including <to>."""
        return [
            EDIT,
            *self._file_name(edit.path),
            *self._tagged_lines(CTX, edit.above[-MAX_LINES_ABOVE:], MAX_CONTEXT_LINE),
            *self._tagged_lines(DEL, edit.before)[:max_deleted_tokens],
            *self._tagged_lines(CTX, edit.below[:MAX_LINES_BELOW], MAX_CONTEXT_LINE),
            TO,
        ]

    def answer(self, edit: Edit) -> list[int]:
        return [*self._tagged_lines(ADD, edit.after), END]

    def _file_name(self, path: str) -> list[int]:
        return self.text(path.rsplit("/", 1)[-1])[-MAX_FILE_NAME:]

    def _tagged_lines(self, tag: int, lines: Sequence[str], max_line_tokens: int | None = None) -> list[int]:
        return [token for line in lines for token in (tag, *self.text(line)[:max_line_tokens])]
