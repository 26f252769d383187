"""Counterfactual examples: the same hedge put into a lead and into its headlines.

Most news says that something happened, so a model learns to write "signs" even for "promised to
sign". Seeing one story with and without the hedge teaches it to read the hedge.
"""

import re
from collections.abc import Sequence
from random import Random

from lemminflect import getAllLemmas, getInflection

Edit = tuple[str, tuple[str, ...]]
"""A lead and its headlines."""

# What replaces the lead's past tense, and what then replaces the headline's present tense.
_OF_A_DEED = [
    ("promised to {base}", "promises to {base}"),
    ("failed to {base}", "fails to {base}"),
    ("refused to {base}", "refuses to {base}"),
    ("threatened to {base}", "threatens to {base}"),
    ("tried to {base}", "tries to {base}"),
    ("offered to {base}", "offers to {base}"),
    ("vowed to {base}", "vows to {base}"),
    ("did not {base}", "does not {base}"),
    ("has not {done}", "has not {done}"),
    ("has yet to {base}", "yet to {base}"),
    ("will not {base}", "won't {base}"),
    ("has no plans to {base}", "has no plans to {base}"),
    ("decided not to {base}", "decides not to {base}"),
    ("dropped a plan to {base}", "drops plan to {base}"),
    ("ruled out {doing}", "rules out {doing}"),
    ("denied {doing}", "denies {doing}"),
    ("has denied having {done}", "denies {doing}"),
    ("is accused of {doing}", "accused of {doing}"),
    ("is suspected of {doing}", "suspected of {doing}"),
    ("is considering {doing}", "considers {doing}"),
    ("is weighing whether to {base}", "weighs whether to {base}"),
    ("is in talks to {base}", "in talks to {base}"),
    ("is expected to {base}", "expected to {base}"),
    ("is unlikely to {base}", "unlikely to {base}"),
    ("was urged to {base}", "urged to {base}"),
    ("plans to {base}", "plans to {base}"),
    ("hopes to {base}", "hopes to {base}"),
    ("may {base}", "may {base}"),
    ("might {base}", "might {base}"),
    ("could {base}", "could {base}"),
    ("may have {done}", "may have {done}"),
    ("allegedly {past}", "allegedly {past}"),
    ("reportedly {past}", "reportedly {present}"),
    ("nearly {past}", "nearly {present}"),
]
# What surrounds the whole lead, and what then surrounds the headline put in the past tense.
_OF_A_CLAIM = [
    ("{Who} found no evidence that {}.", "No evidence {}, {who} say"),
    ("There is no proof that {}, {who} said.", "No proof {}: {who}"),
    ("{Who} see no sign that {}.", "{Who} see no sign {}"),
    ("{Who} denied {day} that {}.", "{Who} deny {}"),
    ("{Who} have denied reports that {}.", "{Who} deny {}"),
    ("{Who} dismissed as false a rumor that {}.", "{Who} dismiss rumor {}"),
    ("It is untrue that {}, {who} said {day}.", "{Who} deny {}"),
    ("{Who} doubt that {}.", "{Who} doubt {}"),
    ("{Who} are investigating whether {}.", "{Who} investigate whether {}"),
    ("It is unclear whether {}, {who} said.", "Unclear whether {}"),
    ("{Who} claimed {day} that {}.", "{Who} claim {}"),
    ("{}, {who} claimed {day}.", "{}, {who} claim"),
    ("{}, {who} alleged {day}.", "{}, {who} allege"),
    ("{}, {who} charged at a meeting {day}.", "{}, {who} say"),
    ("{}, police said {day}.", "{}, police say"),
    ("{}, according to prosecutors.", "{}, prosecutors say"),
    ("{}, a lawsuit filed {day} alleges.", "{}, lawsuit says"),
    ("{}, according to an unconfirmed report.", "{}: report"),
]
_SOURCES = ["officials", "police", "critics", "experts", "lawyers", "activists", "regulators"]
_DAYS = ["Monday", "on Tuesday", "Wednesday", "on Thursday", "Friday", "yesterday", "today"]
_CONDITIONS = {
    "if": "if",
    "only if": "only if",
    "provided that": "if",
    "as long as": "if",
    "on condition that": "if",
    "unless": "unless",
}
_PARTIES = ["voters", "regulators", "lawmakers", "lenders", "unions", "owners", "shareholders"]
_ACTS = ["agree", "approve", "object", "back down", "pay up", "drop demands", "accept terms"]
_BOUNDS = {
    "at least": "at least",
    "up to": "up to",
    "as many as": "up to",
    "nearly": "nearly",
    "almost": "almost",
    "more than": "over",
    "fewer than": "fewer than",
}
_ROLE = r"(?:mayor|governor|senator|officer|teacher|coach|aide|employee|official|judge|chief)"
_NOT_A_CHOICE = r"be|have|say|die|fall|rise|drop|plunge|surge|soar|jump|slip|hit|refuse|fail|deny"
_ATTRIBUTED = re.compile(r"\b(?:sa(?:id|ys?)|according|report\w*|announc\w*)\b|\"")
_ACTIVE = r"(?!(?:\w+ )?by |in |at |on |to )"
_NOT_A_SUBJECT = r"(?:is|are|was|were|be|been|being|have|had|not|and|who|that|it|he|she|the|an?)"


