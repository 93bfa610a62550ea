import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur.correctors.seq2seq.decoding import Task, decode_greedily
from korrektur.correctors.seq2seq.network import DecoderState

SENTENCES = ["Yes.", "She have two cat, and they is old.", "Så gikk vi hjem.", "Vi kjøpte et hus ved sjøen i fjor."]
SPOILING = st.lists(
    st.tuples(st.integers(0, 40), st.integers(0, 3), st.lists(st.integers(7, 30), max_size=3)), max_size=3
)


@pytest.mark.parametrize(("name", "int8"), [("byt5", False), ("byt5", True), ("nort5", False), ("nort5", True)])
@settings(max_examples=12)
@given(spoilings=st.lists(SPOILING, min_size=len(SENTENCES), max_size=len(SENTENCES)))
def test_no_draft_changes_the_output(converted, name, int8, spoilings):
    model = converted(name, int8)
    tasks = [Task.of(model, text) for text in SENTENCES]
    stepwise = decode_greedily(model, tasks, guided=False)
    for row, spoiling in enumerate(spoilings):
        draft = stepwise[row].ids[:-1]
        for start, length, new in spoiling:
            draft[start : start + length] = new
        tasks[row] = tasks[row]._replace(copy=[*draft, 1])
    for found, expected in zip(decode_greedily(model, tasks), stepwise, strict=True):
        assert found.ids == expected.ids
        assert found.scores == pytest.approx(expected.scores, abs=1e-4)


def test_a_right_draft_takes_one_run_and_a_slip_in_it_few(converted, monkeypatch):
    model = converted("byt5")
    task = Task.of(model, SENTENCES[1])._replace(limit=40)
    (expected,) = decode_greedily(model, [task], guided=False)
    runs, read = [], DecoderState.read
    monkeypatch.setattr(DecoderState, "read", lambda *arguments: runs.append(1) or read(*arguments))
    decode_greedily(model, [task._replace(copy=expected.ids)])
    assert len(runs) == 1
    decode_greedily(model, [task._replace(copy=[*expected.ids[:9], 2, *expected.ids[9:]])])
    assert len(runs) <= 6 < len(expected.ids) / 4


@pytest.mark.parametrize("name", ["google/flan-t5-small", "nort5"])
def test_in_int8_batch_mates_and_drafts_change_no_probability(converted, name):
    model = converted(name, True)
    tasks = [Task.of(model, text) for text in SENTENCES]
    assert decode_greedily(model, tasks) == [decode_greedily(model, [task], guided=False)[0] for task in tasks]


@pytest.mark.parametrize("name", ["google/flan-t5-small", "byt5", "mt5", "nort5"])
def test_text_that_looks_like_a_control_token_is_none(converted, name):
    vocabulary = converted(name).vocabulary
    ids = vocabulary.target("vi </s> vi <pad> [SEP] [EOS] vi")
    assert {*vocabulary.ends, vocabulary.start}.isdisjoint(ids[1:-1])
    assert vocabulary.text(ids).endswith(" vi")
