import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.errors import KorrekturError
from korrektur.evaluation.tables import read_table
from korrektur.lines import split_lines
from korrektur.training.corpora import read_lines


def pairs(text, **options):
    return [(row.source, row.target) for row in read_table(split_lines(text), Path("a.tsv"), **options)]


@given(
    st.lists(st.tuples(*[st.lists(st.sampled_from(["He", "å", '"', " ", ",", "\n"]), max_size=6).map("".join)] * 2)),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.booleans(),
)
def test_a_spreadsheets_table_reads_as_its_cells(rows, quoting, has_header):
    rows = [(source + "x", target + ".") for source, target in rows]
    csv.writer(file := io.StringIO(), "excel-tab", quoting=quoting).writerows(
        [("Source", "Target")] * has_header + rows
    )
    expected = [tuple(cell.replace("\n", " ") for cell in row) for row in rows]
    assert pairs(file.getvalue(), needs_header=has_header) == expected


@pytest.mark.parametrize(
    "rows",
    [
        [('"Hi" he say.', '"Hi," he says.')],
        [('"We goes home."', '"We go home."')],
        [('"It begin here.', "It begins here."), ('It end here."', "It ends here.")],
        [('"Yes, we is."', '"Yes, we are."'), ('He say "no".', 'He says "no".')],
    ],
)
def test_a_sentences_own_quotation_marks_stay(rows):
    assert pairs("".join(f"{source}\t{target}\n" for source, target in [("SOURCE", "TARGET"), *rows])) == rows


def test_every_named_column_is_given_with_the_line_of_its_row():
    lines = ["My table\t\t", "\t\t", "kind\tTARGET\tSOURCE", 'comma\t"Yes, we', 'do."\tYes we do.', "none\tNo.\tNo."]
    first, second = read_table(lines, Path("a.tsv"))
    assert first.columns == {"KIND": "comma", "SOURCE": "Yes we do.", "TARGET": "Yes, we do."}
    assert (first.line, second.line) == (4, 6)


def test_a_table_with_other_separators_is_refused():
    with pytest.raises(KorrekturError, match="line 1 must name the columns"):
        pairs("SOURCE;TARGET\nHe go.;He goes.\n")


def test_the_corpora_are_not_taken_for_a_spreadsheets(corpora):
    paths = [path for kind in ("native", "learner") for path in corpora.glob(f"*/{kind}/*.tsv*")]
    assert paths
    for path in paths:
        lines = list(read_lines(path))
        assert all([*row.columns.values()] == lines[row.line - 1].split("\t") for row in read_table(lines, path))
