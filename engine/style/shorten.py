"""House style: short forms that leave the meaning as it was."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from engine.files import house_table

FIGURE = r"\d+(?:[.,]\d+)*"
MULTIPLES = {"hundred": 100, "thousand": 1000}
QUOTATION = r"(?<!\w)'(?=\S).+?'(?!\w)"


@lru_cache(maxsize=16384)
def shorten(text: str) -> str:
    """Any sentence-case fragment or whole headline in house style. Quotations keep their words."""
    return _house().apply(text)


@cache
def short_forms() -> dict[str, dict[str, str]]:
    """By section, long form to short, with the newsroom's own entries. Raises InputError."""
    return house_table("short_forms")


@cache
def _house() -> "HouseStyle":
    return HouseStyle(short_forms())


def _any_of(phrases: Iterable[str]) -> str:
    longest_first = sorted(filter(None, phrases), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


class HouseStyle:
    def __init__(self, table: dict[str, dict[str, str]]) -> None:
        self.forms = {
            section: {long: short for long, short in entries.items() if long != short}
            for section, entries in table.items()
        }
        one_of = {section: _any_of(entries) for section, entries in self.forms.items()}
        one_of |= {
            name: _any_of(entry.strip() for entry in entries.split(","))
            for name, entries in table["lists"].items()
        }
        number = _any_of(table["numerals"])
        large = rf"(?:hundred|thousand|dozen|{_any_of(table['scales'])})"
        self.kept = re.compile(rf"({QUOTATION}|\b{one_of['kept']}\b)")
        # A whole spelt-out number is matched, so that it is never half converted.
        self.spelt = re.compile(
            rf"(?<![\w-])(?:{number}|{large})"
            rf"(?:(?:[ -]|(?<=[dn]) and (?<!en and )| point )(?:{number}|{large}))*\b",
            re.IGNORECASE,
        )
        self.uncounted = re.compile(
            rf"[ -]{one_of['parts']}s?\b(?<!seconds)|-(?!{one_of['measures']}s?\b)| [$£€]?\d|['’]"
        )
        self.counted_one = re.compile(rf" (?:{one_of['after_one']}|{one_of['percent']}|in \d)")
        self.amount = re.compile(
            rf"(?<![\w.,])(?P<sign>[A-Z]{{0,3}}[$£€¥])?(?P<figure>{FIGURE})"
            rf"(?:[ -]?(?P<scale>{one_of['scales']})\b|(?(sign)(?P<letter>m)\b|(?!)))?"
            rf"(?: (?P<percent>{one_of['percent']})\b| (?P<currency>{one_of['currencies']})\b)?"
        )
        self.phrase = re.compile(rf"(?<![\w.]){one_of['phrases']}(?!\w)")
        self.title = re.compile(rf"\b{one_of['titles']}(?= [A-Z][a-z.'’])")
        self.company = re.compile(
            rf"(?P<name>\b\w*[A-Z][\w&'’.!-]*)(?P<comma>,)? (?P<form>{one_of['companies']})\b\.?"
            r"(?(comma),?)"
        )
        self.full_stop = re.compile(rf"(\b{one_of['abbreviations']}\.|\.\w?\.)$|\.(?='?$)")

    def apply(self, text: str) -> str:
        pieces = self.kept.split(_single_quotes(text))
        pieces[::2] = map(self._shorten, pieces[::2], range(len(pieces)))
        return self.full_stop.sub(lambda stop: stop[1] or "", "".join(pieces))

    def _shorten(self, text: str, place: int) -> str:
        text = self.phrase.sub(lambda found: self.forms["phrases"][found[0]], text)
        text = self.title.sub(lambda found: self.forms["titles"][found[0]], text)
        text = self.company.sub(self._company, text)
        # Twice, because "one" is a count in "one in 5" but not in "one in the eye".
        for _ in range(2):
            text = self.spelt.sub(lambda found: self._numeral(found, place == 0), text)
        return self.amount.sub(self._amount, text)

    def _company(self, found: re.Match[str]) -> str:
        return f"{found['name']} {self.forms['companies'][found['form']]}".rstrip()

    def _numeral(self, found: re.Match[str], opening: bool) -> str:
        spelt, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
        opens_count = opening and not before and re.match(r" (?![A-Z][a-z])|-[a-z]", after)
        in_name = not (spelt.islower() or (opens_count and spelt[1:].islower()))
        if in_name or self.uncounted.match(after) or re.search(r"(\d|\bone (of|or|to)) $", before):
            return spelt
        if spelt.lower() == "one" and not self.counted_one.match(after):
            return spelt
        return self._figure(re.split("[ -]", spelt.lower())) or spelt

    def _figure(self, parts: list[str]) -> str | None:
        """Up to ninety-nine, times a hundred or a thousand, or before "million" and the like."""
        *rest, last = parts
        if rest and last in self.forms["scales"]:
            return (figure := self._figure(rest)) and f"{figure} {last}"
        multiple = MULTIPLES.get(last, 1)
        digits = [
            self.forms["numerals"].get(part, "") for part in (rest if multiple > 1 else parts)
        ]
        match [int(digit) if digit.isdecimal() else None for digit in digits]:
            case [int(value)]:
                return f"{value * multiple:,}"
            case [int(tens), int(ones)] if tens >= 20 and ones < 10:
                return f"{(tens + ones) * multiple:,}"
        return None

    def _amount(self, found: re.Match[str]) -> str:
        sign, ending = found["sign"] or "", ""
        scale = found["scale"] or (found["letter"] and "million")
        if found["currency"]:
            if sign or re.search(r"\d\w*(-| to | and | or )$", found.string[: found.start()]):
                ending = f" {found['currency']}"  # One sign cannot serve both ends of a range.
            else:
                sign = self.forms["currencies"][found["currency"]]
        elif found["percent"]:
            ending = self.forms["percent"][found["percent"]]
        size = self.forms["scales"].get(scale or "", found["letter"] or "")
        return sign + found["figure"] + size + ending


def _single_quotes(text: str) -> str:
    if '"' in text and re.fullmatch(r'[^"]*\d"[^"]*', text):
        return text  # Inches.
    return text.translate({ord('"'): "'", ord("“"): "'", ord("”"): "'"})
