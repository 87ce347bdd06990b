"""The verdict on a character file."""

from dataclasses import asdict, dataclass
from typing import Any

from rules.engine.problems import Finding


@dataclass
class Report:
    problems: list[Finding]
    warnings: list[Finding]
    sheet: dict[str, Any]
    outline: list[str]  # the sheet in a few lines, for people

    @property
    def legal(self) -> bool:
        return not self.problems

    def as_json(self) -> dict[str, Any]:
        return {
            "legal": self.legal,
            "problems": [asdict(problem) for problem in self.problems],
            "warnings": [asdict(warning) for warning in self.warnings],
            "sheet": self.sheet,
        }
