"""The published studies of people playing people. Their data is downloaded on first use, and never shipped."""

import csv
import hashlib
import http.client
import os
import urllib.parse
import urllib.request
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from gamut.benchmarks.turing.data import converters
from gamut.benchmarks.turing.data.games_file import GAMES_FILE
from gamut.benchmarks.turing.data.tidy import PLAYS_FILE, session_in, write_tidy
from gamut.benchmarks.turing.datasets import Dataset, StageGame, Unit
from gamut.core.errors import GamutError, did_you_mean, listing
from gamut.core.files import make_folder, output
from gamut.core.progress import progress_bar

_HOST = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30
_UNLICENSED = "none stated. The authors made the data public; do not redistribute it"
_BROCAS = "labelinstitute/dev_DM/25c2d6246ce96130cca7ca54252634cedaf51ff9"


class Study(NamedTuple):
    summary: str
    citation: str
    source: str
    """The repository on GitHub, and the commit."""
    convert: Callable[[converters.Files], converters.Pairs]
    licence: str = _UNLICENSED

    @property
    def credit(self) -> str:
        return f"{self.citation}. From github.com/{self.source.rpartition('/')[0]}. Licence: {self.licence}."


STUDIES = {
    "montero2022": Study(
        "Prisoner's Dilemma, 100 rounds",
        "E. Montero-Porras, J. Grujic, E. Fernandez Domingos and T. Lenaerts (2022), Inferring strategies from "
        "observations in long iterated Prisoner's dilemma experiments; data doi:10.5061/dryad.37pvmcvmk",
        "eladiomontero/PairwiseStrategies/56bdef8518532b5f3602ead19c83a322edced8e6",
        converters.montero,
    ),
    "dalbo2011": Study(
        "three Prisoner's Dilemmas, in short matches that end at random",
        "P. Dal Bo and G. R. Frechette (2011), The evolution of cooperation in infinitely repeated games: "
        "experimental evidence, American Economic Review 101(1), doi:10.1257/aer.101.1.411",
        "JamesBlandEcon/QRESFEM/373e1c34b6a4f3dab6b9889c23effbbd9624d858",
        converters.dalbo,
        "CC BY 4.0, copyright 2011 American Economic Association; reshaped and renumbered here",
    ),
    "brocas2025a": Study(
        "Battle of the Sexes and Stag Hunt, 24 rounds, children and adults",
        "I. Brocas and J. D. Carrillo (2025), Dynamic coordination in efficient and fair outcomes: a developmental "
        "perspective, Economic Theory 80(3), doi:10.1007/s00199-025-01644-6",
        _BROCAS,
        converters.brocas_a,
    ),
    "brocas2025b": Study(
        "a lopsided Battle of the Sexes and Hawk-Dove, 18 rounds, pupils",
        "I. Brocas and J. D. Carrillo (2025), Academic achievement helps coordination on mutually advantageous "
        "outcomes, PNAS 122(14), doi:10.1073/pnas.2420306122",
        _BROCAS,
        converters.brocas_b,
    ),
    "friedman2022": Study(
        "Chicken and a cyclic 3 x 3 game, 50 rounds on a clock",
        "D. Friedman, J. P. Rabanal, O. A. Rud and S. Zhao (2022), On the empirical relevance of correlated "
        "equilibrium, Journal of Economic Theory 205, doi:10.1016/j.jet.2022.105531 (matched by its design)",
        "fenixzhao1/corr_equilibrium/a3d93882a2ff4e80b2d1f3d4fe36a1f1dedc8f10",
        converters.friedman,
    ),
    "hawkins2016": Study(
        "Battle of the Exes, 50 or 60 rounds, online; the players had a signal that the data lacks",
        "R. X. D. Hawkins and R. L. Goldstone (2016), The formation of social conventions in real-time "
        "environments, PLOS ONE",
        "hawkrobe/socialConventions/b8dac8d2d5efad282bbdd286da13964941fc00d3",
        converters.hawkins,
    ),
    "brockbank2021": Study(
        "Rock-Paper-Scissors, 300 rounds, online",
        "E. Brockbank and E. Vul (2021), Formalizing opponent modeling with the rock, paper, scissors game, "
        "Games 12(3), doi:10.3390/g12030070",
        "erik-brockbank/rps/b8b30a8ffbff2c860daff03d649bb1b1c7563211",
        converters.brockbank,
    ),
}


def cache_folder() -> Path:
    shared = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(os.environ.get("GAMUT_CACHE") or Path(shared, "gamut")) / "turing"


def pinned_files(name: str) -> list[dict[str, str]]:
    """Each raw file's path, sha256 and size."""
    lines = (resources.files(__package__) / "sources.tsv").read_text().splitlines()
    return [each for each in csv.DictReader(lines, delimiter="\t") if each["study"] == name]


def _raw_file(name: str, pinned: dict[str, str]) -> bytes:
    path = cache_folder() / "raw" / name / pinned["path"]
    if path.is_file() and hashlib.sha256(data := path.read_bytes()).hexdigest() == pinned["sha256"]:
        return data
    host = os.environ.get("GAMUT_DATA_MIRROR", _HOST).rstrip("/")
    address = f"{host}/{STUDIES[name].source}/{urllib.parse.quote(pinned['path'])}"
    try:
        with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
            data = response.read(int(pinned["bytes"]) + 1)
        if hashlib.sha256(data).hexdigest() != pinned["sha256"]:
            raise ValueError("what came has the wrong sha256")
    except (OSError, ValueError, http.client.HTTPException) as error:
        wrong = " The file that is there now has the wrong sha256." * path.is_file()
        others = " The study's other files go beside it, as in its repository." * (len(pinned_files(name)) > 1)
        raise GamutError(
            f"Cannot download {address} ({getattr(error, 'reason', error)}). Get it another way, save it as {path}, "
            f"and run this again.{wrong}{others}"
        ) from None
    make_folder(path.parent)
    with output(path) as file:
        file.write(data)
    return bytes(data)


def units_of(pairs: converters.Pairs) -> list[Unit]:
    gathered: dict[str, tuple[StageGame, list[Any]]] = {}
    for name, game, actions in pairs:
        gathered.setdefault(name, (game, []))[1].append(actions)
    return [Unit(name, session_in(name), Dataset.of(*gathered[name])) for name in sorted(gathered)]


def fetch(name: str, again: bool = False, progress: bool = False) -> Path:
    """The folder of a study's tidy form. With `again`, its raw files are checked and converted even if it is there."""
    if name not in STUDIES:
        raise GamutError(
            f"There is no study {name!r}.{did_you_mean(name, STUDIES) or f' There are {listing(STUDIES)}.'}"
        )
    folder = cache_folder() / name
    if again or not all((folder / file).is_file() for file in (PLAYS_FILE, GAMES_FILE)):
        files, texts = pinned_files(name), {}
        with progress_bar(len(files), "files", shown=progress) as bar:
            for pinned in files:
                texts[pinned["path"]] = _raw_file(name, pinned).decode("utf-8-sig", errors="replace")
                bar.update()
        write_tidy(folder, units_of(STUDIES[name].convert(texts)))
    return folder
