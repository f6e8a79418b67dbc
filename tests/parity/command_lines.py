"""Random command lines for GAMUT 1.0.1, mostly valid, that stay clear of the defects that we repair."""

from gamut.core.parameters import Bool, Int, Real
from gamut.functions import FUNCTIONS
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.taxonomy.sets import GAME_SETS

GENERATORS = [name for name, declared in GAMES.entries().items() if declared.original]
PRESETS = [name for name in GAMES.presets() if name in GAME_SETS["OritinalPaper2PlayerDist"].split()]
ORIGINAL_SETS = list(GAME_SETS)
SIZES = [(2, 2), (2, 3), (2, 7), (2, 9), (3, 2), (3, 4), (4, 3), (5, 2), (8, 2), (2, 1)]
GRID_SHAPES = {4: (2, 2), 8: (3, 2), 9: (2, 3)}
"""For some numbers of nodes, a grid's dimensions and its side. Any other number makes a line."""


def has_groups(name):
    return any("params" in key for key in GAMES[name].params)


def names_a_function(key):
    return "func" in key and "params" not in key and key != "sym_funcs"


def required_function_set(game, key):
    if key == "demand_func" or game == "CongestionGame":
        return "DecreasingFunction"
    return "IncreasingFunction" if "cost" in key else None


def group(tokens):
    # 1.0.1 reads nested groups only if they close in one token.
    if tokens and tokens[-1].endswith("]"):
        return ["[", *tokens[:-1], tokens[-1] + "]"]
    return ["[", *tokens, "]"]


