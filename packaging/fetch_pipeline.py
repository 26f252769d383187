"""Build hook: put spaCy's English pipeline, which is not on PyPI, in resources/pipeline."""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "spacy-model-en_core_web_sm 3.8.*"


async def download(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    (records,) = await Gateway().query(["conda-forge"], ["noarch"], [PACKAGE], recursive=False)
    record = max(records, key=lambda record: (record.version, record.build_number))
    await download_and_extract(Client(), record.url, folder, record.sha256)


class FetchPipeline(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        target = Path(self.root, "resources", "pipeline")
        if target.exists():
            return
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            source = os.environ.get("HEDSMITH_PIPELINE")
            if not source:
                source = f"{scratch}/package"
                asyncio.run(download(Path(source)))
            pipeline = next(Path(source).rglob("config.cfg")).parent
            # Renamed last, so that an interrupted build leaves no half of a pipeline.
            Path(shutil.copytree(pipeline, f"{scratch}/pipeline")).rename(target)
