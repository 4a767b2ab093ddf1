import pytest
from hypothesis import given
from hypothesis import strategies as st

from imagenews.errors import UsageError
from imagenews.writing.attribution import attribution
from imagenews.writing.notes import read_notes

CLEAN = ["road closed since 6 a.m. - police", "40 homes flooded, no injuries", '"We lost everything" - a shopkeeper']


@pytest.mark.parametrize(
    "typed",
    [
        'rd closed since 6am - police. 40 homes flooded, no injuries. "We lost everything" - a shopkeeper',
        "\ufeff• rd closed since 6 AM – police\r\n\r\n• 40\u00a0homes flooded,  no injuries.\r\n"
        "• “We lost everything” — a shopkeeper\r\n",
        "Notes:\n1. road closed since 6 a.m. - police\n2) 40 HOMES FLOODED, NO INJURIES\n"
        "3. 'We lost everything' - a shopkeeper",
        '- rd closed since 6am - police; 40 homes flooded, no injuries\n- "We lost\neverything" - a shopkeeper',
        "[10:42, 15/01/2024] Raj: *rd closed* since 6am - police\n[15/01/24, 10:43:07 AM] +230 5712 3456: omg 40 homes "
        'flooded, _no injuries_\n15/01/2024, 10:44 - Raj: "We lost everything" - a shopkeeper\n--------------',
    ],
)
def test_notes_as_people_type_them(typed):
    assert read_notes(typed).public == CLEAN


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            '"It came fast. We ran." said Dr. A. Li, 54. bridge shut',
            ['"It came fast. We ran." said Dr. A. Li, 54', "bridge shut"],
        ),
        ('Li: "We ran." Bridge shut', ['Li: "We ran."', "Bridge shut"]),
        ('Li said:\n"no govt help"', ['"no govt help" - Li']),
        ("Closed:\n- Royal Rd\n- the bridge", ["Closed: Royal Road, the bridge"]),
        ('"We ran"\n- Li', ['"We ran" - Li']),
        ("Police said:\n- 2 hurt\n- rd shut\n\nbus late", ["2 hurt - Police", "road shut - Police", "bus late"]),
        (
            "approx. 200 ppl at St. Mary's. cost rs2.5m, $40k paid",
            ["about 200 people at St. Mary's", "cost Rs 2.5 million, $40,000 paid"],
        ),
        ("fire on main st. 3 hurt", ["fire on main st", "3 hurt"]),
        ("20 march to town hall. vote on 3 march", ["20 march to town hall", "vote on March 3"]),
        ('hole 12" deep. pipe 3" wide 😱', ["hole 12″ deep", "pipe 3″ wide"]),
        ("repairs cost Rs 12000000", ["repairs cost Rs 12,000,000"]),
        (
            "The council met in the town hall and heard that the river had not\nflooded any homes. It rose.",
            ["The council met in the town hall and heard that the river had not flooded any homes", "It rose"],
        ),
        (
            "The council met today. It heard that work starts in May next year\ncall the mayor.",
            ["The council met today", "It heard that work starts in May next year"],
        ),
        ("council mtg. budget approved", ["council meeting, budget approved"]),
        ("council mtg. budget too high - mayor", ["council meeting", "budget too high - mayor"]),
        ("Sir, drain blocked, kindly look into this", ["drain blocked"]),
        ("Sir Anand Hospital flooded. no water atm", ["Sir Anand Hospital flooded", "no water at the moment"]),
        ("FT Rovers 0-2 Hull City. att 900", ["Hull City beat Rovers 2-0", "attendance 900"]),
        ("full time: Leeds 1 Hull 1", ["Leeds drew 1-1 with Hull"]),
        ("Leeds 3 Hull 0. goal Roy 23' (pen)", ["Leeds 3, Hull 0", "goal Roy in the 23rd minute (penalty)"]),
        ("Leeds won 2-1 against Hull in the cup", ["Leeds won 2-1 against Hull in the cup"]),
        ("water 4' deep on football pitch", ["water 4' deep on football pitch"]),
        ("fence 6' and falling", ["fence 6' and falling"]),
        ('"We miss it." Queue out the door, cake brought', ['"We miss it."', "Queue out the door, cake brought"]),
        ('"We miss it." Sal Rowe, owner', ['"We miss it." Sal Rowe, owner']),
        ("[07:42] Nisha: crash at Kiln Rd / A418 (pic)", ["crash at Kiln Road / A418"]),
        ("drain blocked. Anita Li saw a lorry. She doesnt want her name out", ["drain blocked"]),
        ("drain blocked\nanita li saw a lorry\nshe asked not to be named", ["drain blocked"]),
        ("A resident saw a lorry. She doesnt want her name out", ["A resident saw a lorry"]),
        ("crane stopped. NB blur faces. im at work til 6. (send me the form)", ["crane stopped"]),
        ("[10:42] police: rd shut\n[10:50] off the record: Li did it", ["police: road shut"]),
        ("[10:42] # tip: Li did it\n[10:43] todo: see Li\n[10:44] Raj: bus late", ["bus late"]),
        ("-5C overnight", ["-5C overnight"]),
        ("12\n", ["12"]),
    ],
)
def test_splitting(typed, expected):
    assert read_notes(typed).public == expected


