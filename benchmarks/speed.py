"""Time Hedsmith beside its peers, and write the tables of docs/speed.md.

python -m benchmarks.speed DATA [--only GROUP...]
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import speed_page
from benchmarks.speed_rows import GROUPS, Bench
from resources.recipes import corpus


def main() -> None:
    parser = corpus.command_line(__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, help="renew only these groups' rows")
    parser.add_argument(
        "--cache", type=Path, default="build", help="where to keep flan-t5-base and the large desk"
    )
    parser.add_argument("--dry-run", action="store_true", help="print, and leave the page alone")
    options = parser.parse_args()
    articles = list(corpus.articles(options.data, "test/duc2004"))
    rows = speed_page.machine()
    with TemporaryDirectory() as scratch:
        os.environ["HEDSMITH_HOME"] = scratch
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
        for group in options.only or GROUPS:
            for row in GROUPS[group](Bench(articles, options.cache, Path(scratch))):
                print(speed_page.line(row.cells), flush=True)
                rows.append(row)
            if not options.dry_run:
                speed_page.rewrite(rows, keep_others=bool(options.only))


if __name__ == "__main__":
    main()
