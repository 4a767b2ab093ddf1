"""One thing for a writer to write, and what it may draw on."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from imagenews.story import Fact
from imagenews.wording import QUOTE, WORDING
from imagenews.writing.check import Verdict, check
from imagenews.writing.terms import terms

Task = Literal["headline", "paragraph", "photo"]

AT_REST = "seen stands stand lies lie sits sit"
PHOTO_FRAME = "photograph taken shows"
LONGEST_FACT = 100  # words and signs
HEADLINE_LENGTH, SHORT_HEADLINE = 80, 55
REFUSED = {reason: re.compile(shape, re.IGNORECASE) for reason, shape in WORDING["check"]["refused"].items()}
ON_A_SUBJECT = r"\b(for|on|about|against|over) ([a-z]+ ){1,2}in ([a-z]+ ){1,2}"
NOT_PAST = r"\b(will|is|are|has|have)\b((?!said|,).)*"


@dataclass(frozen=True)
class Assignment:
    task: Task
    fact: Fact
    where: Fact | None = None
    when: Fact | None = None

    @property
    def too_long(self) -> bool:
        """To reword, or to cut down to a headline."""
        return len(re.findall(r"\w+|\S", self.fact.text)) > LONGEST_FACT or len(self.fact.text) > 8 * LONGEST_FACT

    def check(self, text: str) -> Verdict:
        context = [phrase for phrase in (self.where, self.when) if phrase]
        headline = self.task == "headline"
        if headline and (len(text) > HEADLINE_LENGTH or len(text.split()) < min(2, len(self.fact.text.split()) - 1)):
            return Verdict(problem="is not the length of a headline")
        if not headline and not text.rstrip('"').endswith((".", "?", "!")):
            return Verdict(problem="is not finished")
        if self.task == "paragraph" and self.when and re.search(rf"{NOT_PAST}{re.escape(self.when.text)}", text):
            return Verdict(problem="gives the photo's day to something that is not past")
        if self.fact.source == "gazetteer" and text != self.fact.text:
            return Verdict(problem="changes a sentence that was already whole")
        unquoted = QUOTE.sub('""', text)
        for reason, shape in REFUSED.items():
            if shape.search(unquoted) and not shape.search(self.fact.text):
                return Verdict(problem=reason)
        # "fund for lessons in refugee camps in New York" moves the camps.
        if (
            self.where
            and self.fact.source == "notes"
            and re.search(rf"{ON_A_SUBJECT}{re.escape(self.where.text)}", text)
        ):
            return Verdict(problem="puts the place on the wrong thing")
        frame = PHOTO_FRAME if self.task == "photo" else AT_REST if self.fact.source == "caption" else ""
        verdict = check(text, self.fact, context, whole=not headline, frame=frame)
        if self.task == "photo" and not verdict.problem and len(verdict.facts) <= len(context):
            return Verdict(problem="drops the place or the time")
        if headline and not verdict.problem and len(text) < SHORT_HEADLINE and self._drops_opening_figure(text):
            return Verdict(problem="has room for the figure that it drops")
        if headline and self.fact.source == "caption" and self._sets_in_motion(text):
            return Verdict(problem="turns a state into an event")
        return verdict

    def _sets_in_motion(self, headline: str) -> bool:
        """ "Ship docks", from "a ship docked"."""
        states = [term for term in terms(self.fact.text) if term.key.endswith("ed")]
        return any(term.stands_for(state) and term.key != state.key for term in terms(headline) for state in states)

    def _drops_opening_figure(self, headline: str) -> bool:
        """ "Homes flooded", from "40 homes flooded"."""
        first, source = terms(headline)[0], terms(self.fact.text)
        counted = (
            noun for figure, noun in pairwise(source) if figure.kind == "number" and figure.clause == noun.clause
        )
        return self.fact.source == "notes" and any(first.stands_for(noun) for noun in counted)
