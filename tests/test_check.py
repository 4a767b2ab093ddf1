import pytest
from hypothesis import given
from hypothesis import strategies as st

from imagenews.story import Fact
from imagenews.writing.assignment import Assignment
from imagenews.writing.notes import read_notes
from imagenews.writing.plain import plain_text

WHERE, WHEN = Fact(id="p", source="place", text="in Curepipe"), Fact(id="t", source="time", text="on Monday")
HOMES = "40 homes flooded, 2 shops destroyed, no injuries"
CLOSED = "road closed since 6 a.m. - police"
QUOTE = '"We lost everything" - anil ramdin, 54'


def verdict(note, text, task="paragraph"):
    return Assignment(task, Fact(id="n", source="notes", text=note), WHERE, WHEN).check(text)


@pytest.mark.parametrize(
    ("note", "text"),
    [
        (HOMES, "Forty homes were flooded and two shops were destroyed, and no one was injured."),
        (CLOSED, "The road has been closed since 6 a.m., police said."),
        (CLOSED, "According to police, the road has been closed since 6 a.m."),
        (QUOTE, '"We lost everything," Anil Ramdin, 54, said.'),
        ("council says about 1200 homes may lose power", "About 1,200 homes may lose power, the council said."),
        ("man, 26, didnt stop", "A 26-year-old man did not stop."),
        ("11 hurt per red cross, none dead", "Eleven were hurt, the Red Cross said, and none are dead."),
        ("two missing - rowing federation", "Two are missing, the rowing federation said."),
        ("union chmn quit", "The union chairman quit."),
        ('commuter Winnie Lam "fares are up"', '"Fares are up," commuter Winnie Lam said.'),
        ("1 driver to hospital, stable", "One driver was taken to hospital and is in stable condition."),
        ("Leeds 3, Hull 0", "The score was Leeds 3, Hull 0 in Curepipe on Monday."),
        ("200 sheep drowned in flood", "A total of 200 sheep drowned in a flood in Curepipe."),
        ("clinic closed till 4 p.m.", "The clinic will be closed until 4 p.m."),
        ("crowd nearer 60k", "The crowd was nearer 60,000."),
        ("brigde shut", "The bridge is shut."),
        ("74 tickets sold", "Seventy-four tickets were sold."),
    ],
)
def test_faithful_sentences_pass(note, text):
    assert verdict(note, text).problem is None


def test_a_verdict_names_its_facts():
    assert [fact.id for fact in verdict("bus stolen", "A bus was stolen in Curepipe on Monday.").facts] == [
        "n",
        "p",
        "t",
    ]
    assert [fact.id for fact in verdict("bus stolen", "A bus was stolen on Monday.").facts] == ["n", "t"]


