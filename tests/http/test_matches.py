from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit, Finding, apply_edits
from korrektur.http.languagetool.annotations import AnnotatedText, Part
from korrektur.http.languagetool.matches import to_matches

PARTS = st.lists(
    st.text("ab .", min_size=1, max_size=6).map(lambda it: Part(it, it, False)) | st.just(Part("<i x>", "", True))
)


@given(PARTS, st.data())
def test_matches_are_visible_and_apart_and_do_what_the_findings_do(parts, data):
    text = AnnotatedText([Part("A", "A", False), *parts])
    source = text.source
    places = [at for at in range(len(source) + 1) if not any(start < at < end for start, end in text.markup)]
    edges = sorted(data.draw(st.lists(st.sampled_from(places), max_size=8)))
    spans = dict.fromkeys(zip(edges[::2], edges[1::2], strict=False))
    rest = {"type": "R:OTHER", "message": "", "confidence": 1, "language": "en", "systems": ()}
    findings = [
        Finding(start=start, end=end, original=source[start:end], replacement=new, **rest)
        for start, end in spans
        if (new := data.draw(st.sampled_from(["", ",", " c"]))) != source[start:end]
    ]
    matches = to_matches(findings, text)
    assert all(it.span.start < it.span.end for it in matches)
    assert all(first.span.end <= second.span.start for first, second in pairwise(matches))
    fixes = [Edit(*it.span, it.replacements(source)[0]) for it in matches]
    assert apply_edits(source, fixes) == apply_edits(source, findings)
