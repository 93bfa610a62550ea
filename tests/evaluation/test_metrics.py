import json
import subprocess
import sys
from pathlib import Path

import pytest

from korrektur.errors import KorrekturError
from korrektur.evaluation import metrics
from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.gold import Gold, GoldFiles
from korrektur.evaluation.inputs import SentenceFile
from korrektur.evaluation.scores import Counts
from korrektur.evaluation.significance import paired_bootstrap
from support.commands import run

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def extractor():
    return Extractor("nb", tokenize=False)


def errant_compare(monkeypatch, capsys, hypothesis, reference, *flags):
    """Its counts for each type, and in all."""
    from errant.commands.compare_m2 import main

    monkeypatch.setattr(sys, "argv", ["compare", "-hyp", str(hypothesis), "-ref", str(reference), "-cat", "3", *flags])
    main()
    rows = [row for row in map(str.split, capsys.readouterr().out.splitlines()) if row and row[-4:][0].isdigit()]
    return {row[0]: Counts(*map(int, row[1:4])) for row in rows[:-1]}, Counts(*map(int, rows[-1][:3]))


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_six_systems_score_as_in_errant_compare(corpora, extractor, monkeypatch, capsys):
    reference = corpora / "en/learner/bea-dev.m2"
    gold = Gold(GoldFiles(reference, []), extractor)
    systems = list((corpora / "systems/bea-dev").iterdir())
    assert len(systems) == 6
    for path in systems:
        results = metrics.errant(gold, SentenceFile.read(path))
        for result, flags in zip(results.values(), ([], ["-ds"], ["-dt"]), strict=True):
            assert (result.types, result.total) == errant_compare(monkeypatch, capsys, path, reference, *flags)


def test_maxmatch_and_the_bootstrap_on_the_papers_outputs(corpora):
    plain, voting = (corpora / f"systems/greco-outputs/conll-2014-greco{name}.txt" for name in ("", "-voting"))
    options = ["--metric", "maxmatch", "--hypothesis", voting, "--baseline", plain, "--format", "json"]
    report = json.loads(run("evaluate", "--language", "en", corpora / "en/learner/conll-2014.m2", *options).stdout)
    assert (report["f0.5"], report["baseline"]["f0.5"]) == pytest.approx((71.12, 69.86), abs=0.1)
    assert report["baseline"]["interval"][0] < report["baseline"]["difference"] < report["baseline"]["interval"][1]


def test_annotate_writes_what_errant_compare_reads(tmp_path, monkeypatch, capsys):
    (tmp_path / "source").write_bytes("\ufeffI dag jeg kjøpte en bord.\r\n\r\nHun liker og ga\u030a.".encode())
    (tmp_path / "first").write_text("I dag kjøpte jeg et bord.\n\nHun liker å gå.\n", encoding="utf-8")
    (tmp_path / "second").write_text("Jeg kjøpte et bord i dag.\n\nHun liker og gå.\n", encoding="utf-8")
    both = run("annotate", "--language", "nb", "source", "first", "second", cwd=tmp_path).stdout
    assert "A 2 4|||R:WO:V2|||kjøpte jeg|||REQUIRED|||-NONE-|||0\nA 4 5|||R:DET:AGR|||et|||" in both
    assert both.endswith(
        "|||R:PART:OG|||å|||REQUIRED|||-NONE-|||0\nA -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1\n\n"
    )
    (path := tmp_path / "both.m2").write_text(both, encoding="utf-8")
    _, total = errant_compare(monkeypatch, capsys, path, path)
    assert total.true_positives >= 3 and total.f05 == 1


def test_askeval_judges_whole_sentences_by_code(tmp_path, extractor):
    rows = ["SOURCE\tTARGET\tERROR", "a\tb\tF", "a\tb\tF", "a\tb\tORT", "a\ta\tno_error", "a\ta\tno_error"]
    (path := tmp_path / "rows.tsv").write_text("\n".join(rows))
    output = SentenceFile.of_lines(path, ["b", "a", "c", "a", "b"])
    types = metrics.askeval(Gold(GoldFiles(path, []), extractor), output)["sentences"].types
    assert types == {"F": Counts(1, 0, 1), "ORT": Counts(0, 1, 0), "no_error": Counts(0, 1, 0)}


def test_the_bootstrap_tells_a_real_difference_from_none():
    right, wrong = Counts(1, 0, 0), Counts(0, 1, 1)
    better = paired_bootstrap([right] * 80 + [wrong] * 20, [right] * 60 + [wrong] * 40)
    assert better.p < 0.001 and 0.1 < better.low < better.f05 == pytest.approx(0.2)
    assert paired_bootstrap([right, wrong] * 50, [wrong, right] * 50).p > 0.9


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("a.m2", "S a b\nA 0 1|||R:X|||c|||REQUIRED|||-NONE-|||0\n\nS a\nA 0 x|||R:X", "line 5 is neither"),
        ("a.m2", "S a b\nA 0 1|||R:X|||c|||REQUIRED", "line 2 is neither"),
        ("a.m2", "S a b\nA 1 3|||R:X|||c|||REQUIRED|||-NONE-|||0", "line 2 has an edit outside"),
        ("a.tsv", "a\tb\n", "line 1 must name the columns"),
        ("a.tsv", "SOURCE\tTARGET\n\na\tb\tc\n", "line 3 has 3 columns, not 2"),
        ("a.tsv", "SOURCE\tTARGET\na\t" + "b " * 501, "line 2 has more than 500 tokens"),
    ],
)
def test_a_malformed_file_is_named_with_its_line(tmp_path, extractor, name, text, error):
    (tmp_path / name).write_text(text)
    with pytest.raises(KorrekturError, match=f"{name}: {error}"):
        assert Gold(GoldFiles(tmp_path / name, []), extractor).blocks


def test_the_curve_is_plotted_and_passes_through_the_score(tmp_path, stored_models):
    rows = "SOURCE\tTARGET\nVi har en hus.\tVi har et hus.\nHan kom men hun gikk.\tHan kom, men hun gikk.\n"
    (tmp_path / "pairs.tsv").write_text(rows)
    options = ["--metric", "thesis", "--plot", "curve.svg", "--format", "json"]
    report = json.loads(run("evaluate", "--language", "nb", "pairs.tsv", *options, cwd=tmp_path).stdout)
    recalls = [point["recall"] for point in report["curve"]]
    assert recalls == sorted(recalls, reverse=True) and recalls[5] == report["recall"] == 100
    assert "<svg" in (tmp_path / "curve.svg").read_text()


def test_norwegian_types_agree_with_asks_codes(corpora, tmp_path):
    rows = (corpora / "nb/learner/ask-exp-dev.tsv").read_text(encoding="utf-8").split("\n")[::8]
    (tmp_path / "rows.tsv").write_text("\n".join(rows), encoding="utf-8")
    table = subprocess.check_output(
        [sys.executable, ROOT / "benchmarks/ask_types.py", tmp_path / "rows.tsv"], text=True
    )
    assert float(table.splitlines()[-1].partition("%")[0]) > 88


def test_explain_prints_a_type_or_names_the_nearest():
    assert "✓ Vi kjøpte et bord." in run("explain", "r:det:agr").stdout
    assert "Verb in second place" in run("explain", "R:WO:V2", "--explanations", "en").stdout
    result = run("explain", "R:VERB:SAV")
    assert result.returncode == 2 and "did you mean R:VERB:SVA?" in result.stderr
