import textwrap
import unicodedata

import pytest

from engine.article import InputError, Ruling, Span
from engine.reading import from_text
from engine.reading.prose import find_prose

LEAD = "The Harlow council approved a new ferry terminal on Tuesday, ending a four-year dispute."
MORE = 'Mayor Ida Renn said the first boats would sail in June. "It is overdue," she said.'
STORY = f"{LEAD}\n\n{MORE}"


def story(text, rulings=()):
    return [paragraph.text for paragraph in find_prose(text, rulings).paragraphs]


def furniture(text, rulings=()):
    return [(kind, text[slice(*span)]) for span, kind in find_prose(text, rulings).furniture]


@pytest.mark.parametrize(
    "dateline",
    [
        "HARLOW (AP) _ ",
        "PORT-AU-LAC, Vt. (AP) -- ",
        "HARLOW, March 8 (Xinhua) -- ",
        "HARLOW (Essex), December 1 (Xinhua)-- ",
        "HARLOW, July 17 (Xinhua -- ",
        "ST. ANNE, N.Y., June 29 - ",
        "Harlow, Alberta, Oct 19 - ",
        "April 13 (Reuters) - ",
        "(Reuters) - ",
        "(Bloomberg) -- ",
        "(Bloomberg) --\n\n",
        "Harlow (CNN) ",
        "Harlow (CNN)",
        "(CNN) — ",
        "HARLOW—",
        "HARLOW – ",
        "RIO DE JANEIRO — ",
        "THE HAGUE, Netherlands — ",
        "SÃO PAULO (AFP) - ",
        "(HARLOW, Neb.) _ ",
        "Goose Creek — ",
        "BEIRUT: ",
        "HARLOW, Ky. (WHRL) -- ",
        "HARLOW, Mass., May 4, 2026 /PRNewswire/ -- ",
    ],
)
def test_a_dateline_is_furniture(dateline):
    assert story(dateline + STORY) == [LEAD, MORE]
    assert furniture(dateline + STORY) == [("dateline", dateline.strip())]


@pytest.mark.parametrize(
    "lead",
    [
        "NASA — America's space agency — delayed the launch on Monday.",
        "Ida Renn — Harlow's mayor — resigned on Monday.",
        "Generation X — that overlooked group, now in its fifties — is moving to Harlow.",
        "NASA: The rocket failed its test on Monday.",
        "By Tuesday, the flood had reached Harlow.",
        "By March the ferry will be gone.",
        "By Christmas, Harlow Ferries will have doubled its fares.",
        "Read more books, the mayor told pupils on Monday.",
        "Advertising revenue fell by a third at Harlow Media.",
        "Related lawsuits against Harlow Ferries were merged on Monday.",
        "Reporting by Harlow Radio showed that the mayor hid the loan.",
        "Photos by Ida Renn were stolen from the town hall.",
        "Copyright holders sued the Harlow library on Monday.",
        "The Associated Press (AP) Tuesday named a new editor.",
        "The World Health Organization (WHO) declared the outbreak over.",
        "The Harlow Ferry Co. (H.F.C.) raised fares in the U.S. (and Canada) on Monday.",
        '"We will not pay," the mayor of Harlow said on Monday.',
        "A quake off Harlow could send waves as high as 20 feet ashore.",
        "The Harlow council holds its budget vote on March 3, 2027.",
        "Prices rose in the U.S.",
        "The mayor resigned.",
        "Police said on Monday that the missing Harlow boy had been found safe",
        "Parties of the left, right, and centre backed the Harlow budget.",
    ],
)
def test_a_lead_is_never_furniture(lead):
    assert story(lead) == [lead]
    assert story(f"{lead}\n\n{MORE}") == [lead, MORE]
    assert from_text(f"{lead}\n\n{MORE}", "a").title == ""


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("title", "Harlow approves ferry terminal"),
        ("title", "Will Harlow Get Its Ferry?"),
        ("title", "Ferry fares rise in U.S."),
        ("title", "Council Approves New Ferry Terminal."),
        ("title", "Harlow Ferries to cut 200 jobs on Friday as losses mount"),
        ("byline", "Tom Neil, Staff Reporter"),
        ("caption", "A worker repairs the old pier on Monday. (Tom Neil for The Gazette)"),
        ("caption", "A worker repairs the old pier on Monday. Tom Neil/The Gazette"),
        ("title", "FERRY PLAN PASSES"),
        ("byline", "By Julie van Dam and Tom O'Neil"),
        ("byline", "By IDA RENN, Associated Press Writer"),
        ("byline", "By Ida Renn | March 3, 2026 4:15 p.m."),
        ("timestamp", "Updated at 1:45 p.m. ET"),
        ("timestamp", "Tuesday, 3 March 2026"),
        ("caption", "Boats wait in Harlow harbour. (AP Photo/Tom Neil)"),
        ("caption", "Boats wait in Harlow harbour. Photograph: Tom Neil/Gazette"),
        ("caption", "Boats wait in Harlow harbour. REUTERS/Tom Neil"),
        ("caption", "FILE - Boats wait in Harlow harbour."),
        ("caption", "Mayor Ida Renn, left, greets a ferry captain on Tuesday."),
        ("caption", "Mayor Ida Renn speaks during a council meeting in Harlow."),
        ("note", "Editor's note: This story was updated with the vote."),
        ("note", "(Adds mayor's comment, background)"),
        ("advertisement", "Advertisement"),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_furniture_above_the_lead(kind, line, gap):
    assert story(line + gap + STORY) == [LEAD, MORE]
    assert furniture(line + gap + STORY) == [(kind, line)]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("advertisement", "Story continues below advertisement"),
        ("link", "Read more: Harlow mayor survives a recall vote."),
        ("link", "Sign up for our morning newsletter."),
        ("embed", "[Chart: ferry passengers, 2019-2026]"),
        ("embed", "Year | Passengers | Fares | Boats"),
        ("embed", "What a day! pic.twitter.com/abc123"),
        ("heading", "A long wait"),
        ("divider", ". . . . ."),
        ("divider", "..."),
        ("credit", "(Reporting by Tom Neil; Editing by Ann Oake)"),
        ("credit", "Tom Neil in Harlow contributed to this report."),
        ("repeat", LEAD),
    ],
)
def test_furniture_in_mid_story(kind, line):
    text = f"{LEAD}\n\n{line}\n\n{MORE}"
    assert story(text) == [LEAD, MORE]
    assert furniture(text) == [(kind, line)]


