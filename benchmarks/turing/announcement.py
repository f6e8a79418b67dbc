"""A tournament's outcome in sentences, for the command and the report."""

from collections.abc import Sequence

from gamut.benchmarks.report.tables import cell_text
from gamut.benchmarks.turing.facts import NO_PEOPLE, SIMULATED, Facts, Roster, Verdict
from gamut.benchmarks.turing.verdict import CHANCE


def no_people_warning(roster: Roster) -> str:
    """What every output must say where the data is not people's. Otherwise it is empty."""
    if roster.has_people:
        return ""
    stand_in = "simulated play" if roster.reference == SIMULATED else f"the {roster.reference.removesuffix(NO_PEOPLE)}"
    return f"No people were involved: {stand_in} takes their place."


def announcement(facts: Facts) -> list[str]:
    lines = []
    if warning := no_people_warning(facts.roster):
        lines.append(warning)
    if facts.verdict:
        lines += verdict_lines(facts.verdict, facts.roster)
    return lines + disqualifications(facts)


def disqualifications(facts: Facts) -> list[str]:
    return [f"The {title} is disqualified {reason}." for title, reason in facts.disqualified.items()]


def verdict_lines(verdict: Verdict, roster: Roster) -> list[str]:
    comparison = "clearly better" if verdict.score.low > CHANCE else "not clearly better"
    score = f"It scores {cell_text(verdict.score)}, {comparison} than chance ({CHANCE:.3f})."
    ratings = (
        f"{verdict.detectors[0]} rates it {verdict.ratings.leading_emulator:.2f}, "
        f"and {roster.reference_in_words} {verdict.ratings.reference:.2f}."
    )
    return [
        f"Iterations: {verdict.iterations:,}. Sessions scored: {len(set(roster.sessions))}.",
        f"{_who_leads('detector', verdict.detectors, roster.detectors)} {score}",
        f"{_who_leads('emulator', verdict.emulators, roster.emulators)} {ratings}",
    ]


def _who_leads(side: str, leaders: Sequence[str], entered: Sequence[str]) -> str:
    best, *tied = leaders
    if tied:
        return f"The {side}s tie: {best} leads, but not clearly ahead of {', '.join(tied)}."
    return f"The winning {side} is {best}." if len(entered) > 1 else f"The only {side} is {best}."
