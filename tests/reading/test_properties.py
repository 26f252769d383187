"""No text crashes the pipeline, and every span points at its word."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import analyse
from engine.article import Article, InputError, Ruling, Span
from engine.methods import METHODS, draft
from engine.reading import AmbiguousColumns, from_text, read
from engine.reading.prose import find_prose
from engine.settings import Settings
from tests.reading.forms import BODY, FORMS

PIECES = [
    *("The council", "Mayor Ida Renn", "she", "approved", "did not sign", "may close", "said"),
    *("the ferry plan", "on Tuesday", "£4.5 million", "U.S.", "(Harlow Co.)", "re-elected", "and"),
    *(
        "HARLOW (AP) _",
        "By Tom Neil",
        "Advertisement",
        "(NYSE: HRL)",
        "THE VOTE FAILED",
        "Zoe\u0308",
    ),
    *("``", "''", "“", "”", "'s", "--", "—", ".", ",", "?", "...", "…", "(", ")", "-", "•", "🚢"),
    *("\n", "\n\n", "\r\n", "\xa0", "\xad", "\u200b", "\t", "ﬁrst", "termi-\nnal", "İzmir", "ß"),
]
texts = st.lists(
    st.tuples(st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from([" ", " ", ""])),
    max_size=40,
).map(lambda pairs: "".join(map("".join, pairs)))
news = st.builds("{}The mayor of Harlow resigned on Monday. {}".format, texts, texts)
places = st.integers(0, 150)
rulings = st.lists(st.builds(Ruling, st.builds(Span, places, places), st.booleans()), max_size=2)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def letters(text):
    """What cleaning must keep. Accents, ligatures and case may be written either way."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text.replace("™", "")).casefold())


@seeded(300)
@given(texts | news, rulings)
def test_prose_is_tidy_and_leads_back_to_the_text(text, rulings):
    try:
        prose = find_prose(text, rulings)
    except InputError:
        return
    offsets = [offset for paragraph in prose.paragraphs for offset in paragraph.offsets]
    assert offsets == sorted(offsets)
    assert not any(start <= at < end for (start, end), _ in prose.furniture for at in offsets)
    for paragraph in prose.paragraphs:
        assert paragraph.text == " ".join(paragraph.text.split())
        for character, offset in zip(paragraph.text, paragraph.offsets, strict=True):
            assert letters(character) in letters(text[offset])


@seeded(45)
@given(texts | news, st.sampled_from(sorted(set(METHODS) - {"full"})))
def test_no_text_crashes_drafting_and_every_span_points_at_its_word(text, method):
    try:
        text = from_text(text, "a").text
        analysis = analyse(text)
    except InputError:
        return
    for token in analysis.tokens:
        source = letters(text[slice(*token.span)])
        cut = any(token.span.overlaps(mark.span) for mark in analysis.furniture)
        assert cut or letters(token.text) in source
        assert cut or len(source) <= len(letters(token.text)) + 2  # Half of a ligature.
    for headline in draft(analysis, Settings(method=method)).headlines:
        assert headline.text.strip()


@seeded(150)
@given(st.sampled_from(sorted(FORMS)), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_no_damage_to_a_file_crashes_its_reader(tmp_path_factory, name, where, lost, noise):
    content = FORMS[name].encode() if isinstance(FORMS[name], str) else FORMS[name]
    cut = int(where * len(content))
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content[:cut] + noise + content[cut + lost :])
    try:
        found = list(read(path))
    except AmbiguousColumns:
        return
    assert found
    assert all(isinstance(each, Article) or name in each.message for each in found)


def first_headline(text):
    return draft(analyse(text), Settings(method="quick")).headlines[0].text


@pytest.mark.parametrize("name", FORMS)
def test_every_format_gives_the_same_first_headline(name, read_file):
    [article] = read_file(name, FORMS[name])
    assert first_headline(article.text) == first_headline(BODY)
