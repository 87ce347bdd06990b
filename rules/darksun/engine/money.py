"""Money is counted in ceramic bits. Prices read in ceramic pieces (cp), as the book's do."""

from functools import lru_cache

from rules.engine.problems import counted

BITS_PER_CP = 10
COINS = {"gp": 1000, "sp": 100, "cp": BITS_PER_CP, "bits": 1}


@lru_cache(maxsize=1024)
def coins(bits: int) -> str:
    pieces, rest = divmod(abs(bits), BITS_PER_CP)
    words = [f"{pieces:,} cp"] if pieces or not rest else []
    if rest:
        words.append(counted(rest, "bit"))
    return ("-" if bits < 0 else "") + " ".join(words)