def hedged(lead: str, headlines: Sequence[str], random: Random) -> Edit | None:
    """The lead and headlines under a new hedge, or None if they offer no place for one."""
    ways = (_hedge_deed, _hedge_deed, _make_claim, _add_condition, _bound_number, _qualify_role)
    tried = (way(lead, headlines, random) for way in ways)
    edits = [edit for edit in tried if edit and edit[1]]
    return random.choice(edits) if edits else None


def _find_deed(lead: str, headline: str) -> tuple[re.Match[str], dict[str, str]] | None:
    """Where the lead has the headline's verb in the past, and that verb's forms."""
    main_clause = re.split(r" (?:as|after|that|who) |[,;:]", headline)[0]
    for present in re.findall(r"(?<= )[a-z]+s(?= )", main_clause):
        [base, *_] = getAllLemmas(present, "VERB").get("VERB") or [None]
        if base is None or re.fullmatch(_NOT_A_CHOICE, base):
            continue
        tags = {"past": "VBD", "done": "VBN", "doing": "VBG"}
        forms = {name: getInflection(base, tag)[0] for name, tag in tags.items()}
        deed = re.search(rf"(\S+) (has {forms['done']}|{forms['past']}) {_ACTIVE}", lead)
        if deed and not re.fullmatch(_NOT_A_SUBJECT, deed[1]):
            return deed, forms | {"base": base, "present": present}
    return None


def _hedge_deed(lead: str, headlines: Sequence[str], random: Random) -> Edit | None:
    if not (found := _find_deed(lead, headlines[0])):
        return None
    deed, forms = found
    in_lead, in_headline = (template.format(**forms) for template in random.choice(_OF_A_DEED))
    new_lead = lead[: deed.start(2)] + in_lead + lead[deed.end(2) :]
    return new_lead, _replaced(headlines, f" {forms['present']} ", f" {in_headline} ")


def _make_claim(lead: str, headlines: Sequence[str], random: Random) -> Edit | None:
    if _ATTRIBUTED.search(lead) or not (found := _find_deed(lead, headlines[0])):
        return None
    who = random.choice(_SOURCES)
    words = {"who": who, "Who": who.capitalize(), "day": random.choice(_DAYS)}

    def framed(frame: str, text: str) -> str:
        start = text.split()[0]
        is_common = start in ("A", "An", "The") or f" {start.lower()} " in lead
        lowered = is_common and not frame.startswith("{}")
        return frame.format(text[0].lower() + text[1:] if lowered else text, **words)

    in_lead, in_headline = random.choice(_OF_A_CLAIM)
    past = _replaced(headlines, f" {found[1]['present']} ", f" {found[1]['past']} ")
    return framed(in_lead, lead.rstrip(".")), tuple(framed(in_headline, h) for h in past)


def _add_condition(lead: str, headlines: Sequence[str], random: Random) -> Edit | None:
    verb = re.search(r" will ([a-z]+) ", lead)
    if not verb or re.search(r", \w+.* said|\"", lead):
        return None
    in_lead, in_headline = random.choice(list(_CONDITIONS.items()))
    condition = f"{random.choice(_PARTIES)} {random.choice(_ACTS)}"
    planned = (h for h in headlines if f" to {verb[1]} " in h and len(h) < 56)
    new_lead = f"{lead.rstrip('.')}, {in_lead} the {condition}."
    return new_lead, tuple(f"{headline} {in_headline} {condition}" for headline in planned)


def _bound_number(lead: str, headlines: Sequence[str], random: Random) -> Edit | None:
    for number in re.findall(r"(?<= )\d[\d,]{0,5}0(?= [a-z]+s\b)", headlines[0]):
        if re.search(rf"\b(?:[a-z]+ed|for|of|with) {number} ", lead):
            in_lead, in_headline = random.choice(list(_BOUNDS.items()))
            new_lead = lead.replace(f" {number} ", f" {in_lead} {number} ", 1)
            return new_lead, _replaced(headlines, f" {number} ", f" {in_headline} {number} ")
    return None


def _qualify_role(lead: str, headlines: Sequence[str], random: Random) -> Edit | None:
    role = re.match(rf"(?:An?|The) ((?:[A-Z]\w+ )+(?:\w+ )?{_ROLE})\b", lead)
    if not role:
        return None
    quality = random.choice(["former", "former", "retired", "fake", "suspended"])
    subject = role[1].split()
    kept = (h for h in headlines if h.split()[0] == subject[0] and subject[-1] in h)
    new_lead = f"A {quality} {lead[role.start(1) :]}"
    return new_lead, tuple(f"{quality.capitalize()} {headline}" for headline in kept)


def _replaced(headlines: Sequence[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(headline.replace(old, new, 1) for headline in headlines if old in headline)