@pytest.mark.parametrize(
    "private",
    [
        "# Zorro tipped us off",
        "- #tip from Zorro",
        "off the record: Zorro knew. Zorro was warned",
        "Zorro knew (OTR)",
        "Zorro knew. He was warned. (off the record)",
        "Zorro knew\n(off the record)\nZorro lied",
        "OFF THE RECORD\n\nZorro knew",
        "Off the record:\n- Zorro knew\n- Zorro lied",
        'off-record, "Zorro knew. He lied" - clerk',
        "Zorro knew - not for publication",
        "Zorro knew, don't print this",
        "Zorro knew - do not use",
        "background only: Zorro knew",
        "private: Zorro is my cousin",
        "Zorro asked not to be named",
        "Zorro 5712 3456",
        "Zorro +230 5712 3456",
        "Zorro (555) 123-4567",
        "Zorro 07700900123",
        "zorro@example.com has photos",
        "Contacts:\nZorro at the depot",
        "call Zorro tomorrow",
        "TODO ask Zorro",
        "remember to thank Zorro",
        "note to self: Zorro is unreliable",
        "need to check w/ Zorro",
        "will call Zorro later",
        "memo to myself - Zorro has the keys",
        "NB for desk: Zorro is unreliable",
        "Zorro told me privately he will resign",
        "Zorro the grocer at the corner, 5712 3456",
    ],
)
def test_private_lines(private):
    notes = read_notes(f"40 homes flooded\n\n{private}\n\nroad closed")
    assert notes.public == ["40 homes flooded", "road closed"]
    assert notes.private and not notes.questions


@pytest.mark.parametrize(
    ("typed", "public"),
    [
        ("40 homes flooded, contact Zorro on 5712 3456", "40 homes flooded"),
        ("tree fell on car - check w/ Zorro", "tree fell on car"),
        ("40 homes flooded # tip from Zorro", "40 homes flooded"),
        ("40 homes flooded. off the record: Zorro knew", "40 homes flooded"),
        ("40 homes flooded in town (check w/ Zorro)", "40 homes flooded in town"),
        ('"We ran" - Raj, 5712 3456', '"We ran" - Raj'),
    ],
)
def test_news_beside_something_private_is_kept(typed, public):
    notes = read_notes(typed)
    assert (notes.public, notes.private) == ([public], 1)


@pytest.mark.parametrize(
    "news",
    [
        "ring road closed",
        "won final 21-19 18-21 22-20",
        "call for calm from mayor",
        "private school closed",
        "do not use tap water - council",
        "1,200,000 litres lost in 2023-2024",
        "house #12 destroyed",
        '"Call the mayor" - a resident',
    ],
)
def test_news_that_only_looks_private(news):
    assert read_notes(news).public == [news]


def test_a_question_is_no_fact():
    notes = read_notes("shop burned. arson??")
    assert (notes.public, notes.questions) == (["shop burned"], ["arson??"])


def test_the_limit():
    assert len(read_notes("\n".join(f"- bus {n} late today again" for n in range(100))).public) == 100
    with pytest.raises(UsageError, match="500 words"):
        read_notes("word " * 501)


@pytest.mark.parametrize(
    "note",
    [
        "two hurt - police",
        "police: two hurt",
        "two hurt (police)",
        "police say two hurt",
        "two hurt says police",
        "two hurt, according to police",
    ],
)
def test_a_source_in_any_shape(note):
    assert attribution(note) == ("two hurt", "police")


@pytest.mark.parametrize(
    "note",
    [
        "road closed - flooding",
        "bus crashed - driver arrested",
        "score: 2-1",
        "2 boxes per customer",
        "record time (old one 56.40 from 2015)",
        "crash - police on scene",
    ],
)
def test_what_is_no_source(note):
    assert attribution(note) is None


@given(st.lists(st.sampled_from([*'ab1 .,;:-"()?\n$k#“', " said ", "6am"]), max_size=50).map("".join))
def test_a_comment_stays_private_after_any_text(text):
    notes = read_notes(f"{text}\n# Zorro")
    assert "Zorro" not in " ".join(notes.public + notes.questions)
