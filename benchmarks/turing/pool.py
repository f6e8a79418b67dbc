"""A pool of games for the laboratory, in whole points."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gamut.benchmarks.experiments import results
from gamut.benchmarks.runs.game_files import definition_of
from gamut.benchmarks.runs.games import Games
from gamut.benchmarks.runs.store import open_for_reading
from gamut.benchmarks.turing.data.games_file import GAMES_FILE, MOST_ACTIONS, games_text
from gamut.benchmarks.turing.data.tidy import PLAYS_FILE
from gamut.benchmarks.turing.datasets import StageGame
from gamut.catalogue import from_args, generate
from gamut.core.errors import GamutWarning, require
from gamut.core.files import make_folder, output
from gamut.games.game import Game
from gamut.generators import GAMES
from gamut.readers.reading import read
from gamut.suites.definition import file_stem
from gamut.suites.instance import game_in

Points = tuple[int, int]
_OURS = "The payoffs are this package's own: the original tournament's are not public."


def in_points(name: str, game: Game, points: Points, note: str) -> StageGame:
    size = " x ".join(map(str, game.actions))
    require(game.players == 2, f"A pool's games have two players, and {name} is {size}. Use a size like 2x2.")
    require(max(game.actions) <= MOST_ACTIONS, f"{name} is {size}. A pool's games have at most {MOST_ACTIONS} actions.")
    half = game.payoffs / 2 - game.payoffs.min() / 2
    payoffs = np.round(points[0] + half / (half.max() or 1) * (points[1] - points[0]))
    if any(
        len(np.unique(new)) < len(np.unique(old.round(9)))
        for new, old in zip(payoffs, half / (half.max() or 1), strict=True)
    ):
        message = f"Rounding {name} to whole points makes some payoffs equal. Wider --points would keep them apart."
        warnings.warn(message, GamutWarning, stacklevel=1)
    return StageGame(name, payoffs, note=f"{note}, scaled to {points[0]}..{points[1]} points.")


def report_games(points: Points | None) -> Iterator[StageGame]:
    for name in (name for name in GAMES.presets() if name.startswith("Turing-")):
        game = generate(name, seed=0)
        yield (
            in_points(name, game, points, f"{_OURS} They are") if points else StageGame(name, game.payoffs, note=_OURS)
        )


def drawn_games(chosen: Games, points: Points) -> Iterator[StageGame]:
    for number, (source, index) in enumerate(chosen.interleaved(), start=1):
        instance = source.instance(index)
        name = f"{number:02}-{file_stem(instance.row['distribution'])}"
        yield in_points(name, game_in(instance), points, f"From {instance.row['command'] or Path(source.name).name}")


def divisive_games(run: Path, count: int, points: Points) -> Iterator[StageGame]:
    """The games of a learning run with the widest gap between two learners' mean scores against the whole field."""
    from gamut.benchmarks.learning.comparing import GAME, by_game, played

    table = results(run)
    require(table.attrs["experiment"] == "learning", f"{run} is not a learning run. 'gamut bench learning' makes one.")
    scores = by_game(played(table), "payoff").unstack(["agent", "opponent"]).dropna()
    means = scores.T.groupby("agent").mean().T
    require(len(means) and means.shape[1] > 1, f"{run} has no game that two or more learners have all finished.")
    gaps = (means.max(axis=1) - means.min(axis=1)).nlargest(count).rename("gap").reset_index()
    rows = gaps.merge(table.drop_duplicates(GAME[1:]).drop(columns="distribution"), on=GAME[1:])
    with open_for_reading(run) as store:
        settings = store.settings
    for number, row in enumerate(rows.to_dict("records"), start=1):
        is_file = Path(row["source"]).is_absolute()
        game = read(row["source"]) if is_file else from_args(row["command"])
        same = not is_file or definition_of(Path(row["source"])) == settings[f"games {row['source']}"]
        require(same, f"{row['source']} has changed since the run. Restore it, or run the benchmark again.")
        origin = Path(row["source"]).name if is_file else row["command"]
        note = f"Learners' scores differ by {row['gap']:.2f} on a scale of -1..1. From {origin}"
        yield in_points(f"{number:02}-{file_stem(row['distribution'])}", game, points, note)


def write_pool(folder: Path, games: list[StageGame]) -> None:
    text, path = games_text(games), folder / GAMES_FILE
    same = path.is_file() and path.read_bytes() == text
    taken = path.exists() or (folder / PLAYS_FILE).exists()
    require(same or not taken, f"{folder} already holds other games. Choose another folder, or remove it.")
    make_folder(folder)
    with output(path) as file:
        file.write(text)
