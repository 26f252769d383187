"""A paragraph on its way to being called story or furniture."""

import re
from dataclasses import dataclass, field
from functools import cache

import resources
from engine.article import Furniture
from engine.reading.cleaning import Paragraph
from engine.reading.datelines import Dateline

LONGEST = 500
"""A longer paragraph is never furniture as a whole: the story may have been run into it."""
SENTENCE = re.compile(r"""[.!?:;,…—]["')\]]*$|\." \w+ \w+$""")
FIRST_SENTENCE = re.compile(r""".{20,400}?[a-z0-9)]{3}[.!?]["')\]]* (?=["A-Z])""")
# Headlines leave these out.
SPOKEN = re.compile(
    r"\b(?:said|was|were|had|ha(?:s|ve) been|are \w+ly|on \w+day|yesterday)\b", re.I
)


@dataclass
class Block:
    """A paragraph, and what has been found out about it."""

    whole: Paragraph
    rest: Paragraph
    """What follows its byline and dateline."""
    kind: str = ""
    """Set if all of the rest is furniture."""
    dateline: Dateline | None = None
    marks: list[Furniture] = field(default_factory=list)

    def take(self, length: int, kind: str) -> None:
        self.marks.append(Furniture(self.rest.part(0, length).span, kind))
        self.rest = self.rest.part(length)
        if not self.rest.text:
            self.kind = kind

    @property
    def is_sentence(self) -> bool:
        return bool(SENTENCE.search(self.rest.text[-30:]))


@cache
def caption_pattern(part: str) -> re.Pattern[str]:
    return re.compile(resources.table("furniture")["captions"][part], re.I)
