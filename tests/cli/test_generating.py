import time

import pytest

import gamut


def output_of(cli, line):
    _, output, _ = cli(line)
    return output


def test_the_main_job(cli, tmp_path):
    status, output, notes = cli("-g PrisonersDilemma -players 2 -actions 2")
    first_note, *_ = notes.splitlines()
    seed = first_note.removeprefix("GAMUT RANDOM SEED: ")
    assert (status, output) == (0, "")
    assert "Wrote PrisonersDilemma.game" in notes
    assert "warning" not in notes
    assert f"# Random seed:\t{int(seed)}\n" in (tmp_path / "PrisonersDilemma.game").read_text()


@pytest.mark.parametrize(
    ("line", "file"),
    [("-g NoPSNE -random_params", "NoPSNE"), ("-g NoPSNE StronglySymmetricGames", "MatchingPennies")],
)
def test_default_file_names(line, file, cli, tmp_path):
    status, _, _ = cli(line)
    assert status == 0
    assert (tmp_path / f"{file}.game").exists()


def test_any_flag_takes_two_dashes(cli):
    line = "-g RandomGraphicalGame -players 3 -actions 2 -graph RandomGraph -graph_params [ -edges 2 ] -random_seed 1"
    doubled = line.replace("-", "--")

    def last_payoffs(command):
        # The header repeats the command as it was typed, so the texts differ there.
        *_, ending = output_of(cli, command).split("]\n")
        return ending

    assert last_payoffs(f"{doubled} --f -") == last_payoffs(f"{line} -f -")
    assert gamut.from_args(doubled) == gamut.from_args(line)


@pytest.mark.parametrize(
    "line",
    [
        "CoordinationGame -players 3 -actions 3",
        "CongestionGame -players 2 -facilities 2 -actions 3 3 -random_params",
        "GreedyGame -set_size 2 -max_r 1 -players 2 -actions 2 3",
        "RandomZeroSum -players 2 -actions 4",
        "SymmetricTwoByTwo -players 2 -actions 2",
    ],
)
def test_a_size_that_agrees_is_accepted(line, cli):
    status, _, notes = cli(f"-g {line}")
    assert status == 0
    assert "warning" not in notes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-g Chicken -players 3", "Chicken always has 2 players"),
        ("-g RockPaperScissors -actions 2", "has 3 x 3 actions"),
        ("-g Chicken -actions 2 2 2", "has 2 x 2 actions"),
        ("-g PrisonerDilemma", "Did you mean PrisonersDilemma"),
        ("-g NoPSNE ESSGame", "Did you mean ESSGames"),
        ("-g Chicken -seed 1", "Did you mean -random_seed"),
        ("-g Chicken -output Gambit", "Did you mean GambitOutput"),
        ("-g RandomLEG -players 2 -actions 2 -graph Stargraph -func LogFunction", "Did you mean StarGraph"),
        ("-g MinimumEffortGame -actions 2", "missing -players, -a, -b and -c. Give them, or add -random_params"),
        ("-g MinimumEffortGame -players 2 -actions 2 -a 1 -random_params", "Give -b and -c too"),
        ("-g GraphicalGame-SW -players 5 -actions 2", "-K 1"),
        ("-g Chicken -f", "-f takes one name"),
        ("-g Chicken -x -", "lone -"),
        ("-g NoPSNE -x [ 1 ]]", "closed once too often"),
        ("-g RandomGame --players=2", "not ="),
        ("-g RandomGraphicalGame -players 3 -actions 2 -graph RandomGraph", "Give it in -graph_params"),
        ("-g DispersionGame -players 100 -actions 100 -output TwoPlayerOutput", "two players"),
        ("lsit", "Did you mean list"),
        ("list colours", "Choose games"),
        ("-g Chicken -f no/such/folder", "folder does not exist"),
        ("-g Chicken -f .", "it is a folder"),
    ],
)
def test_errors_name_the_cause(line, message, cli, tmp_path):
    status, _, error = cli(line)
    assert status == 1
    assert message in error
    assert len(error) < 400
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-g SymmetricTwoByTwo -players 3", "-players is ignored"),
        ("-g SymmetricTwoByTwo -actions x", "-actions is ignored"),
        ("-g SymmetricTwoByTwo -normalise", "Did you mean -normalize"),
        ("-g Chicken -int_mult 5", "-int_mult is ignored"),
        ("-g Chicken -f c.nfg", "add -output GambitOutput"),
        ("-players 2 -actions 2 -random_params", "No game is named"),
        ("-g PolymatrixGame-SW -players 6 -actions 2 -graph_params [ -k 1 ]", "Did you mean -K"),
        (
            "-g PolymatrixGame-CG -players 3 -actions 2 -graph_params [ -nodes 9 ] -random_params",
            "-nodes in -graph_params",
        ),
    ],
)
def test_warnings(line, message, cli):
    status, _, notes = cli(line)
    assert status == 0
    assert message in notes
    assert notes.count("warning") == 1


