"""A function for each step of Dark Sun's schema. Migrations use them, so never change one."""

from typing import Any


def to_schema_2(data: Any) -> Any:
    """Any catalog data, with `for_initiative` set where schema 1 went by an effect's wording."""
    if isinstance(data, list):
        return [to_schema_2(each) for each in data]
    if not isinstance(data, dict):
        return data
    if data.get("when") == "rolling initiative":
        return {"for_initiative": True} | data
    return {key: to_schema_2(value) for key, value in data.items()}
