"""2,000 fights of five against six: python -m tests.benchmarks.forecast"""

import json

from tests.benchmarks.harness import run

TARGET_MS = 1000
PARTY = ("rikka", "sefa", "pelu", "hukaa", "portek")
FOES = {
    "three groups and three rivals": [
        ("gith-warrior", 4),
        ("belgoi-craven", 4),
        ("gith-warrior", 3),
        ("gith-captain", 1),
        ("belgoi", 2),
    ],
    "six rivals": [("gith-captain", 3), ("belgoi", 3)],
}


def main(bench):
    from characters.files import samples
    from rules import checking

    files = [samples.sample_files("darksun")[slug].extras for slug in PARTY]
    for name, foes in FOES.items():
        request = {"game": "darksun", "characters": files, "runs": 2000}
        request["foes"] = [{"foe": slug, "number": number} for slug, number in foes]

        def forecast(seed, request=request):
            return checking.forecast(json.dumps(request | {"seed": seed}).encode())

        bench.time(name, TARGET_MS, forecast, rounds=7)
        print(" ", forecast(0))


if __name__ == "__main__":
    run(main)
