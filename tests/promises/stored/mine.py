"""The user's own entrants in the stored runs. Their checksums are in those runs, so this file never changes."""


def uniform(game):
    return [[1 / count] * count for count in game.actions]


class Stubborn:
    def __init__(self, seat):
        pass

    def act(self):
        return 0

    def learn(self, own, other, payoff):
        pass
