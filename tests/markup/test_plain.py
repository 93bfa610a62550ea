import pytest

from korrektur.markup.commit import read_commit
from korrektur.markup.plain import read_plain
from support.prose import fixed, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Title\n=====\nOne\ntwo.\n\nThree.", ["Title", "One two.", "Three."]),
        ("Dear Ann,\nThanks.", ["Dear Ann,", "Thanks."]),
        ("We went by train from the coast to visit\nOslo.", ["We went by train from the coast to visit Oslo."]),
        ("Buy:\n- milk and\n  eggs\n2. Bread", ["Buy:", "milk and eggs", "Bread"]),
        ("Vi feirer\n17. mai.", ["Vi feirer 17. mai."]),
        ("> a quote\nmy reply", ["a quote", "my reply"]),
        ("Run `a b` unfortu-\nnately\n\x1c\nnow", ["Run X unfortu-Xnately", "now"]),
        ("> You wrote\r> this.", ["You wrote this."]),
        ("Run `a\nb` on <file> or `c' and `d'.", ["Run X on X or X and X."]),
        ("One\n\xa0\xa0 two (http://a.b/\n cd) f(x, y) file(s) [-Wall].", ["One two (X) X file(s) X."]),
        ("It said:\nsrc/a.c:12:3: warning: teh\n==98== leek", ["It said:"]),
        ("Give --dest=/srv, then look in bld/ or a/b/.", ["Give X, then look in X or X."]),
        ("It sets *cnt and q->nxt, *as we said*, and/or *so*.", ["It sets X and X, *as we said*, and/or *so*."]),
        ("Like so:\nint go(int n) {\nchar *p = 0;\nstop(p, 1);\nreturn n;\n}\nDone.", ["Like so:", "Done."]),
        ("Keep the file(s);\nreturn the rest (all);\ngo.", ["Keep the file(s); return the rest (all); go."]),
        ("name     size\nboat\tlarge", ["name", "size", "boat", "large"]),
        ("Try:\n$ mk teh\n    x = f(y);\n```\nraw\n\nraw\n```\nDone.", ["Try:", "Done."]),
    ],
)
def test_plain_text(source, expected):
    assert texts(read_plain, source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("feat(a-b)!: add it\n\nOne\n# <note>\ntwo.\n", ["add it", "One two."]),
        ("\n# note\n[docs] net: ipv4: mend it", ["mend it"]),
        ("Merge branch 'fx' into main\n\nWhy.", ["Why."]),
        ("\n\nSigned-off-by: Nme <a@b>", []),
        ("fixup! mend teh thing", []),
        ("Mend\n\nIt said:\n\n    teh log\n\n- one\n  two", ["Mend", "It said:", "one two"]),
        ("Mend\n\nNote: it works.\nFixes: 12ab34c (teh)\nAcked-by: A\n  B\nCloses #12", ["Mend", "Note: it works."]),
        ("Mend\n\nBREAKING CHANGE: it now\nfails.\nRefs: #1", ["Mend", "it now fails."]),
        ("Mend\n\n#12 stays.\n; note\n; ---- >8 ----\nteh diff", ["Mend", "#12 stays."]),
        ("Mend\n\n* lib/a.c (rd, wr) [DBG]: Stop.\n(cls): Wait.", ["Mend", "X: Stop. X: Wait."]),
        ("Mend\n\n* Rows (all): go", ["Mend", "Rows (all): go"]),
        ("Mend\n\nIt said:\n$ mk teh\nsrc/a.c:1: teh\nwhile (teh) {", ["Mend", "It said:"]),
        ("Mend\n\ndiff --git a/b b/b\n+teh", ["Mend"]),
    ],
)
def test_commit_messages(source, expected):
    assert texts(read_commit, source) == expected


def test_only_the_subject_is_a_fragment():
    assert [block.is_fragment for block in read_commit("mend it\n\nit broke.")] == [True, False]


def test_a_fix_makes_no_line_a_comment():
    assert fixed(read_commit, "Mend\n\nthe #12 bug", "the ", "") is None


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("We\twent\tto\tOslo\tand\tthen\twe\nwent\thome.", ["We went to Oslo and then we went home."]),
        ("She has\ttwo cats.", ["She has two cats."]),
        ("Boat\tfloats well.\nCar\tdoes not.", ["Boat", "floats well.", "Car", "does not."]),
        ("Boat\tIt floats on the sea.", ["Boat", "It floats on the sea."]),
        ("Fig\tpear\tplum\tlime", ["Fig", "pear", "plum", "lime"]),
    ],
)
def test_tabs_part_words_or_columns(source, expected):
    assert texts(read_plain, source) == expected
