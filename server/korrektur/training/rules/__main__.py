import sys
from pathlib import Path

from korrektur.runtime.manifests import builtin_folder
from korrektur.training.rules.lists import derive

derive(Path(sys.argv[1]), builtin_folder() / "en-rules")
