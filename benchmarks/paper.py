"""Time the paper's chain: python benchmarks/paper.py SCENES TOKENS

BLOOM-1b7 is built at its full shape with random weights, so its figures are an estimate. It writes TOKENS tokens.
"""

import resource
import subprocess
import sys
from pathlib import Path

import torch
from inputs import phone_photos, row, seconds
from transformers import AutoModelForCausalLM, AutoTokenizer, BloomConfig

from imagenews import Fact, Pipeline, Settings
from imagenews.runtimes import Decoding
from imagenews.runtimes.cache import model_folder
from imagenews.runtimes.torch_device import mixed_precision
from imagenews.runtimes.torch_qlora import answer_loss, qlora_model
from imagenews.runtimes.torch_text import TorchTextModel
from imagenews.settings import VISION_MODEL
from imagenews.training.writer import ARTICLES_IN_BATCH
from imagenews.writing.assignment import Assignment

WORK = Path("runs/benchmark")
BLOOM, PARAMETERS = WORK / "bloom-shape", 1_722_408_960
PROMPT, ANSWER = 100, 60  # tokens in a training example


def peak() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB"


def build() -> None:
    config = BloomConfig(vocab_size=250_880, hidden_size=2048, n_layer=24, n_head=16)
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    model.to_empty(device="cpu").tie_weights()
    noise = torch.randn(2048 * 8192).bfloat16() / 50  # Drawing every weight afresh would take a minute.
    for weight in model.parameters():
        for part in weight.data.view(-1).split(len(noise)):
            part.copy_(noise[: len(part)])
    assert model.num_parameters() == PARAMETERS
    model.save_pretrained(BLOOM)
    AutoTokenizer.from_pretrained(model_folder(VISION_MODEL)).save_pretrained(BLOOM)


def train() -> None:
    model, _ = qlora_model(str(BLOOM), rank=8)
    optimizer = torch.optim.AdamW(weight for weight in model.parameters() if weight.requires_grad)

    def step() -> None:
        with mixed_precision():
            loss = answer_loss(model.train(), [(list(range(PROMPT)), list(range(ANSWER)))] * ARTICLES_IN_BATCH)
        loss.backward()
        optimizer.step()

    row(f"BLOOM's shape: a QLoRA step on {ARTICLES_IN_BATCH * (PROMPT + ANSWER)} tokens", seconds(step, 2), peak())


def write(tokens: int) -> None:
    model, prompts = TorchTextModel(str(BLOOM), None), ["word " * PROMPT]
    model.generate(prompts, Decoding(2, stops=""))
    decoding = Decoding(tokens, stops="", temperature=0.1)
    row(f"BLOOM's shape: {tokens} tokens", seconds(lambda: model.generate(prompts, decoding)), peak())


def main(scenes: Path, tokens: int) -> None:
    pipeline = Pipeline(Settings(preset="paper"))
    pictures = [shot.picture for shot in pipeline.read(phone_photos(scenes, WORK / "photos", 16))[0]]
    captioner, headliner = pipeline.stages.captioner, pipeline.stages.headliner
    captions = captioner.describe(pictures, [])
    tasks = [Assignment("headline", Fact(id="", source="caption", text=text)) for text in captions]
    for count in (1, 16):
        row(
            f"VGG16 and LSTM, {count} at once, a photo",
            seconds(lambda n=count: captioner.describe(pictures[:n], []), 3) / count,
        )
        row(
            f"LSTM headline, {count} at once, a photo",
            seconds(lambda n=count: headliner.write(tasks[:n], 0), 3) / count,
        )
    for part in ["build()"] * (not BLOOM.exists()) + [
        f"write({tokens})",
        "train()",
    ]:  # Each has its own peak of memory.
        subprocess.run(
            [sys.executable, "-c", f"import sys; sys.path[0] = {sys.path[0]!r}; import paper; paper.{part}"], check=True
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
