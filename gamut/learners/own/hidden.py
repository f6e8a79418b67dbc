"""What a user's agent gets in place of something that its match does not show."""

from typing import NoReturn

from gamut.learners.errors import Unsupported


class Hidden:
    """It has the length and shape of what it stands for. Any other use ends the match as unsupported.

    None or NaN would let an agent play on with nonsense, and be ranked by that.
    """

    def __init__(self, complaint: str, shape: tuple[int, ...] = ()) -> None:
        """`complaint` is the rest of a sentence that starts with the agent's name."""
        self._complaint = complaint
        self.shape = shape

    def __len__(self) -> int:
        if not self.shape:
            self.refuse()
        return self.shape[0]

    def __repr__(self) -> str:
        return "<hidden>"

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # Python and NumPy look for such names, and can do without them.
            raise AttributeError(name)
        self.refuse()

    def refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise Unsupported(self._complaint)

    __array__ = __bool__ = __float__ = __getitem__ = __hash__ = __index__ = __int__ = __iter__ = refuse
    __str__ = __format__ = refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __abs__ = __neg__ = __invert__ = refuse
    __add__ = __sub__ = __mul__ = __matmul__ = __truediv__ = __floordiv__ = __mod__ = __divmod__ = __pow__ = refuse
    __radd__ = __rsub__ = __rmul__ = __rmatmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rpow__ = refuse
    __and__ = __or__ = __xor__ = __lshift__ = __rshift__ = __rand__ = __ror__ = __rxor__ = __rlshift__ = refuse
