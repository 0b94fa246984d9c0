"""What bgolly needs to be told."""

import shutil
from pathlib import Path


def gather_rules(golly: Path, pattern: Path, folder: Path) -> list[str]:
    """bgolly takes one folder of rules, so Golly's and the pattern's are copied together."""
    for source in (golly.parent / "Rules", pattern.parent):
        for rule in source.glob("*.rule") if source != folder else ():
            shutil.copyfile(rule, folder / rule.name)
    return ["-s", f"{folder}/"]
