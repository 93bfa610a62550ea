"""How many of a stage's pairs the tagger's labels can mend: `python benchmarks/labels.py MODEL_FOLDER CORPORA`.

The right labels are applied as the decoder would apply them, for as many passes as the manifest has. A word is picked
if the vocabulary has it, and respelled if the speller suggests it. No network runs.
"""

import argparse
from collections import Counter
from pathlib import Path

from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger import actions
from korrektur.edits import apply_edits
from korrektur.runtime.manifests import read_manifest
from korrektur.training.corpora import Pair
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.tagger.preparation import choose_inventory
from korrektur.words.changes import Change, to_edits
from korrektur.words.tokens import match_case


def changes(sentence, inventory, lexicon, speller):
    for index, names in sentence.labels.items():
        word, right = sentence.tokens[index].text, sentence.replacements.get(index, "")
        known = [it for it in names if it in inventory.label_ids and it != actions.REPLACE]
        if actions.SPELL in known and right in (it.word.lower() for it in speller.suggest(word.lower())):
            yield Change(index, index + 1, (match_case(right, word),))
        elif made := [it for name in known if (it := actions.transform(name, sentence.tokens, index, lexicon))]:
            yield made[0]
        elif not known and right in inventory.word_ids:
            yield Change(index, index + 1, (match_case(right, word),))
    yield from (Change(gap, gap, (word,)) for gap, word in sentence.insertions.items() if word in inventory.word_ids)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--every", type=int, default=10, help="try one pair in this many")
    parser.add_argument("--misses", action="store_true", help="print each pair as far as it was mended")
    options = parser.parse_args()
    manifest = read_manifest(options.model)
    mixture = Mixture(manifest, options.corpora)
    drawn = [it for it in mixture.stage(0)[0] if not it[1].foreign]
    lexicons = [it.lexicon for it in mixture.standards.values()]
    inventory = choose_inventory([mixture.label(*it) for it in drawn], lexicons, mixture.recipe.vocabulary_size)
    spellers = {it: Speller(it.speller, it.lexicon, None) for it in mixture.standards.values()}
    tried, mended = Counter(), Counter()
    for (text, target), source in drawn[:: options.every]:
        if text == target:
            continue
        standard = mixture.standard(source)
        for _ in range(manifest.passes):
            sentence = standard.label(Pair(text, target))
            made = changes(sentence, inventory, standard.lexicon, spellers[standard])
            text = apply_edits(text, to_edits(text, sentence.tokens, made, standard.lexicon))
        left = standard.label(Pair(text, target))  # an accepted variant of the right word needs no label
        is_mended = not left.labels and not left.insertions and len(left.tokens) == len(left.target)
        tried[standard.speller.language] += 1
        mended[standard.speller.language] += is_mended
        if options.misses and not is_mended:
            print(text, target, sep="\t")
    for language, count in tried.items():
        print(f"{language}: {mended[language]} of {count} pairs with errors, {mended[language] / count:.1%}")


if __name__ == "__main__":
    main()
