"""A sheet as a PDF, warm: python -m tests.benchmarks.pdf"""

from tests.benchmarks.harness import run


def main(bench):
    from characters import pdf
    from characters.files import samples
    from characters.games import GAME_PAGES

    for game in GAME_PAGES:
        for slug, sample in samples.of_game(game).items():
            bench.time(
                f"{game} {slug}",
                150,
                lambda n, each=sample: pdf.render([sheet(each, n)], each.name),
            )


def sheet(character, number):
    """Under a new name each time, since typst remembers a layout."""
    from characters import pdf
    from characters.games import open_character

    character.name = f"Character {number}"
    return pdf.sheet(open_character(character))


if __name__ == "__main__":
    run(main)
