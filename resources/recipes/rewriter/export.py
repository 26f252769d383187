"""Writing the tuned model out for CTranslate2."""

import copy
import json
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ctranslate2.converters import TransformersConverter
from lemminflect import getAllInflections, getAllLemmas
from sentencepiece import SentencePieceProcessor

from engine.drafting.rewriter import LENGTHS, length_piece
from resources.recipes.rewriter.tuning import Tuner

_COMMON_PIECES = 2500


def export(tuner: Tuner, headlines: Iterable[str], folder: Path) -> None:
    # With a vocabulary map, CTranslate2 takes the start's place in the map for its id. The two are
    # equal only at the front of the vocabulary, so the length pieces move there.
    front = [0, 1, 2, *map(tuner.length_id, LENGTHS)]
    order = front + [index for index in range(tuner.model.config.vocab_size) if index not in front]
    model = copy.deepcopy(tuner.model).cpu()
    for table in (model.shared.weight, model.lm_head.weight):
        table.data = table.data[order]
    with TemporaryDirectory() as temporary:
        tuned, converted = Path(temporary, "tuned"), Path(temporary, "converted")
        model.save_pretrained(tuned)
        tuner.tokenizer.save_pretrained(tuned)
        TransformersConverter(str(tuned)).convert(str(converted), quantization="int8")
        shutil.copytree(converted, folder, dirs_exist_ok=True)
    shutil.copyfile(tuner.spiece, folder / "spiece.model")
    config, vocabulary = folder / "config.json", folder / "shared_vocabulary.json"
    _write_json(config, json.loads(config.read_bytes()) | {"decoder_start_token": None})
    pieces = json.loads(vocabulary.read_bytes())
    _write_json(vocabulary, [pieces[index] for index in order])
    (folder / "vmap.txt").write_bytes("".join(_vocabulary_map(tuner.pieces, headlines)).encode())


def _write_json(path: Path, value: object) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def _vocabulary_map(tokenizer: SentencePieceProcessor, headlines: Iterable[str]) -> Iterator[str]:
    """What the search may write: headline pieces, and for each piece read, its other forms.

    Scoring a tenth of the vocabulary at each step makes the search much quicker.
    """
    vocabulary = [tokenizer.id_to_piece(index) for index in range(tokenizer.vocab_size())]
    counts = Counter(piece for text in headlines for piece in tokenizer.encode(text, out_type=str))
    common = {piece for piece, _ in counts.most_common(_COMMON_PIECES)}
    common |= {piece for piece in vocabulary if len(piece) <= 2 and piece.isascii()}
    common |= set(map(length_piece, LENGTHS))
    yield f"\t{' '.join(sorted(common))}\n"
    for piece in vocabulary:
        forms = _forms(piece.removeprefix("▁"))
        allowed = {piece}.union(*(tokenizer.encode(form, out_type=str) for form in forms))
        if allowed := allowed - common:
            yield f"{piece}\t{' '.join(sorted(allowed))}\n"


def _forms(word: str) -> set[str]:
    lemmas = {lemma for found in getAllLemmas(word.lower()).values() for lemma in found}
    inflected = (found for lemma in lemmas for found in getAllInflections(lemma).values())
    forms = {word.lower()}.union(*inflected)
    return {word} | forms | {form.capitalize() for form in forms}
