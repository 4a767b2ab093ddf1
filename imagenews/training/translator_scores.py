"""Measure the translator, with its rules, as `imagenews translate` runs it."""

import re
from collections.abc import Sequence
from pathlib import Path

from sacrebleu import corpus_bleu, corpus_chrf

from imagenews.languages import ENGLISH, KREOL
from imagenews.training.kreol_set import Pair, respelled
from imagenews.training.rows import read_rows, text_lines
from imagenews.training.writer_scores import CASES, share
from imagenews.translation.table import TABLE
from imagenews.translation.translator import Translator
from imagenews.wording import words_in

FIGURE = re.compile(r"\d+(?:[.,:-]\d+)*")


def score(translator: Translator, split: str, pairs: Path | None, word_lists: Sequence[Path]) -> list[list[str]]:
    news = read_rows(CASES / f"translator-{split}.jsonl", Pair)
    sets = {f"{len(news)} news sentences": news} | ({pairs.name: read_rows(pairs, Pair)} if pairs else {})
    rows = [["Set", "Into", "BLEU", "chrF", "Flagged", "Names and figures kept", "Listed words"]]
    listed = {word for path in word_lists for word in _listed(path)}
    for name, cases in sets.items():
        for to, source in ((KREOL, ENGLISH), (ENGLISH, KREOL)):
            given, references = ([getattr(case, language) for case in cases] for language in (source, to))
            done = translator.texts(given, to)
            texts = [one.text for one in done]
            scores = [f"{measure(texts, [references]).score:.1f}" for measure in (corpus_bleu, corpus_chrf)]
            kept = [hit for case in zip(given, references, texts, strict=True) for hit in _kept(*case)]
            words = [word.lower() for old, new in zip(given, texts, strict=True) for word in _ordinary(new, old)]
            spelled = share([word in listed for word in words]) if listed and to == KREOL else ""
            rows.append([name, to, *scores, share([bool(one.flags) for one in done]), share(kept), spelled])
    return rows


def _kept(source: str, reference: str, text: str) -> list[bool]:
    """A name is a capitalised word that the reference copies. One that is only added in brackets is not kept."""
    text = re.sub(r" \[[^]]*\]", "", text)
    for ours, theirs in TABLE["places"].items():
        if ours in source or theirs in source:
            text += f" {ours} {theirs}" * (ours in text or theirs in text)
    copied = set(words_in(reference))
    names = [word for word in words_in(source)[1:] if word[0].isupper() and len(word) > 1 and word in copied]
    return [name in text for name in names] + [figure in FIGURE.findall(text) for figure in FIGURE.findall(source)]


def _ordinary(text: str, source: str) -> list[str]:
    """Names aside: those that are copied, and those of our table."""
    names = {word for word in words_in(f"{source} {' '.join(TABLE['places'].values())}") if word[0].isupper()}
    return [word for word in words_in(re.sub(r"[ap]\.m\.", "", text)) if word not in names]


def _listed(path: Path) -> set[str]:
    """A lexicon of pairs, or a list with a word at the start of each line. Old spellings count in their new form."""
    if ".jsonl" in path.suffixes or ".csv" in path.suffixes:
        entries = [pair.mfe for pair in read_rows(path, Pair)]
    else:
        entries = [line.split("\t")[0] for _, line in text_lines(path)]
    return {word for entry in entries for word in words_in(respelled(entry.lower()))}
