"""Writing the reviewer out for ONNX Runtime."""

import copy
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quant_pre_process, quantize_dynamic
from sentencepiece import SentencePieceProcessor

from engine.drafting.reviewer import Pack, pack
from resources.recipes.reviewer.network import Reviewer

_WEIGHTY = re.compile("_proj|dense|words")


def export(model: Reviewer, tokenizer: SentencePieceProcessor, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sample = pack(tokenizer, ["The council closed the bridge."], ["Bridge closed", "Bridge opens"])
    with TemporaryDirectory() as temporary:
        exact = Path(temporary, "exact.onnx")
        torch.onnx.export(
            copy.deepcopy(model).cpu().eval(),
            tuple(torch.tensor([ids]) for ids in sample),
            exact,
            input_names=list(Pack._fields),
            dynamic_axes={name: {1: "length"} for name in Pack._fields},
            opset_version=20,
            dynamo=False,
        )
        quant_pre_process(exact, exact)  # Known shapes let the runtime fuse more steps.
        nodes = onnx.load(exact).graph.node
        quantize_dynamic(
            exact,
            folder / "model.onnx",
            per_channel=True,
            reduce_range=True,  # Eight bits overflow on processors without VNNI.
            nodes_to_quantize=[node.name for node in nodes if _WEIGHTY.search(node.name)],
        )
    (folder / "pieces.model").write_bytes(tokenizer.serialized_model_proto())
