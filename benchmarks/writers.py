"""Simulated writers for the benchmarks of the service."""

import gzip
import random
import re
from collections import deque
from itertools import cycle

# It is always in the cache. Where its match lies, and the words beside it, show whose answer this is.
KNOWN_ERROR = {
    "en": ("I will recieve the letter tomorrow.", "recieve"),
    "nb": ("Jeg kan desverre ikke komme på lørdag.", "desverre"),
}
SENTENCES_IN_A_PARAGRAPH = 5


def sentences_of(paths):
    """Without end. None comes again until all have come."""
    found = {}
    for path in paths:
        with (gzip.open if str(path).endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
            texts = (line.split("\t")[0].strip() for line in lines)
            found |= dict.fromkeys(it for text in texts for it in re.split(r"(?<=[a-zæøå][.?!]) (?=[A-ZÆØÅ])", text))
    sentences = [it for it in found if re.fullmatch(r"[A-ZÆØÅ][^\U00010000-\U0010ffff`]{20,400}[.?!]", it)]
    random.Random(0).shuffle(sentences)
    print(
        f"{len(sentences):,} sentences, of {sum(len(it.split()) for it in sentences) / len(sentences):.1f} words each"
    )
    return cycle(sentences)


class Writer:
    """Adds a sentence to a paragraph, and then has the paragraph checked, as LibreOffice does."""

    def __init__(self, sentences, language):
        self._sentences = sentences
        self._language = language
        self._paragraph = deque(maxlen=SENTENCES_IN_A_PARAGRAPH)

    def next_request(self):
        self._paragraph.append(next(self._sentences))
        return {"language": self._language, "text": f"{' '.join(self._paragraph)}\n\n{KNOWN_ERROR[self._language][0]}"}

    def is_own(self, request, answer):
        text, matches = request["text"], answer["matches"]
        contexts = (it["context"]["text"].removeprefix("...").removesuffix("...") for it in matches)
        has_known_error = text.rindex(KNOWN_ERROR[self._language][1]) in (it["offset"] for it in matches)
        return has_known_error and all(it in text.replace("\n", " ") for it in contexts)
