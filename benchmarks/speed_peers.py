"""The peers that the speed benchmark runs beside Hedsmith. Each uses one thread."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import resources

Writer = Callable[[Sequence[str]], list[str]]
"""A headline for each text."""

NEURAL = "google/flan-t5-base"
PROMPT, PROMPT_WORDS, BEAM, BATCH = "Write a title for this article:", 150, 4, 16


def flan_t5(cache: Path) -> Writer:
    """The first use downloads the model, and converts it to int8 in the cache folder."""
    import ctranslate2
    from sentencepiece import SentencePieceProcessor

    folder = cache / Path(NEURAL).name
    if not (folder / "spiece.model").exists():
        converter = ctranslate2.converters.TransformersConverter(
            NEURAL, copy_files=["spiece.model"]
        )
        converter.convert(str(folder), quantization="int8", force=True)
    model = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
    tokenizer = SentencePieceProcessor(model_file=str(folder / "spiece.model"))

    def write(texts: Sequence[str]) -> list[str]:
        prompts = (" ".join([PROMPT, *text.split()[:PROMPT_WORDS]]) for text in texts)
        sources = [[*tokenizer.encode(prompt, out_type=str), "</s>"] for prompt in prompts]
        results = model.translate_batch(
            sources, beam_size=BEAM, max_batch_size=BATCH, max_decoding_length=32
        )
        return [tokenizer.decode(result.hypotheses[0]) for result in results]

    return write


def lexrank() -> Writer:
    """sumy's top sentence. Punkt is untrained here, as its English data is a separate download."""
    from nltk.tokenize import PunktSentenceTokenizer
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Tokenizer:
        to_sentences = PunktSentenceTokenizer().tokenize
        to_words = re.compile(r"[^\W\d_]+").findall

    summarise = LexRankSummarizer(Stemmer("english"))
    summarise.stop_words = get_stop_words("english")
    return lambda texts: [
        str(summarise(PlaintextParser(text, Tokenizer()).document, 1)[0]) for text in texts
    ]


def stock_spacy(use_blis: bool = True) -> Callable[[Sequence[str]], object]:
    """All of en_core_web_sm, which is the pipeline that ships. BLIS is spaCy's default BLAS."""
    import spacy
    from thinc.api import use_ops

    with use_ops("numpy", use_blis=use_blis):
        nlp = spacy.load(resources.FOLDER / "pipeline")
    return lambda texts: sum(map(len, nlp.pipe(texts, batch_size=BATCH)))
