"""Time candidate bases for the writer once converted to OpenVINO, at the size of one story's work.

It needs its own environment, since optimum-intel holds transformers back:

    pip install optimum-intel[openvino] openvino-genai
    python benchmarks/writer_bases.py HuggingFaceTB/SmolLM2-135M-Instruct HuggingFaceTB/SmolLM2-360M-Instruct

SmolLM2-360M has the layers and widths of SmolVLM-500M's text tower, and a merged adapter changes no shape.
"""

import os
import statistics
import sys
import time
from pathlib import Path

os.environ |= {"OPENVINO_TELEMETRY_OPTOUT": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}

PROMPTS = [
    f"Fact: {count} homes flooded, no injuries\nWhere: in Curepipe\nWhen: on Monday\nNews:" for count in range(6)
]
NEW_TOKENS = 25


def converted(name: str) -> Path:
    folder = Path("runs/openvino", name)
    if not folder.exists():
        from optimum.exporters.openvino.convert import export_tokenizer
        from optimum.intel import OVModelForCausalLM
        from transformers import AutoTokenizer

        OVModelForCausalLM.from_pretrained(name, export=True, load_in_8bit=True, compile=False).save_pretrained(folder)
        export_tokenizer(AutoTokenizer.from_pretrained(name), folder)
    return folder


def main() -> None:
    from openvino_genai import LLMPipeline

    for name in sys.argv[1:]:
        model, seconds = LLMPipeline(converted(name), "CPU"), []
        for run in range(6):
            prompts = [f"{run} {prompt}" for prompt in PROMPTS]  # No run reuses the cache of the one before.
            start = time.perf_counter()
            model.generate(
                prompts, max_new_tokens=NEW_TOKENS, ignore_eos=True, do_sample=False, apply_chat_template=False
            )
            seconds.append(time.perf_counter() - start)
        print(f"{name}: {statistics.median(seconds[1:]):.2f} s")


if __name__ == "__main__":
    main()