class CommandWriter:
    """Writes one command line."""

    def __init__(self, rng):
        self.rng = rng
        self.random_params = rng.random() < 0.55

    def gives(self):
        """Whether to give a parameter that -random_params could draw."""
        return not self.random_params or self.rng.random() < 0.35

    def if_given(self, tokens):
        return tokens if self.gives() else []

    def half_the_time(self, tokens):
        return tokens if self.rng.randint(0, 1) else []

    def number(self, param):
        rng = self.rng
        if isinstance(param, Bool):
            return rng.choice([[], ["0"], ["1"]])
        if isinstance(param, Int):
            high = min(param.high, rng.choice([4, 4, param.high]))
            return [str(rng.randint(param.low, high))]
        inside = rng.uniform(param.low, param.high)
        value = rng.choice([param.low, param.high] + [inside] * 8)
        return [str(round(value, rng.choice([0, 2, 12])))]

    def numbers(self, params):
        tokens = []
        give_all = self.rng.random() < 0.3
        for param in params:
            wanted = give_all or (self.gives() and (param.default is None or self.rng.random() < 0.6))
            if isinstance(param, Int | Real | Bool) and param.original and wanted:
                tokens += [f"-{param.name}", *self.number(param)]
        return tokens

    def function_flags(self, name):
        if FUNCTIONS.is_set(name):
            name = self.rng.choice(FUNCTIONS.members(name))
        if name == "DecreasingWrapper":
            base = self.rng.choice([*FUNCTIONS.members("IncreasingFunction"), "IncreasingFunction"])
            flags = self.numbers(FUNCTIONS[name].params.values())
            return self.if_given([*flags, "-base_func", base, "-base_params", *group(self.function_flags(base))])
        if "Poly" in name:
            return self.polynomial_flags(name)
        if "Table" in name:
            return self.table_flags()
        return self.numbers(FUNCTIONS[name].params.values())

    def polynomial_flags(self, name):
        rng = self.rng
        degree = rng.randint(0, 4)
        least = 0 if name == "IncreasingPoly" else -5
        coefs = [str(round(rng.uniform(least, 5), 2)) for _ in range(degree + 1)]
        bounds = ["-coef_min", str(rng.randint(-20, 3)), "-coef_max", str(rng.randint(3, 20))]
        terms = ["-degree", str(degree), *self.if_given(["-coefs", *coefs])]
        return self.if_given(terms) + self.half_the_time(bounds)

    def table_flags(self):
        rng = self.rng
        values = {"-min": rng.randint(-900, -2), "-max": rng.randint(2, 900), "-points": rng.randint(2, 40)}
        tokens = []
        for flag, value in values.items():
            if rng.random() < 0.4:
                tokens += [flag, str(value)]
        return tokens

    def graph_flags(self, name, nodes):
        rng = self.rng
        factor = rng.choice([divisor for divisor in range(1, nodes + 1) if nodes % divisor == 0])
        if name == "RingGraph":
            return ["-inner_nodes", str(factor), "-outer_nodes", str(nodes // factor)]
        if name == "NAryTree":
            children, depth = (2, 3) if nodes == 7 else (max(nodes - 1, 2), 2)
            return ["-n", str(children), "-depth", str(depth)]
        if name in ("NDimensionalGrid", "NDimensionalWrappedGrid"):
            dimensions, side = GRID_SHAPES.get(nodes, (1, nodes))
            return ["-num_dimensions", str(dimensions), "-dim_size", str(side)]

        flags = ["-nodes", str(nodes)]
        if name == "PLODGraph":
            # Without credit for every pair, 1.0.1 may never return.
            flags += ["-alpha", str(rng.choice([1, 1.5])), "-beta", "5000"]
        edges = rng.randint(1, max(nodes * (nodes - 1) // 2, 1))
        if self.gives() or name == "PLODGraph":
            flags += ["-edges", str(edges)]
        flags += self.if_given(["-K", str(rng.randint(1, max(nodes // 2 - 1, 1)))])
        flags += self.half_the_time(["-p", str(round(rng.random(), 2))])
        sym_edges = rng.choice("011")
        if rng.random() < 0.3:
            flags += ["-sym_edges", sym_edges]
        return flags

    def game_flags(self, name, players, actions, nested=False):
        fixed = [token.removeprefix("-") for token in GAMES.preset_tokens(name)]
        free = {key: param for key, param in GAMES[name].params.items() if key not in fixed}
        tokens = self.size_flags(name, free, players, actions, nested)
        tokens += self.numbers(param for key, param in free.items() if key != "players")
        if "graph_params" in free:
            tokens += self.graph_and_group(free, nodes=actions if "LEG" in name else players)
        for key in free:
            if names_a_function(key):
                tokens += self.function_and_group(name, key)
        if "subgame_params" in free and self.gives():
            tokens += self.subgame_and_group(free, actions)
        return tokens

    def size_flags(self, name, free, players, actions, nested):
        tokens = []
        if "players" in free:
            tokens += ["-players", str(players)]
        if "actions" in free:
            tokens += ["-actions", str(actions)]
        may_be_unequal = name in ("RandomGame", "CovariantGame", "RandomZeroSum") and not nested
        if may_be_unequal and self.rng.random() < 0.5:
            other_players = players - 1 if "players" in free else 1
            tokens += [str(self.rng.randint(1, 4)) for _ in range(other_players)]
        return tokens

    def graph_and_group(self, free, nodes):
        if self.random_params:
            names = GRAPHS.members("GraphWithNodeParam")
        else:
            names = [name for name, declared in GRAPHS.entries().items() if declared.original and name != "BAGraph"]
        graph = self.rng.choice([*names, "GraphWithNodeParam"])
        if "graph" in free:
            tokens = self.if_given(["-graph", graph])
            flags = self.graph_flags(graph, nodes)
        else:
            tokens = []
            flags = self.graph_flags(None, nodes)
        return tokens + self.if_given(["-graph_params", *group(flags)])

    def function_and_group(self, game, key):
        within = required_function_set(game, key)
        function = self.rng.choice([*FUNCTIONS.members(within), within] if within else FUNCTIONS.names())
        if not self.gives():
            return []
        if game == "CongestionGame" and self.random_params:
            return [f"-{key}", function]
        group_name = "func_params" if key == "func" else key.replace("func", "params")
        return [f"-{key}", function, f"-{group_name}", *group(self.function_flags(function))]

    def subgame_and_group(self, free, actions):
        if "subgame" in free:
            names = [name for name in GENERATORS if not has_groups(name)]
            if self.random_params or actions != 2:
                names = [name for name in names if name in GAMES.members("GameWithActionParam")]
            subgame = self.rng.choice(names)
            tokens = ["-subgame", subgame]
        else:
            subgame = "RandomGame"
            tokens = []
        return [*tokens, "-subgame_params", *group(self.game_flags(subgame, 2, actions, nested=True))]

    def game_from_sets(self, players, actions):
        self.random_params = True
        set_names = self.rng.sample(ORIGINAL_SETS, self.rng.choice([1, 1, 2]))
        # One line in ten names no set, and so picks among all games.
        selection = self.rng.choice([[]] + [["-g", *set_names]] * 9)
        return [*selection, "-players", str(players), "-actions", str(max(actions, 2))]

    def named_game(self, players, actions):
        structured = [name for name in GENERATORS if has_groups(name)]
        name = self.rng.choice(GENERATORS + structured * 3 + PRESETS)
        if "-graph_params" in GAMES.preset_tokens(name):
            self.random_params = True
        if name in ("CoordinationGame", "CollaborationGame", "CongestionGame"):
            players = min(players, 3)
        if name == "CournotDuopoly" or "LEG" in name:
            actions = max(actions, 2)
        return ["-g", name, *self.game_flags(name, players, actions)]

    def scaling_flags(self):
        rng = self.rng
        tokens = []
        if rng.random() < 0.3:
            tokens += ["-normalize", "-min_payoff", rng.choice(["0", "-1", "-2.5e8"])]
            tokens += ["-max_payoff", rng.choice(["1", "0.002", "150"])]
        if rng.random() < 0.15:
            tokens += ["-int_payoffs", *self.half_the_time(["-int_mult", rng.choice(["1", "7", "1000"])])]
        return tokens

    def command_line(self):
        rng = self.rng
        players, actions = rng.choice(SIZES)
        if rng.random() < 0.15:
            players = min(players, 3)
            tokens = self.game_from_sets(players, actions)
        else:
            tokens = self.named_game(players, actions)
        first_name = tokens[1]
        if self.random_params:
            tokens.append("-random_params")
        tokens += self.scaling_flags()

        outputs = ["SimpleOutput", "GambitOutput", "DoubleOutput"]
        if players == 2:
            outputs.append("TwoPlayerOutput")
        if "Graphical" in first_name:
            outputs += ["SpecialOutput"] * 3
        tokens += ["-output", rng.choice(outputs)]
        seed = rng.getrandbits(rng.choice([8, 48, 63]))
        return [*tokens, "-random_seed", str(seed)]
