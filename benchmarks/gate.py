"""Counts the fixes that the gate costs, against the same correctors without it: gate.py LANGUAGE TABLE [ROWS]"""

import sys
from pathlib import Path
from unittest.mock import patch

from korrektur.engine.engine import Engine
from korrektur.evaluation.tables import read_table
from korrektur.evaluation.writers import by_paragraph, is_fixed_by
from korrektur.markup.markdown import read_markdown
from korrektur.progress import silent
from korrektur.settings import Settings
from korrektur.training.corpora import read_lines

language, table, *size = sys.argv[1:]
rows = list(read_table(read_lines(Path(table)), Path(table)))[: int(size[0]) if size else None]


def fixed_rows():
    engine = Engine(Settings(language=language, device="cpu"), silent)
    findings = by_paragraph([it.source for it in rows], lambda text: engine.check(text, read_markdown))
    return {at for at, (row, own) in enumerate(zip(rows, findings, strict=True)) if is_fixed_by(row, own)}


gated = fixed_rows()
with patch("korrektur.engine.correctors.gate_of", return_value=None):
    ungated = fixed_rows()
print(
    f"Of {len(rows)} rows, {len(gated)} are fixed with the gate and {len(ungated)} without it: "
    f"{1 - len(gated) / len(ungated):.1%} fewer. It loses {len(ungated - gated)} and gains {len(gated - ungated)}."
)