def test_everything_above_a_byline_is_furniture():
    text = (
        f"Local\n\nFerry plan passes at last\n\nBoats could sail by June.\n\nBy Tom Neil\n\n{STORY}"
    )
    assert [kind for kind, _ in furniture(text)] == ["heading", "title", "standfirst", "byline"]
    assert from_text(text, "a").title == "Ferry plan passes at last"


@pytest.mark.parametrize("ticker", ["(NYSE: HRL)", "(HRL.N)", "<HRL.L>", "(HRLW)"])
def test_a_ticker_is_left_out(ticker):
    assert story(f"Harlow Inc {ticker}, a ferry line, cut fares.") == [
        "Harlow Inc, a ferry line, cut fares."
    ]


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
@pytest.mark.parametrize("second", ["HARLOW (AP) _", "OSLO --", "RYE —"])
def test_round_up_items_are_numbered(gap, second):
    text = gap.join([f"HARLOW (AP) _ {LEAD}", MORE, f"{second} A whale stranded on Monday."])
    *ferry, whale = find_prose(text).paragraphs
    assert {paragraph.item for paragraph in ferry} == {0}
    assert (whale.text, whale.item) == ("A whale stranded on Monday.", 1)


def test_a_sentence_above_a_dateline_is_a_lead_only_if_it_reports():
    item = f"OSLO (AP) _ {MORE} " + "The boats are being built in Norway. " * 4
    assert story(f"{LEAD}\n\n{item}")[0] == LEAD
    assert story(f"Workers repair the old pier on Monday.\n\n{item}")[0].startswith(MORE)


def test_a_sentence_above_a_credit_is_a_lead_only_if_it_reports():
    assert story(f"Workers repair the pier.\nCredit: Tom Neil\n\n{STORY}") == [LEAD, MORE]
    assert story(f"{LEAD}\nCredit: Tom Neil\n\n{MORE}") == [LEAD, MORE]


def test_a_title_that_fills_its_line_above_wrapped_text():
    title = "Harlow approves ferry terminal after long dispute with cafe owners"
    text = f"{title}\n" + wrapped(STORY.replace("The Harlow council", "Lawmakers"), 68)
    assert furniture(text) == [("title", title)]


def test_a_lead_that_wraps_before_a_capital_is_no_title():
    lead = "Harlow Ferries, the largest line in the region, has agreed to buy\nBroadband Boats."
    assert story(f"{lead}\n\n{MORE}") == [lead.replace("\n", " "), MORE]