@pytest.mark.parametrize(
    "line",
    [
        "RandomGame -players 100 -actions 2000000000",
        "CollaborationGame -players 100",
        "RandomLEG -players 3 -actions 5000 -graph CompleteGraph -random_params",
        "RandomLEG -players 2 -actions 11000 -graph CompleteGraph -random_params",
        "RandomGraphicalGame -players 40 -actions 2 -graph StarGraph -output SpecialOutput",
        "RandomLEG -players 100 -actions 2000000 -graph RoadGraph -func ExpFunction -output AGGOutput",
        "Chicken -size_limit 7",
    ],
)
def test_huge_games_are_refused_before_the_work(line, cli):
    start = time.process_time()
    status, _, error = cli(f"-g {line}")
    assert status == 1
    assert "would hold" in error
    assert "-size_limit" in error
    assert time.process_time() - start < 1


@pytest.mark.parametrize("line", ["PolymatrixGame-CG -actions 500", "MajorityVoting -actions 100000000"])
def test_other_parts_of_a_game_have_the_limit_too(line):
    with pytest.raises(gamut.GamutError, match="would hold"):
        gamut.from_args(f"-g {line} -players 100")


def test_groups_nest_at_most_32_deep(cli):
    status, _, _ = cli("-g SymmetricTwoByTwo" + " -x [" * 32 + " ]" * 32)
    assert status == 0
    status, _, error = cli("-g SymmetricTwoByTwo" + " -x [" * 33 + " ]" * 33)
    assert status == 1
    assert "32 deep" in error


def test_more_players_than_numpy_has_axes(cli):
    _, text, _ = cli("-g MinimumEffortGame -players 100 -actions 1 -a 1 -b 2 -c 1 -f -")
    assert text.endswith("[ " + "2.0 " * 100 + "]\n")


def test_help(cli, tmp_path):
    status, usage, _ = cli("")
    assert status == 1
    assert cli("--help") == (0, usage, "")
    assert "-random_seed" in output_of(cli, "-h")
    assert gamut.__version__ in output_of(cli, "--version")
    members = output_of(cli, "-helpgame NoPSNE")
    assert members == "NoPSNE consists of:\nMatchingPennies\nRockPaperScissors\nSimpleInspectionGame\n"
    assert output_of(cli, "-helpfunc Nothing").startswith("Known classes are: \nConcaveFunction\n")
    assert "correlation" in output_of(cli, "-helpfunc LogFunction -helpgame CovariantGame-Pos")
    assert "-K" in output_of(cli, "-helpgraph SmallWorldGraph")
    assert "-reward" in output_of(cli, "-g TravelersDilemma --help")
    listing = output_of(cli, "list")
    for name in ("ArmsRace", "UniformLEG-SG", "NoPSNE", "BAGraph", "GTOutput"):
        assert name in listing
    assert not list(tmp_path.iterdir())
