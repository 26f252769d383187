"""Writing the reviewer out for ONNX Runtime."""

import copy
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quant_pre_process, quantize_dynamic
from sentencepiece import SentencePieceProcessor

from engine.checking.reviewer import NO_MEMORY, pack
from resources.recipes.reviewer.network import Reviewer

_WEIGHTY = re.compile("_proj|dense|words")


def export(model: Reviewer, tokenizer: SentencePieceProcessor, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    model = copy.deepcopy(model).cpu().eval()
    row = pack(tokenizer, ["The council closed the bridge."], ["Bridge closed", "Bridge opens"])
    pieces, places, owners = (torch.tensor([ids]) for ids in row[:3])
    known = row.owners.count(0)
    memory = model(pieces, places, owners, torch.from_numpy(NO_MEMORY))[2][:, :, :known].detach()
    axes = {
        "pieces": {1: "new"},
        "places": {1: "all"},
        "owners": {1: "all"},
        "memory": {2: "known"},
    }
    with TemporaryDirectory() as temporary:
        exact = Path(temporary, "exact.onnx")
        torch.onnx.export(
            model,
            (pieces[:, known:], places, owners, memory),
            exact,
            input_names=list(axes),
            output_names=["states", "marks", "remembered"],
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
        quant_pre_process(exact, exact, auto_merge=True)  # Known shapes let more steps be fused.
        nodes = onnx.load(exact).graph.node
        quantize_dynamic(
            exact,
            folder / "model.onnx",
            per_channel=True,
            reduce_range=True,  # Eight bits overflow on processors without VNNI.
            nodes_to_quantize=[node.name for node in nodes if _WEIGHTY.search(node.name)],
        )
    (folder / "pieces.model").write_bytes(tokenizer.serialized_model_proto())
