"""`gamut bench learning`."""

from gamut.benchmarks.learning.measures import Length
from gamut.benchmarks.learning.plan import DEFAULT_AGENTS, LearningPlan
from gamut.cli.parser import Parser, positive_integer
from gamut.cli.run_flags import add_game_flags, add_redo, add_run_flags, forget, games_from, run_plan, where_from


def bench(arguments: list[str]) -> int:
    parser = Parser(
        "bench learning",
        "Play every ordered pairing of learning agents, self-play included, on two-player games.",
        "--suite paper-learning --agents q wolf:epsilon=0.05 --out run",
    )
    add_game_flags(parser)
    parser.add_names(
        "--agents",
        "AGENT",
        f"NAME[:option=value] or module:Class; see 'gamut list learners' (default: {' '.join(DEFAULT_AGENTS)})",
    )
    parser.add_count("--runs", 10, "matches of each pairing on each game")
    parser.add_count("--rounds", 100_000, "rounds a match")
    parser.add_argument(
        "--scored", type=positive_integer, metavar="N", help="the last rounds, which make the score (default: a tenth)"
    )
    parser.add_cap(600, "a match with your own agent")
    add_run_flags(parser)
    add_redo(parser, "agent")
    options = parser.parse_args(arguments)
    where, length = where_from(options), Length.checked(options.rounds, options.scored)
    plan = LearningPlan(games_from(options, (-1, 1)), options.agents, options.runs, length, options.cap, where)
    forget(plan, options, "agent", "row_agent", "col_agent")
    return run_plan(plan, options, where)
