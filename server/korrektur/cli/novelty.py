"""Narrows a run of `check` to what is new: by a baseline, by the lines that have changed, or by both."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from korrektur.cli.baseline import Baseline
from korrektur.cli.changes import Changes
from korrektur.cli.discovery import Input
from korrektur.cli.reports import Report
from korrektur.cli.tally import BASELINE, UNCHANGED_LINE, Tally, counted
from korrektur.edits import Finding, visible_span


@dataclass
class Novelty:
    tally: Tally
    changes: Changes | None = None
    baseline: Baseline | None = None
    searched: Sequence[str] = ()  # the folders that were named
    saves_baseline: bool = False

    def worth_checking(self, inputs: Sequence[Input]) -> list[Input]:
        """A baseline quotes errors, and may be named like a document."""
        kept = []
        for given in inputs:
            if given.is_standard:
                kept.append(given)
            elif self.changes and self.changes.is_unchanged(given.path) and os.path.lexists(given.path):
                self.tally.unchanged_files += 1
            elif not (self.baseline and os.path.realpath(given.path) == os.path.realpath(self.baseline.file)):
                kept.append(given)
        return kept

    def old_findings(self, report: Report) -> dict[Finding, str]:
        """Each with the name of what hides it."""
        old: dict[Finding, str] = {}
        if self.changes and report.findings:
            lines = self.changes.new_lines(report.path, report.lines.text)
            old = {it: UNCHANGED_LINE for it in report.findings if lines.isdisjoint(_lines_of(it, report))}
        if self.baseline:
            # Of two copies, the one on a changed line is the new one.
            oldest_first = sorted(report.findings, key=lambda it: it not in old)
            old |= dict.fromkeys(self.baseline.claim(report.path, oldest_first), BASELINE)
        if self.baseline and self.baseline.takes_all:
            self.tally.record(report.findings)
        else:
            self.tally.old.update(old.values())
        return old

    def conclude(self) -> None:
        """What an incomplete check did not find may still be there, so it changes no baseline."""
        if not self.baseline:
            return
        if self.tally.errors:
            if self.saves_baseline:
                self.tally.fail(f"{self.baseline.file}: not written, since the check is incomplete")
            return
        stale = self.baseline.stale(self.searched)
        if self.saves_baseline:
            entries = counted(self.baseline.save(without=stale), "entry", "entries")
            removed = f", with {stale.total()} removed as stale" * bool(stale)
            self.tally.remarks.append(f"{self.baseline.file} now has {entries}{removed}.")
        elif stale:
            entries = counted(stale.total(), "stale entry", "stale entries")
            self.tally.remarks.append(f"The baseline has {entries}, which --prune-baseline removes.")


def _lines_of(finding: Finding, report: Report) -> range:
    region = report.region(visible_span(finding, report.lines.text))
    return range(region.line - 1, region.end_line)
