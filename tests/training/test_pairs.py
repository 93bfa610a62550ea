import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur import KorrekturError
from korrektur.training.corpora import Pair
from korrektur.training.seq2seq.pairs import Sentence, in_regime, read_sentences

M2 = """S He do n't like " the " cat , and go .
A 1 2|||R:VERB:SVA|||does|||REQUIRED|||-NONE-|||0
A 7 8|||UNK|||cat|||REQUIRED|||-NONE-|||0
A 10 11|||R:VERB:SVA|||goes|||REQUIRED|||-NONE-|||0
A 0 1|||R:PRON|||They|||REQUIRED|||-NONE-|||1

S Fine .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0
"""
WRONG, RIGHT = 'He don\'t like "the" cat, and go.', 'He doesn\'t like "the" cat, and goes.'
FILES = {
    "m2": {"a.m2": M2},
    "tsv": {"a.tsv": f"{WRONG}\t{RIGHT}\nFine.\tFine.\n"},
    "tsv with a header": {"a.tsv": f"id\tTarget\tSource\n1\t{RIGHT}\t{WRONG}\n\n2\tFine.\tFine."},
    "parallel": {"a.src": f"{WRONG}\nFine.\n", "a.ref": f"{RIGHT}\nFine."},
}


def read(folder, files, saved=str.encode):
    for name, text in files.items():
        (folder / name).write_bytes(saved(text))
    first, *targets = (folder / name for name in files)
    return read_sentences([first], targets, None)


@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_regimes(tmp_path, kind, saved):
    sentences = read(tmp_path, FILES[kind], saved)
    raw = [(WRONG, RIGHT), ("Fine.", "Fine.")]
    expanded = [(WRONG.replace("go.", "goes."), RIGHT), (RIGHT.replace("goes", "go"), RIGHT), ("Fine.", "Fine.")]
    assert [in_regime(sentences, regime) for regime in ("raw", "expanded", "combined")] == [
        raw,
        expanded,
        raw + expanded,
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.m2": "S One .\nA 5 6|||R|||x|||REQUIRED|||-NONE-|||0"}, "a.m2: line 2"),
        ({"a.m2": "A 0 1|||R|||x|||REQUIRED|||-NONE-|||0"}, "a.m2: line 1"),
        ({"a.tsv": "a\tb\nno tab"}, "a.tsv: line 2"),
        ({"a.src": "a\nb", "a.ref": "a"}, "a.ref: 1 lines"),
        ({"a.src": "a"}, "a.src: plain sentences need"),
    ],
)
def test_a_malformed_file_is_named(tmp_path, files, message):
    with pytest.raises(KorrekturError, match=message):
        read(tmp_path, files)


WORDS = st.lists(st.sampled_from(["we", "go", "home", "now", ",", "x"]), min_size=1, max_size=8).map(" ".join)


@given(WORDS, WORDS)
def test_each_expanded_pair_has_an_error_and_the_whole_correction(source, target):
    pairs = Sentence(Pair(source, target), None).expanded()
    assert pairs
    assert all(pair.target == target and (pair.source != target or source == target) for pair in pairs)
