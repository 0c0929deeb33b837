"""Prints those of its arguments (NAME>=1.2 or NAME==1.2.3) that this Python does not satisfy.

Set-up runs it before anything is installed, so it uses the standard library alone.
"""

import re
import sys
from importlib import metadata


def numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


def is_met(requirement: str) -> bool:
    name, relation, wanted = re.split("(>=|==)", requirement)
    try:
        found = metadata.version(name)
    except metadata.PackageNotFoundError:
        return False
    return found == wanted if relation == "==" else numbers(found) >= numbers(wanted)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        if not is_met(argument):
            print(argument)
