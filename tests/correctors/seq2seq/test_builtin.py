import pytest

from support.commands import run

CASES = {
    "en-t5": (
        "The children was playing near a old barn.\nIt is late.\n",
        "The children were playing near an old barn.\nIt is late.\n",
    ),
    "nb-byt5": (
        "Han er snill men han har kansje ikke tid.\nDet er sent.\n",
        "Han er snill, men han har kanskje ikke tid.\nDet er sent.\n",
    ),
}


@pytest.mark.parametrize("decoding", ["guided", "stepwise"])
@pytest.mark.parametrize("name", CASES)
def test_a_builtin_corrector_corrects_alone(name, decoding):
    wrong, right = CASES[name]
    assert (
        run("correct", "--language", name[:2], "--systems", name, "--decoding", decoding, stdin=wrong).stdout == right
    )


def test_their_manifests_examples_hold():
    assert run("models", "verify", *CASES).stdout == "en-t5: ok\nnb-byt5: ok\n"
