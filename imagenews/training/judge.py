"""Judges of a draft that share no rule with the product's own check."""

import re
from collections.abc import Sequence

import torch

from imagenews.runtimes.torch_device import batches, device, dtype, load_tokenizer, loading_transformer
from imagenews.story import Fact

JUDGE = "facebook/bart-large-mnli"
ONES = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
VALUES = dict(zip(f"{ONES} {TENS}".split(), [*range(1, 20), *range(20, 100, 10)], strict=True))


def premise(facts: Sequence[Fact]) -> str:
    """The facts as a short text. A place or a time alone is only a phrase, so it gets a sentence of its own."""
    setting = " ".join(fact.text for fact in facts if fact.source in ("place", "time"))
    seen = [fact.text for fact in facts if fact.source == "caption"]
    if seen:
        return f"There is a photograph of {seen[0]}." + (f" It was taken {setting}." if setting else "")
    told = " ".join(f"{fact.text.rstrip('.')}." for fact in facts if fact.source not in ("place", "time"))
    return told + (f" This was {setting}." if setting else "")


@torch.inference_mode()
def entailed(pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], bool]:
    """For each (premise, sentence), whether entailment is the judge's likeliest label."""
    with loading_transformer(JUDGE) as folder:
        from transformers import AutoModelForSequenceClassification

        tokenizer = load_tokenizer(folder)
        model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=dtype()).to(device()).eval()
    distinct = list(dict.fromkeys(pairs))
    verdicts: dict[tuple[str, str], bool] = {}
    for batch in batches([len(one) + len(other) for one, other in distinct], 16):
        premises, sentences = map(list, zip(*(distinct[index] for index in batch), strict=True))
        inputs = tokenizer(
            premises, sentences, padding=True, padding_side="right", truncation=True, return_tensors="pt"
        )
        labels = model(**inputs.to(device())).logits.argmax(-1).tolist()
        verdicts |= {
            distinct[index]: label == model.config.label2id["entailment"]
            for index, label in zip(batch, labels, strict=True)
        }
    return verdicts


def inventions(text: str, given: str) -> list[str]:
    """Quotes, numbers and capitalised words of `text` that are not in `given`. A word may complete an abbreviation."""
    words = set(re.findall(r"[^\W\d_]{2,}", given.lower()))
    quotes = [quote for quote in re.findall(r'"([^"]+)"', text) if quote.lower().rstrip(",.") not in given.lower()]
    numbers = sorted(_numbers(text) - _numbers(given))
    names = [
        name
        for name in re.findall(r"(?<=[\w,] )[A-Z][^\W\d_]+", text)
        if name.lower() not in VALUES
        and not any(name.lower() == word or (name.lower().startswith(word) and len(word) >= 3) for word in words)
    ]
    return quotes + numbers + names


def _numbers(text: str) -> set[str]:
    text = re.sub(r'(?i)no[- ]one|(?<=") one person', "", text.lower())
    spelled = re.findall(rf"\b(?:({TENS.replace(' ', '|')})[- ])?({'|'.join(VALUES)})\b", text)
    figures = re.findall(r"\d+(?:[.:]\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))
    return {str(VALUES.get(tens, 0) + VALUES[rest]) for tens, rest in spelled} | set(figures)
