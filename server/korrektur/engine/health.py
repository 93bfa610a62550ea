"""Whether a model is ready for use, and whether it works."""

from collections.abc import Iterator

from korrektur.decision.combiner import CombinerWeights
from korrektur.edits import apply_edits
from korrektur.engine.engine import Engine
from korrektur.engine.ensemble import in_order_of_arrival
from korrektur.engine.loading import load_scorer, store_key
from korrektur.errors import KorrekturError
from korrektur.files import checksum
from korrektur.greco.quality import Hypothesis, Qualities
from korrektur.markup.plain import read_lines
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.devices import Device
from korrektur.runtime.download import is_downloaded
from korrektur.runtime.manifests import InstalledManifest, Manifest, NeuralManifest, ScorerManifest
from korrektur.runtime.store import entry_folder
from korrektur.settings import Settings

_ANY_SENTENCE = "Test."


def is_ready(manifest: Manifest, device: Device) -> bool:
    return not isinstance(manifest, NeuralManifest) or entry_folder(store_key(manifest, device)).is_dir()


def networks(language: str, settings: Settings) -> list[NeuralManifest]:
    """Those that a check in that language may run."""
    correctors = catalogue.chosen_correctors(language, (), settings)
    combiner = catalogue.combiner(language, commercial=settings.commercial)
    models = in_order_of_arrival([*correctors, *filter(None, catalogue.scorers_of(combiner, settings))])
    return [it for it in models if isinstance(it, NeuralManifest)]


def state(manifest: Manifest, device: Device) -> str:
    if not isinstance(manifest, NeuralManifest) or is_ready(manifest, device):
        words = "ready"
    elif manifest.base and not is_downloaded(manifest.base):
        words = f"first use downloads {manifest.base}"
    else:
        words = "first use prepares it"
    return f"{words}; off by default" if isinstance(manifest, InstalledManifest) and not manifest.default else words


def problems(name: str, settings: Settings, progress: Progress) -> list[str]:
    """What is wrong with a model, and how to mend it. It is prepared first, if need be."""
    try:
        return list(_problems(catalogue.find_manifest(name), settings, progress))
    except KorrekturError as error:
        return [str(error)]
    except (ImportError, OSError) as error:
        return [f"{name}: {error}"]


def _problems(manifest: Manifest, settings: Settings, progress: Progress) -> Iterator[str]:
    if manifest.kind == "parser" or manifest.kind == "gate":
        return  # loading and trying the correctors covers it
    if manifest.kind == "combiner":
        CombinerWeights.load(manifest)
        return
    for name, expected in manifest.checksums.items() if isinstance(manifest, InstalledManifest) else ():
        if not (path := manifest.folder / name).is_file() or checksum(path) != expected:
            yield f"{path} is damaged or missing. Install {manifest.name} again."
            return
    if manifest.kind == "scorer":
        yield from _scorer_problems(manifest, settings, progress)
        return
    # It reads only its own examples here, so its licence does not come into it.
    settings = settings.model_copy(update={"language": manifest.language, "commercial": False})
    engine = Engine(settings, progress, [manifest.name])
    if not manifest.examples:
        engine.check(_ANY_SENTENCE, read_lines)
    for example in manifest.examples:
        corrected = apply_edits(example.text, engine.check(example.text, read_lines))
        if corrected != example.corrected:
            yield f"{manifest.name} gave “{corrected}” for “{example.corrected}”. Delete the cache and reinstall."


def _scorer_problems(manifest: ScorerManifest, settings: Settings, progress: Progress) -> Iterator[str]:
    qualities = Qualities(load_scorer(manifest, settings, progress))
    qualities([Hypothesis(_ANY_SENTENCE, _ANY_SENTENCE)])
    for example in manifest.examples:
        worse, better = qualities(Hypothesis(example.text, text) for text in (example.text, example.corrected))
        if not better > worse:
            yield f"{manifest.name} prefers “{example.text}” to its correction. Delete the cache and reinstall."
