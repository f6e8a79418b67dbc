"""What a laboratory's subjects are paid, and how long they wait for a partner."""

import re
from dataclasses import dataclass

from gamut.core.errors import require

_MOST_MONEY = 10**6


@dataclass(frozen=True)
class Terms:
    """The defaults of the project's sessions. The limits are in seconds."""

    rate: float = 0.01
    fee: float = 0.0
    currency: str = "USD"
    time_limit: int = 180
    start_limit: int = 1200

    def __post_init__(self) -> None:
        require(0 <= self.rate <= _MOST_MONEY, f"--rate takes the money for one point, from 0 to {_MOST_MONEY:,}.")
        require(0 <= self.fee <= _MOST_MONEY, f"--fee takes an amount of money, from 0 to {_MOST_MONEY:,}.")
        is_a_code = re.fullmatch("[A-Z]{3}", self.currency)
        require(is_a_code, "--currency takes a code of three capital letters, such as EUR.")
