"""The installers are built from pins, which must keep up with the project's dependencies."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent


def test_every_dependency_is_pinned_within_its_range():
    lines = (ROOT / "packaging/requirements.txt").read_text("utf-8").splitlines()
    pins = [line.split(" ;")[0].split("==") for line in lines if not line.startswith("#")]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        versions = [version for name, version in pins if name == wanted.name]
        assert versions, f"{wanted.name} is not pinned: see docs/installers.md"
        assert all(version in wanted.specifier for version in versions), wanted
