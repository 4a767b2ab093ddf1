"""The rules around the translator, and the real models."""

import json
from pathlib import Path

import pytest
import transformers
from conftest import EXAMPLES, kept, quiet, run, run_batch, scripted, taken, texts
from hypothesis import given
from hypothesis import strategies as st

from imagenews import Pipeline, Settings, UsageError
from imagenews.runtimes.cache import shipped_weights
from imagenews.stages import Stages
from imagenews.training import kreol_set, translator
from imagenews.training.fit import Schedule
from imagenews.training.rows import read_rows
from imagenews.training.translator_scores import score
from imagenews.training.writer_scores import CASES
from imagenews.translation.detect import language_of
from imagenews.translation.held import hold
from imagenews.translation.models import Candidates, translation_model
from imagenews.translation.spelling import known_words
from imagenews.translation.translator import Translator

PIECES = [
    "Gil Santangelo",
    "St. Mary's",
    "1,200",
    "Rs 25,000",
    "6:30 p.m.",
    "2-1",
    "<3>",
    "বন্যা",
    "M1",
    "said",
    "the",
    ",",
    "İzmir",
]


@pytest.fixture(scope="module")
def ours():
    return Translator(translation_model(None))


class Scripted:
    name, own = "scripted", shipped_weights("translator")

    def __init__(self, answers):
        self.answers = answers

    def require(self, to):
        pass

    def candidates(self, texts, to, source):
        return [Candidates(self.answers.get(text, self.answers.get(None))) for text in texts]


@pytest.mark.parametrize(
    ("sentence", "seen"),
    [
        ("Farmer Raj Gopal lost Rs 25,000 at 6 a.m.", "Farmer <0> lost <5> at <9>."),
        ("Rose Hill won 2-1 on Monday, Mayor Li said.", "<0> won <5> on Monday, Mayor <1> said."),
        ("Syringes lay in it at 36 C.", "Syringes lay in it at <5> C."),
        ("It was the 50,000th meal.", "It was the <5>th meal."),
        ("The Red Cross left on Jan. 15, 2024.", "The <0> left on Jan. <5>, <6>."),
    ],
)
def test_names_figures_and_times_are_held(sentence, seen):
    assert hold(sentence, {}, known_words("en")).text == seen


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map(" ".join))
def test_what_is_held_comes_back_exact(sentence):
    held = hold(sentence, {}, known_words("en"))
    assert held.restored(held.text) == sentence


@pytest.mark.parametrize(
    ("english", "kreol", "flag"),
    [
        ("The road is not open.", "Larout ouver.", "negation was lost"),
        ("The road is open.", "Larout pa ouver.", "negation was added"),
        ("Police found 12 cars.", "Lapolis finn trouv bann loto.", "12 was lost"),
        ("Police found two cars.", "Lapolis finn trouv trwa loto.", "two was lost"),
        ("It closed on Monday.", "Li finn ferme Mardi.", "Monday was lost"),
        ("12 dead and 40 hurt", "<6> mor ek <5> blese", "changed places"),
        ("Water is in the big house.", "Dilo dan lakaz dan lakaz dan lakaz.", "repeats itself"),
        ("They reported cases.", "Zot finn raport ka ka ka.", "repeats itself"),
        ("The river flooded the village and carried away the old bridge.", "Larivier.", "missing"),
    ],
)
def test_a_fault_is_flagged(english, kreol, flag):
    (done,) = Translator(Scripted({None: [kreol]})).texts([english], "mfe")
    assert flag in " ".join(done.flags)


def test_it_tries_the_next_candidate_and_then_a_clause_at_a_time():
    answers = {"It is not open.": ["Li ouver.", "Li pa ouver."], "It is open, <0> said.": ["Li ouver."]}
    answers |= {"It is open": ["Li ouver."], "<0> said": ["<0> finn dir"]}
    done = Translator(Scripted(answers)).texts(["It is not open.", "It is open, Anya said."], "mfe")
    assert [(one.text, one.flags) for one in done] == [("Li pa ouver.", []), ("Li ouver, Anya finn dir.", [])]


def test_a_story_in_kreol(pipeline):
    own = Pipeline(Settings(lang="Kreol"), pipeline.stages)
    story = own.write([EXAMPLES / "cat.jpg"], "40 homes flooded, no injuries. rd closed since 6am - police")
    kreol = story.translations["mfe"]
    assert kreol.headline.startswith("40 lakaz") and "Kirpip" in kreol.headline and not kreol.stale
    assert kreol.body[1].text.endswith("ferme depi 6 a.m., lapolis finn dir.") and not kreol.body[1].flags
    assert "dan Kirpip, Moris, Samdi 9 Mars 2024. (" in kreol.captions[0] and len(kreol.body) == len(story.body)
    assert "17 km dan sid lakapital, Porlwi" in kreol.body[-1].text


def test_the_command_goes_both_ways_line_for_line_and_obeys_the_glossary():
    Path("terms.csv").write_text("English;Kreol\r\nCurepipe;Curepipe\r\nbus stop;bistop\r\n", encoding="utf-8-sig")
    typed = "\ufeffThe bus stop in Curepipe is closed.\r\n\r\n42\r\nThe zymurgist quaffed.\r\n"
    done = run("translate", "--to", "mfe", "--glossary", "terms.csv", typed=typed)
    first, *rest = done.stdout.split("\n")
    assert "bistop" in first.lower() and "Curepipe" in first and rest[:2] == ["", "42"] and len(rest) == 4
    assert done.returncode == 0 and "imagenews: line 4: " in done.stderr
    assert run("translate", "--to", "en", "Lapolis finn ferm larout dan Porlwi.").stdout.endswith(
        "road in Port Louis.\n"
    )
    assert "--translator" in run("translate", "--to", "fr", "Hello").stderr


