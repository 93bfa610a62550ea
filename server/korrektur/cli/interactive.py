"""`check --fix --interactive`: asks about one finding at a time, in the manner of `git add --patch`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

from korrektur.cli import fixes
from korrektur.cli.options import current_places
from korrektur.cli.reports import Report
from korrektur.cli.tally import Tally
from korrektur.cli.terminal import printable, report_error
from korrektur.cli.text_report import print_text
from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.files import rewrite
from korrektur.state.lists import StoredList
from korrektur.state.rejections import Rejection


class _Answer(NamedTuple):
    meaning: str
    act: Callable[[], None]


class Review:
    """Of one file. Each fix is written when it is accepted, so that no way of stopping loses it."""

    def __init__(
        self, report: Report, data: bytes, check_again: Callable[[], list[Finding]], tally: Tally, stream: TextIO
    ) -> None:
        """`check_again` gives the findings of the same text, under the present dictionary and rejections."""
        self._report = report
        self._original = self._written = data
        self._check_again = check_again
        self._tally = tally
        self._stream = stream
        self._places = current_places()
        self._waiting = list(report.findings)
        self._skipped: list[Finding] = []
        self._made: list[Finding] = []

    def run(self) -> Report:
        """Gives the findings that are left, at their places in the fixed text."""
        while self._waiting:
            self._ask(self._waiting[0])
        return fixes.after_fixing(self._report._replace(findings=self._skipped), self._made)

    def _ask(self, finding: Finding) -> None:
        answers = dict(self._answers(finding))
        print_text(fixes.after_fixing(self._report._replace(findings=[finding]), self._made), self._stream)
        self._explain({key: it for key, it in answers.items() if key.isdigit()})
        total = len(self._report.findings)
        question = f"({total - len(self._waiting) + 1}/{total}) {'Fix this' if finding.is_fixable else 'What now'}"
        while (key := self._read(f"{question} [{','.join(answers)},?]? ")) not in answers:
            self._explain(answers)
        print(file=self._stream)
        try:
            answers[key].act()
        except KorrekturError as error:  # nothing was stored, so the question still stands
            report_error(error)

    def _answers(self, finding: Finding) -> Iterator[tuple[str, _Answer]]:
        assert finding.context
        choices = [it for it in (finding, *finding.alternatives) if it.is_fixable and not self._is_overtaken(it)]
        if finding.is_fixable:
            yield "y", _Answer("make this fix", partial(self._accept, {finding: finding}))
        yield "n", _Answer("leave it for now", partial(self._skip, 1))
        for number, choice in enumerate(choices, 1):
            change = f"“{choice.original}” → “{choice.replacement}”"
            yield str(number), _Answer(change, partial(self._accept, {finding: choice}))
        yield "r", _Answer("reject it, so that it is not suggested again", partial(self._reject, finding))
        if word := finding.context.unknown_word:
            for key, owner, place in (("w", "your", self._places.user), ("p", "the project's", self._places.project)):
                if place:
                    yield key, _Answer(f"add “{word}” to {owner} dictionary", partial(self._add, word, place.words))
        yield "a", _Answer("make this and all later fixes in the file, and leave its notes", self._accept_all)
        yield "d", _Answer("leave this and the rest of the file", self._skip_all)
        yield "q", _Answer("quit; the fixes so far are written", self._quit)

    def _explain(self, answers: dict[str, _Answer]) -> None:
        self._stream.writelines(printable(f"  {key}  {it.meaning}") + "\n" for key, it in answers.items())

    def _read(self, prompt: str) -> str:
        print(prompt, end="", file=self._stream, flush=True)
        line = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
        if not (line.endswith("\n") and sys.stdin.isatty()):  # nothing has ended the prompt's line
            print(printable(line).strip(), file=self._stream)
        answer = line.strip().lower() if line else "q"
        return {"yes": "y", "no": "n", "quit": "q"}.get(answer, answer)

    def _accept(self, chosen: dict[Finding, Finding]) -> None:
        """Each finding has the fix that was chosen for it."""
        made = [*self._made, *chosen.values()]
        new = fixes.fixed_bytes(self._report._replace(findings=made), self._original)
        try:
            rewrite(Path(self._report.path), self._written, new)
        except KorrekturError as error:
            self._tally.fail(str(error))
            return self._skip_all()
        self._made, self._written = made, new
        # An alternative may reach into a neighbour, and then stands for it too.
        self._tally.fix(self._settle(lambda it: it in chosen or self._is_overtaken(it)))

    def _accept_all(self) -> None:
        if fixable := {it: it for it in self._waiting if it.is_fixable}:
            self._accept(fixable)
        self._skip_all()

    def _reject(self, finding: Finding) -> None:
        context = finding.context
        assert context
        self._places.reject(Rejection.of(finding.language, context.sentence, context.edit, context.offered))
        self._dismiss()

    def _add(self, word: str, dictionary: StoredList[str]) -> None:
        dictionary.add(word)
        self._dismiss()

    def _dismiss(self) -> None:
        """The present finding, and all others that what was just stored hides."""
        present, spans = self._waiting[0], {(it.start, it.end) for it in self._check_again()}
        self._tally.dismiss(self._settle(lambda it: it is present or (it.start, it.end) not in spans))

    def _settle(self, is_settled: Callable[[Finding], bool]) -> list[Finding]:
        settled = list(filter(is_settled, (*self._skipped, *self._waiting)))
        self._skipped, self._waiting = (
            [it for it in its if not is_settled(it)] for its in (self._skipped, self._waiting)
        )
        return settled

    def _skip(self, count: int) -> None:
        self._skipped += self._waiting[:count]
        del self._waiting[:count]

    def _skip_all(self) -> None:
        self._skip(len(self._waiting))

    def _quit(self) -> None:
        self._skip_all()
        self._tally.is_stopped = True

    def _is_overtaken(self, finding: Finding) -> bool:
        span = finding.start, finding.end
        return any(
            (it.start < finding.end and finding.start < it.end) or (it.start, it.end) == span for it in self._made
        )
