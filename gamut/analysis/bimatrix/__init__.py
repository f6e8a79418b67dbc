"""Every extreme equilibrium of a two-player game, in exact arithmetic. `extreme.py` has the method.

All these modules speak of one player's best response polytope, {weights >= 0: weights @ matrix <= 1}. The matrix holds
the opponent's payoffs, made positive, and is indexed [own action, the opponent's action]. A point other than the origin
is a mixed strategy once its weights are scaled to sum to 1, and the constraints that are tight there, or have no slack,
are the opponent's best responses to it.

Labels number the player's own actions first, and then the opponent's. A basis is one integer, with a bit set for each
own action whose weight is basic, and for each action of the opponent whose slack is not. So the origin's basis is 0,
and a pivot flips two bits.
"""