def test_furniture_run_into_the_story_takes_only_itself():
    body = " ".join(f"Pier {number} will be rebuilt in stone." for number in range(30))
    assert story(f"Editor's note: This is the first of two parts. {body}") == [body]
    assert story(f"By Tom Neil Staff Writer HARLOW (AP) _ {body}") == [body]


def wrapped(text, width, gap="\n\n"):
    return gap.join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))


@pytest.mark.parametrize(
    "form",
    [
        *(wrapped(STORY, width) for width in range(24, 90, 5)),
        wrapped(STORY, 60, "\n"),
        wrapped(STORY, 60).replace("\n", "\r\n"),
        wrapped(STORY, 60).replace("\n", "\n\n"),
        STORY.replace("\n", "\r"),
        STORY.replace(" ", "\xa0"),
        STORY.replace(" ", "  "),
        STORY.replace("fi", "ﬁ").replace("terminal", "ter\xadmi\xadnal"),
        STORY.replace("terminal", "termi-\nnal"),
        STORY.replace("four-", "four\u2011").replace("Harlow ", "Harlow\u200b "),
        STORY.replace('"It', "“It").replace(',"', ",”"),
        STORY.replace('"It', "``It").replace(',"', ",''"),
        STORY.replace('"It', "‘It").replace(',"', ",’"),
    ],
)
def test_the_story_is_the_same_however_it_was_typed(form):
    assert " ".join(story(form)) == f"{LEAD} {MORE}"


@pytest.mark.parametrize("dash", ["—", " — ", " -- ", "--", " _ ", " - ", " – ", " --\n"])
def test_dashes_have_one_form(dash):
    assert story(f"The vote{dash}a close one{dash}was 5–4.") == [
        "The vote — a close one — was 5-4."
    ]


def test_accents_are_composed():
    assert story(unicodedata.normalize("NFD", "Zoë's café shut.")) == ["Zoë's café shut."]


def test_a_story_in_capitals_is_true_cased():
    lead = "The U.S. Senate asked NATO and the White House to send 21st-century aid to New York."
    more = "Mr. Tarrowick said on Monday that London's bill was paid. He gave no figure."
    text = f"Senate seeks aid\n\nWashington (AP) -- {lead}\n\n{more}".upper()
    assert story(text) == [lead, more]
    assert from_text(text, "a").title == "SENATE SEEKS AID"


def test_the_editor_overrules():
    text = f"HARLOW (AP) _ {STORY}"
    keep = Ruling(Span(0, 13), furniture=False)
    drop = Ruling(Span(text.index(", ending"), text.index("dispute.") + 7), furniture=True)
    assert story(text, [keep, drop])[0] == f"HARLOW (AP) — {LEAD.split(',')[0]}."
    assert furniture(text, [keep, drop]) == [("marked", ", ending a four-year dispute")]
    assert story(text, [drop, drop._replace(furniture=False)]) == [LEAD, MORE]
    with pytest.raises(InputError, match="only furniture"):
        find_prose(text, [Ruling(Span(0, len(text)), furniture=True)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("... 123 ...", "no words"),
        ("Advertisement", "only furniture"),
        ("word " * 40_001, "200,000 characters"),
        ("El consejo aprobó el martes una nueva terminal para los barcos.", "English"),
        ("Le conseil a voté mardi une question importante pour la nation.", "English"),
        ("Der Rat hat am Dienstag ein neues Terminal genehmigt.", "English"),
        ("De raad heeft dinsdag een nieuwe terminal in de haven goedgekeurd.", "English"),
        ("Il consiglio ha approvato un nuovo terminal per i traghetti.", "English"),
        ("Valtuusto hyväksyi tiistaina uuden lauttaterminaalin.", "English"),
        ("EL CONSEJO APROBÓ UNA NUEVA TERMINAL PARA LOS BARCOS.", "English"),
        ("Совет одобрил новый терминал.", "English"),
        ("市议会周二批准了新的渡轮码头。", "English"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_cannot_be_headlined(text, cause):
    with pytest.raises(InputError, match=cause):
        find_prose(text)


@pytest.mark.parametrize(
    "text",
    [
        "Fire!",
        "Ødegaard, Szczęsny, Müller join Beşiktaş.",
        "Juan de la Cruz beat Piet van der Berg 6-4, 6-2 in Rio de Janeiro.",
        "Biotech unveils monoclonal immunotherapy.",
        "OKONKWO, TARROWICK, SZABO WIN.",
    ],
)
def test_short_or_name_heavy_english_is_accepted(text):
    assert [paragraph.lower() for paragraph in story(text)] == [text.lower()]
