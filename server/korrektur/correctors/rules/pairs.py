"""Finds brackets and quotation marks that lack their other half."""

from collections.abc import Iterator

import regex

_CLOSERS = {"(": ")", "[": "]"}
_MARK = regex.compile(
    r"""(?x)
      (?P<skip> \w{1,20}+://[^\s()\[\]"“”«»]*+ | \\. | (?<!\S)[:;=8][-^']?[()\[\]](?![^\s.,!?]) | [:;]-[()]
      | ['"“‘«][()\[\]]['"”’»] | ['‘(]["“”«»]['’)]
      | (?<!\w)[(\[][-−+]?[\w.∞\ufffc]{1,12}[,;]\ ?[-−+]?[\w.∞\ufffc]{1,12}[)\]] )
    | [()\[\]"“”„«»]
    """
)
_LIST_LABEL = regex.compile(r"(?<=(?<![^\s,;:/])(?:\d{1,2}(?:\.\d{1,2})?|\p{L}|[ivxIVX]{1,4})\.?)\)")
_QUOTES = frozenset('"“”„«»')


def unpaired_brackets(paragraph: str) -> Iterator[int]:
    """Smileys, intervals like [0, 1), the labels of lists like a), and quoted brackets need no partner."""
    opened: dict[str, list[int]] = {closer: [] for closer in _CLOSERS.values()}
    for match in _MARK.finditer(paragraph):
        mark, at = match[0], match.start()
        if match["skip"]:
            # What looks like a smiley may close a bracket, as in "(see table 8)".
            if mark[-1] == ")" and mark[0] not in "([\\" and opened[")"]:
                opened[")"].pop()
        elif mark in _CLOSERS:
            opened[_CLOSERS[mark]].append(at)
        elif opened.get(mark):
            opened[mark].pop()
        elif mark in opened and not _LIST_LABEL.match(paragraph, at) and _leans(paragraph, at) < 0:
            yield at
    yield from (at for places in opened.values() for at in places if _leans(paragraph, at) > 0)


def unpaired_quotes(paragraph: str) -> Iterator[int]:
    """Languages turn their quotation marks every way, so the spaces beside one say whether it opens or closes."""
    places = [match.start() for match in _MARK.finditer(paragraph) if match[0] in _QUOTES]
    if len(places) % 2 == 0:
        return
    opened: list[int] = []
    for at in places:
        side = _leans(paragraph, at)
        if side > 0:
            opened.append(at)
        elif opened:
            opened.pop()
        elif side < 0 and not paragraph[at - 1].isdigit():  # inches and seconds
            yield at
    # A quotation of several paragraphs opens each, and closes only the last.
    yield from (at for at in opened if at > 0)


def _leans(text: str, at: int) -> int:
    """1 if the mark belongs to what follows, -1 if to what precedes, and 0 if it stands alone."""
    before, after = text[max(0, at - 1) : at].strip(), text[at + 1 : at + 2].strip()
    if text[at] in _CLOSERS:
        return int(bool(after))
    if after and before in ("", "(", "[", "—", "–", "/") and text[at] in _QUOTES:
        return 1
    return -int(bool(before))
