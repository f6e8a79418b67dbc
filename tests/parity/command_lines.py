"""Random command lines for GAMUT 1.0.1, mostly valid, that stay clear of the defects that we repair."""

from gamut.core.parameters import Bool, Int, Real
from gamut.functions import FUNCTIONS
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.taxonomy.sets import GAME_SETS

GENERATORS = [name for name, declared in GAMES.entries().items() if declared.original]
PRESETS = [name for name in GAMES.presets() if name in GAME_SETS["OritinalPaper2PlayerDist"].split()]
ORIGINAL_SETS = list(GAME_SETS)


def group(tokens):
    # 1.0.1 reads nested groups only if they close in one token.
    return ["[", *tokens[:-1], tokens[-1] + "]"] if tokens and tokens[-1].endswith("]") else ["[", *tokens, "]"]


class Writer:
    def __init__(self, rng):
        self.rng = rng
        self.drawn = rng.random() < 0.55

    def some(self):
        return not self.drawn or self.rng.random() < 0.35

    def number(self, param):
        if isinstance(param, Bool):
            return self.rng.choice([[], ["0"], ["1"]])
        if isinstance(param, Int):
            return [str(self.rng.randint(param.low, min(param.high, self.rng.choice([4, 4, param.high]))))]
        value = self.rng.choice([param.low, param.high, *[self.rng.uniform(param.low, param.high)] * 8])
        return [str(round(value, self.rng.choice([0, 2, 12])))]

    def numbers(self, params):
        tokens, give_all = [], self.rng.random() < 0.3
        for param in params:
            wanted = give_all or (self.some() and (param.default is None or self.rng.random() < 0.6))
            if isinstance(param, Int | Real | Bool) and param.original and wanted:
                tokens += [f"-{param.name}", *self.number(param)]
        return tokens

    def function_flags(self, name):
        rng = self.rng
        if FUNCTIONS.is_set(name):
            name = rng.choice(FUNCTIONS.members(name))
        if name == "DecreasingWrapper":
            base = rng.choice([*FUNCTIONS.members("IncreasingFunction"), "IncreasingFunction"])
            flags = self.numbers(FUNCTIONS[name].params.values())
            return [*flags, "-base_func", base, "-base_params", *group(self.function_flags(base))] * self.some()
        if "Poly" in name:
            degree = rng.randint(0, 4)
            least = 0 if name == "IncreasingPoly" else -5
            coefs = ["-coefs", *(str(round(rng.uniform(least, 5), 2)) for _ in range(degree + 1))]
            bounds = ["-coef_min", str(rng.randint(-20, 3)), "-coef_max", str(rng.randint(3, 20))]
            return (["-degree", str(degree), *coefs * self.some()]) * self.some() + bounds * rng.randint(0, 1)
        if "Table" in name:
            flags = {"-min": rng.randint(-900, -2), "-max": rng.randint(2, 900), "-points": rng.randint(2, 40)}
            return [token for flag, value in flags.items() if rng.random() < 0.4 for token in (flag, str(value))]
        return self.numbers(FUNCTIONS[name].params.values())

    def graph_flags(self, name, nodes):
        rng = self.rng
        factor = rng.choice([k for k in range(1, nodes + 1) if nodes % k == 0])
        shapes = {
            "RingGraph": f"-inner_nodes {factor} -outer_nodes {nodes // factor}",
            "NAryTree": f"-n {max(nodes - 1, 2)} -depth 2" if nodes != 7 else "-n 2 -depth 3",
            "NDimensionalGrid": f"-num_dimensions 1 -dim_size {nodes}",
        }
        shapes["NDimensionalGrid"] = {4: "-num_dimensions 2 -dim_size 2", 8: "-num_dimensions 3 -dim_size 2"}.get(
            nodes, "-num_dimensions 2 -dim_size 3" if nodes == 9 else shapes["NDimensionalGrid"]
        )
        shapes["NDimensionalWrappedGrid"] = shapes["NDimensionalGrid"]
        if name in shapes:
            return shapes[name].split()
        flags = ["-nodes", str(nodes)]
        if name == "PLODGraph":
            # Credit for every pair, or 1.0.1 may never return.
            flags += ["-alpha", str(rng.choice([1, 1.5])), "-beta", "5000"]
        flags += ["-edges", str(rng.randint(1, max(nodes * (nodes - 1) // 2, 1)))] * (self.some() or "PLOD" in name)
        flags += ["-K", str(rng.randint(1, max(nodes // 2 - 1, 1)))] * self.some()
        flags += ["-p", str(round(rng.random(), 2))] * rng.randint(0, 1)
        return flags + ["-sym_edges", rng.choice("011")] * (rng.random() < 0.3)

    def game_flags(self, name, players, actions, nested=False):
        rng, declared = self.rng, GAMES[name]
        fixed = [token[1:] for token in GAMES.preset_tokens(name)]
        free = {key: param for key, param in declared.params.items() if key not in fixed}
        tokens = ["-players", str(players)] * ("players" in free) + ["-actions", str(actions)] * ("actions" in free)
        if name in ("RandomGame", "CovariantGame", "RandomZeroSum") and not nested and rng.random() < 0.5:
            tokens += [str(rng.randint(1, 4)) for _ in range(players - 1 if "players" in free else 1)]
        tokens += self.numbers(param for key, param in free.items() if key != "players")
        if "graph_params" in free:
            names = [each for each, kind in GRAPHS.entries().items() if kind.original and each != "BAGraph"]
            graph = rng.choice([*(GRAPHS.members("GraphWithNodeParam") if self.drawn else names), "GraphWithNodeParam"])
            tokens += ["-graph", graph] * ("graph" in free and self.some())
            flags = self.graph_flags(graph if "graph" in free else "", actions if "LEG" in name else players)
            tokens += ["-graph_params", *group(flags)] * self.some()
        for key in (key for key in free if "func" in key and "params" not in key and key != "sym_funcs"):
            within = "IncreasingFunction" if "cost" in key else None
            within = "DecreasingFunction" if key == "demand_func" or name == "CongestionGame" else within
            function = rng.choice([*FUNCTIONS.members(within), within] if within else FUNCTIONS.names())
            if self.some():
                tokens += [f"-{key}", function]
                if not (name == "CongestionGame" and self.drawn):
                    flag = "-func_params" if key == "func" else "-" + key.replace("func", "params")
                    tokens += [flag, *group(self.function_flags(function))]
        if "subgame_params" in free and self.some():
            plain = [each for each in GENERATORS if not any("params" in key for key in GAMES[each].params)]
            sized = [each for each in plain if each in GAMES.members("GameWithActionParam")]
            subgame = rng.choice(sized if self.drawn or actions != 2 else plain) if "subgame" in free else "RandomGame"
            flags = self.game_flags(subgame, 2, actions, nested=True)
            tokens += ["-subgame", subgame] * ("subgame" in free) + ["-subgame_params", *group(flags)]
        return tokens

    def command_line(self):
        rng = self.rng
        players, actions = rng.choice([(2, 2), (2, 3), (2, 7), (2, 9), (3, 2), (3, 4), (4, 3), (5, 2), (8, 2), (2, 1)])
        if rng.random() < 0.15:
            self.drawn = True
            names = rng.choice([[], *[rng.sample(ORIGINAL_SETS, rng.choice([1, 1, 2]))] * 9])
            players = min(players, 3)
            tokens = ["-g", *names] * bool(names) + ["-players", str(players), "-actions", str(max(actions, 2))]
        else:
            structured = [name for name in GENERATORS if any("params" in key for key in GAMES[name].params)]
            name = rng.choice(GENERATORS + structured * 3 + PRESETS)
            self.drawn |= "-graph_params" in GAMES.preset_tokens(name)
            small = name in ("CoordinationGame", "CollaborationGame", "CongestionGame")
            least = 2 if name == "CournotDuopoly" or "LEG" in name else 1
            tokens = ["-g", name, *self.game_flags(name, min(players, 3) if small else players, max(actions, least))]
        tokens += ["-random_params"] * self.drawn
        if rng.random() < 0.3:
            tokens += ["-normalize", "-min_payoff", rng.choice(["0", "-1", "-2.5e8"])]
            tokens += ["-max_payoff", rng.choice(["1", "0.002", "150"])]
        if rng.random() < 0.15:
            tokens += ["-int_payoffs", *["-int_mult", rng.choice(["1", "7", "1000"])] * rng.randint(0, 1)]
        outputs = ["SimpleOutput", "GambitOutput", "DoubleOutput", *["TwoPlayerOutput"] * (players == 2)]
        outputs += ["SpecialOutput"] * 3 * ("Graphical" in tokens[1])
        return [*tokens, "-output", rng.choice(outputs), "-random_seed", str(rng.getrandbits(rng.choice([8, 48, 63])))]