def test_a_rerun_with_a_language_translates_the_earlier_drafts(make_photo):
    make_photo("in/a.jpg", **taken())
    run_batch("in", "out")
    assert run_batch("in", "out", settings=Settings(lang="mfe"))[0].drafted == 0
    assert "Kirpip" in kept("out")[0].translations["mfe"].headline


@pytest.mark.parametrize(
    ("note", "language"),
    [
        ("larout ferme depi gramatin - lapolis", "mfe"),
        ("2 dimoun inn blese", "mfe"),
        ('"nou finn perdi tou" - a shopkeeper', "mfe"),
        ("la route est fermée depuis 6h selon la police", "French"),
        ("dos heridos en el accidente", "Spanish"),
        ("রাস্তা বন্ধ", "another language"),
        ("jalan ditutup sejak pagi karena banjir", "another language"),
        ('"on a tout perdu" - a shopkeeper', "en"),
        ("rd clsd nr Pont de la Rivière du Poste", "en"),
        ("dholl puri, gato pima sold out", "en"),
    ],
)
def test_a_notes_language(note, language):
    assert language_of(note) == language


def test_no_english_note_is_taken_for_another_language():
    notes = [
        line
        for case in map(json.loads, (CASES / "writer-dev.jsonl").open(encoding="utf-8"))
        for line in case["notes"].split(". ")
    ]
    assert [note for note in notes if language_of(note) != "en"] == []


def test_kreol_notes_become_facts_to_confirm_and_french_ones_do_not():
    notes = "lapolis finn ferm larout\nle pont est détruit depuis hier\nRaj finn dir sa, pa met so nom\n2 hurt"
    story = scripted().write([EXAMPLES / "cat.jpg"], notes)
    facts, asked = [fact.text.lower() for fact in story.facts if fact.source == "notes"], " ".join(story.to_confirm)
    assert len(facts) == 2 and "police" in facts[0] and "road" in facts[0] and "pont" not in str(texts(story))
    assert "rightly translated? lapolis finn ferm larout" in asked and "in French" in asked and "Raj" not in asked
    assert story.models["notes"] == "imagenews translator"


def test_t5_gives_french():
    french = Stages(Settings(translator="google-t5/t5-small")).translator
    story = scripted().write([EXAMPLES / "cat.jpg"], "the road is not closed. 140 houses are flooded")
    done = french.story(story, "fr")
    assert done.model == "google-t5/t5-small" and "140 maisons" in " ".join(one.text for one in done.body)
    assert not french.texts(["The road in Pune is not closed."], "fr")[0].flags
    with pytest.raises(UsageError, match="does not translate English into Bengali"):
        french.require("bn")


@pytest.mark.parametrize("family", ["Marian", "M2M100"])
def test_other_families_are_told_the_language_and_their_nonsense_is_flagged(family, tmp_path):
    pieces = shipped_weights("translator") / "spiece.model"
    words = ["<s>", "<pad>", "</s>", "<unk>", ">>fra<<", ">>ben<<", "▁the", "▁a", "s", "."]
    (tmp_path / "words").write_text(json.dumps({word: at for at, word in enumerate(words)}))
    if family == "Marian":
        tokenizer = transformers.MarianTokenizer(str(pieces), str(pieces), str(tmp_path / "words"))
    else:
        tokenizer = transformers.M2M100Tokenizer(str(tmp_path / "words"), str(pieces))
    shape = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "pad_token_id": 1, "decoder_start_token_id": 2}
    config = getattr(transformers, f"{family}Config")(vocab_size=200, eos_token_id=2, **shape)
    for part in (tokenizer, transformers.AutoModelForSeq2SeqLM.from_config(config)):
        part.save_pretrained(tmp_path / "model")
    model = translation_model(str(tmp_path / "model"))
    prefix, options = model._steering("bn", "en")
    assert (
        prefix == ">>ben<< " if family == "Marian" else options == {"forced_bos_token_id": tokenizer.get_lang_id("bn")}
    )
    assert Translator(model).texts(["Police found 1234 cars."], "fr")[0].flags
    with pytest.raises(UsageError, match="does not translate"):
        model.require("mfe")


def test_the_shipped_translator_on_the_dev_cases(ours):
    header, into_kreol, _ = score(ours, "dev", None, [])
    assert float(into_kreol[header.index("chrF")]) > 60
    assert into_kreol[header.index("Names and figures kept")].startswith("100.0%")


def test_there_are_enough_news_pairs_and_few_cases_among_them():
    pairs, cases = kreol_set.news_pairs(), read_rows(CASES / "translator-test.jsonl", kreol_set.Pair)
    assert len(pairs) >= 4000 and len({pair.en for pair in pairs} & {case.en for case in cases}) <= 5


def test_a_translator_is_trained_from_scratch(tmp_path, monkeypatch, own_cache):
    pairs = kreol_set.news_pairs()[::200]
    monkeypatch.setattr(kreol_set, "news_pairs", lambda: pairs)
    monkeypatch.setattr(translator, "VOCABULARY", 200)
    monkeypatch.setattr(
        translator, "SHAPE", translator.SHAPE | {"d_model": 32, "encoder_layers": 1, "decoder_layers": 1}
    )
    losses = translator.train_translator([], None, Schedule(8, 1e-2), tmp_path / "own", quiet)
    assert losses[-1]["train"] < losses[0]["train"] - 0.5
    (done,) = Translator(translation_model(str(tmp_path / "own"))).texts(["It left Pune."], "mfe")
    assert "Pune" in done.text and done.flags
