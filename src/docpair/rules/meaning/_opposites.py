"""Facts made of terms that exclude each other, such as ascending and descending."""

from docpair.pairing.topics import OPPOSITES
from docpair.rules.meaning._facts import Fact, one_of
from docpair.text.messages import Msg
from docpair.text.patterns import lazy

_FACTS = {
    word: fact
    for terms in OPPOSITES
    for fact in [one_of(Msg("用词", "term"), "", terms)]
    for synonyms in terms
    for word in synonyms.split("|")
}
_TERM = lazy("|".join(_FACTS))


def opposites_in(chinese: str) -> list[Fact]:
    """Return the facts that a text states, so that the English is searched only for those."""
    return [_FACTS[word] for word in dict.fromkeys(_TERM.findall(chinese))]