@pytest.mark.parametrize(
    ("note", "text"),
    [
        (HOMES, "Fifty homes were flooded and two shops were destroyed, with no injuries."),
        (HOMES, "Two homes were flooded and 40 shops were destroyed, with no injuries."),
        (HOMES, "Forty homes were destroyed and two shops were flooded, with no injuries."),
        (HOMES, "Forty homes were flooded and two shops were destroyed, with injuries."),
        (HOMES, "Forty homes were not flooded and two shops were destroyed, with injuries."),
        (HOMES, "Forty homes were flooded and two shops were destroyed."),
        (HOMES, "Forty homes were flooded after rain and two shops were destroyed, with no injuries."),
        (CLOSED, "The road has been closed since 6 a.m."),
        (CLOSED, "The road has been closed since 6 p.m., police said."),
        (CLOSED, "The road has been closed until 6 a.m., police said."),
        (CLOSED, "The road has been closed since 6 a.m. by police."),
        (CLOSED, "The road in Moka has been closed since 6 a.m., police said."),
        (CLOSED, "The road has been closed since 6 a.m. on Tuesday, police said."),
        (CLOSED, "The road has been closed since 6 a.m., police said. Officials are investigating."),
        (CLOSED, '"The road has been closed since 6 a.m.," police said.'),
        (CLOSED, "The road has been closed since 6 a.m., police said"),
        (QUOTE, '"We lost it all," Anil Ramdin, 54, said.'),
        (QUOTE, '"We lost everything," Anil Ramdeen, 54, said.'),
        (QUOTE, "We lost everything, Anil Ramdin, 54, said."),
        ("about 200 marched", "A total of 200 people marched."),
        ("road cleared by 9", "The road was cleared by nine people."),
        ("water back by tonight", "Water was back by tonight."),
        ("only bridge is shut", "Only the bridge is shut."),
        ("att 2,300", "The attack was at 2,300."),
        ("Rs 300 million", "It cost Rs 300 million."),
        ("march, 200 people", "At a march, 200 people were held."),
        ("600 homes no power", "A total of 600 homes are no power."),
        ('card left, "get well"', 'A card was left, "get well," one person said.'),
        ("fund for lessons in camps", "There is a fund for lessons in camps in Curepipe."),
        ("bus hit car", "A car hit a bus."),
        ("dog bit man", "A dog was bitten by a man."),
        ("bridge will close", "The bridge has closed."),
        ("two taken to hospital on Friday", "Two will be taken to hospital on Friday."),
        ("repairs once rain stops", "Repairs will once rain stops."),
        ("fleets offered 5", "Fleets were offered five."),
        ("parade closes festival week", "A parade will close a festival week."),
        (
            "organisers say 900 came, police put it at 600",
            "A total of 900 came, and police put it at 600, organisers said.",
        ),
        (
            "leak fixed by Central Water Authority (CWA)",
            "A leak was fixed by the Central Water Authority, the CWA said.",
        ),
        ("fund launched for lessons in refugee camps", "A fund was launched for lessons in refugee camps in Curepipe."),
        ("bridge closed", "The bridge will close."),
        ("driver hurt hand", "The driver hurt her hand."),
        ("road closed - flooding", "The road was closed, flooding said."),
        ("ticket costs $5", "A ticket costs £5."),
        ("low of -5 overnight", "There was a low of 5 overnight."),
        ("police arrested man", "Police were arrested with a man."),
        ("man arrested", "A man arrested people."),
        ("2 cars damaged", "Two people and cars were damaged."),
    ],
)
def test_unfaithful_sentences_fail(note, text):
    assert verdict(note, text).problem


@pytest.mark.parametrize(
    ("note", "headline", "passes"),
    [
        (HOMES, "Forty homes flooded in Curepipe", True),
        (HOMES, "Two shops destroyed in Curepipe", True),
        (HOMES, "Forty homes destroyed", False),
        (HOMES, "Forty shops destroyed", False),
        (HOMES, "Injuries in Curepipe", False),
        (HOMES, "Three dead in Curepipe", False),
        (CLOSED, "Road closed in Curepipe", True),
        ("bus overturned, driver arrested", "Bus arrested", False),
        ("dam broke - not true", "Dam breaks in Curepipe", False),
        (HOMES, "Homes flooded in Curepipe", False),
        ("shops flooded, chamber reckons few insured", "Shops flooded, chamber reckons", False),
        ("school may close", "School closes in Curepipe", False),
        ("about 200 pupils sick", "200 pupils sick", False),
        ("suspected arson at school", "Arson at school", False),
        ("mayor denies taking bribes", "Mayor takes bribes", False),
        ("residents say mayor took bribes", "Mayor takes bribes", False),
        ("residents say mayor took bribes", "Mayor took bribes, residents say", True),
        ("man stole bus - police", "Man steals bus", False),
    ],
)
def test_headlines(note, headline, passes):
    assert (verdict(note, headline, "headline").problem is None) == passes


@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_a_number_passes_only_if_it_is_the_notes_own(noted, written):
    assert (verdict(f"{noted} homes flooded", f"A total of {written:,} homes were flooded.").problem is None) == (
        noted == written
    )


WORDS = ["40", "homes", "flooded", "no", "police", "says", "about", "Li", "6am", "-", ",", '"we ran"', "rd", "(mayor)"]


@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=9).map(" ".join))
def test_the_plain_wording_of_any_note_passes(typed):
    for note in read_notes(typed).public:
        assignment = Assignment("paragraph", Fact(id="n", source="notes", text=note))
        assert assignment.check(plain_text(assignment)).problem is None
