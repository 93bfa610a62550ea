import sys
from pathlib import Path

from korrektur.runtime.manifests import builtin_folder
from korrektur.training.lexicon.variants import english, norwegian, nynorsk

for code, language in (("en", english), ("nb", norwegian), ("nn", nynorsk)):
    language.derive(Path(sys.argv[1]), builtin_folder() / f"{code}-variants")
