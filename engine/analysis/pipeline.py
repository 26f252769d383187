"""spaCy's statistical steps, and nothing else of it: text in, one plain record a word out."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import islice
from threading import Lock
from typing import Any, NamedTuple

import resources

NAMED_WORDS = 160
"""The name recogniser costs as much as the parser, so it reads only this much of the opening."""

KEPT_WORDS = 20_000
"""spaCy splits a word that it has kept much faster, but never forgets one."""

BATCH = 48
INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBZ"})
SENTENCE_END = re.compile(r"""[.!?:;…]["')\]]*$""")

_busy = Lock()


class Word(NamedTuple):
    text: str
    offset: int
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int
    entity: str
    opens_entity: bool
    spaced: bool


@cache
def load() -> Any:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is the faster.
    folder = os.environ.get("HEDSMITH_SPACY") or resources.FOLDER / "pipeline"
    nlp = spacy.load(folder, exclude=["senter", "attribute_ruler"])
    known = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")
    for pos in ("noun", "verb"):
        known[pos] = frozenset(known[pos])  # Shipped as lists, and searched for every word.
    return nlp


def tag_and_parse(texts: Iterable[str]) -> Iterator[list[Word]]:
    """The words of each text. The batches and spaCy's vocabulary are both bounded."""
    remaining = iter(texts)
    words_to_name = NAMED_WORDS
    while batch := list(islice(remaining, BATCH)):
        with _turn() as nlp:
            docs = [_with_sentence_limits(nlp.make_doc(text)) for text in batch]
            for step in ("tok2vec", "tagger"):
                docs = list(nlp.get_pipe(step).pipe(docs))
            _decode(nlp.get_pipe("parser"), docs)
            opening = []
            for doc in docs:
                if words_to_name > 0:
                    opening.append(doc)
                    words_to_name -= len(doc)
            if opening:
                _decode(nlp.get_pipe("ner"), opening)
            for doc in opening:
                _retype_companies(doc)
            lemmatizer = nlp.get_pipe("lemmatizer")
            parsed = [[_word(token, lemmatizer) for token in doc] for doc in docs]
            lemmatizer.cache.clear()
        yield from parsed


@contextmanager
def _turn() -> Iterator[Any]:
    """The pipeline, for one thread at a time."""
    with _busy:
        nlp = load()
        with nlp.memory_zone() if len(nlp.vocab) > KEPT_WORDS else nullcontext():
            yield nlp


def _with_sentence_limits(doc: Any) -> Any:
    """The parser may end a sentence only at punctuation, and must at a plain full stop."""
    import numpy

    words = [token.text for token in doc]
    starts = [1]
    for index, word in enumerate(words[1:], 1):
        if words[index - 1] == "." and word.istitle() and doc[index - 1].whitespace_:
            starts.append(1)
        elif words[index - 1][-1] in ".!?:;…\"')]" and not word[0].islower():
            starts.append(
                0 if SENTENCE_END.search("".join(words[max(index - 3, 0) : index])) else -1
            )
        else:
            starts.append(-1)
    return doc.from_array(["SENT_START"], numpy.array(starts).astype("uint64"))


def _decode(step: Any, docs: list[Any]) -> None:
    """The parser or the recogniser. Their own loop takes the GIL for each move that it weighs."""
    scorer, states = step.model.predict(docs), step.moves.init_batch(docs)
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        unfinished = step.transition_states(unfinished, scorer.predict(unfinished))
    scorer.clear_memory()
    step.set_annotations(docs, states)


def _retype_companies(doc: Any) -> None:
    """The recogniser takes an unfamiliar "Brindle Foods" for a person."""
    for name in doc.ents:
        if len(name) > 1 and name[-1].lower_ in resources.words("parse", "company_endings"):
            for token in name:
                token.ent_type_ = "ORG"


def _word(token: Any, lemmatizer: Any) -> Word:
    tables = resources.table("parse")
    text, tag, dep = token.text, token.tag_, token.dep_
    pos = tables["pos"].get(tag, "PUNCT")
    if pos not in ("SYM", "PART", "CCONJ") and text != "%" and not any(map(str.isalnum, text)):
        pos = "PUNCT"  # The tagger now and then takes a stray mark for a noun.
    lemma = text.lower()
    if lemma in tables["lemmas"] and pos in ("VERB", "AUX", "ADV"):
        lemma = tables["lemmas"][lemma]
    elif pos == "VERB" and lemma == "'s":
        lemma = "be"
    elif pos == "AUX" and lemma == "ca":
        lemma = "can"
    elif tag in INFLECTED:
        token.pos_ = pos
        lemma = lemmatizer.rule_lemmatize(token)[0].lower()
    if pos == "VERB" and (lemma == "be" or dep in ("aux", "auxpass")):
        pos = "AUX"
    elif dep == "mark":
        pos = "SCONJ"
    return Word(
        text,
        token.idx,
        lemma,
        pos,
        tag,
        dep,
        token.head.i,
        token.ent_type_,
        token.ent_iob == 3,
        bool(token.whitespace_),
    )
