"""A German-English corpus from a small grammar, for the demo.

German marks case, writes compounds as one word, may put the object first, and ends subordinate
clauses with the verb. English chooses freely among synonyms and word orders, so a sentence has
several right translations and no student can match every reference.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from oraclemt.corpus.layout import SPLITS
from oraclemt.files import write_lines


def _entries(text: str) -> list[list[str]]:
    """Entries end at `;`, their fields at spaces. `/` parts synonyms, and `_` is a space."""
    return [entry.split() for entry in text.split(";")]


# Gender, German, English
_PEOPLE = _entries(
    "m Mann man; m Lehrer teacher; m Arzt doctor/physician; m Koch cook/chef; m Vater father;"
    "m Freund friend; m Gast guest/visitor; m Fischer fisherman; f Frau woman/lady;"
    "f Mutter mother; f Schwester sister; f Malerin painter; f Richterin judge; f Tante aunt;"
    "n Kind child/kid; n Mädchen girl"
)
_THINGS = _entries(
    "m Tisch table; m Stuhl chair; m Schlüssel key; m Korb basket; m Teller plate/dish;"
    "m Wagen cart/wagon; f Lampe lamp; f Tasche bag; f Flasche bottle; f Kiste box/crate;"
    "f Uhr clock; f Tasse cup/mug; n Buch book; n Messer knife; n Bild picture/painting;"
    "n Boot boat; n Fenster window; n Regal shelf"
)
_PLACES = _entries(
    "m Garten garden; m Keller cellar/basement; m Laden shop/store; f Küche kitchen;"
    "f Stadt city/town; f Schule school; n Dorf village; n Haus house"
)
_COMPOUND_STARTS = _entries(
    "Holz wooden; Glas glass; Stein stone; Silber silver; Küchen kitchen; Garten garden;"
    "Reise travel; Lieblings favourite; Spielzeug toy; Winter winter"
)
_ADJECTIVES = _entries(
    "groß big/large; klein small/little; alt old; neu new; schön beautiful/pretty;"
    "seltsam strange/odd; berühmt famous; still quiet/silent; grau grey"
)
# German present and participle; English present and past
_VERBS = _entries(
    "sieht gesehen sees saw; findet gefunden finds found; sucht gesucht looks_for looked_for;"
    "ruft gerufen calls called; malt gemalt paints painted; braucht gebraucht needs needed;"
    "trägt getragen carries carried; liebt geliebt loves/adores loved/adored;"
    "versteckt versteckt hides hid; vergisst vergessen forgets forgot"
)
_VERBS_OF_GIVING = _entries(
    "gibt gegeben gives/hands gave/handed; zeigt gezeigt shows showed;"
    "bringt gebracht brings brought; verkauft verkauft sells sold; schickt geschickt sends sent"
)
_ADVERBS = _entries("oft often/frequently; selten rarely/seldom; heimlich secretly; nie never")
_CONJUNCTIONS = _entries("weil because/since; obwohl although/though; wenn when/if; bevor before")

_NOMINATIVE, _ACCUSATIVE, _DATIVE = range(3)
# By gender, in those cases: definite articles, endings of `ein` words, and the adjective endings
# that follow each.
_DEFINITE = {"m": ("der", "den", "dem"), "f": ("die", "die", "der"), "n": ("das", "das", "dem")}
_EIN_ENDINGS = {"m": ("", "en", "em"), "f": ("e", "e", "er"), "n": ("", "", "em")}
_WEAK = {"m": ("e", "en", "en"), "f": ("e", "e", "en"), "n": ("e", "e", "en")}
_MIXED = {"m": ("er", "en", "en"), "f": ("e", "e", "en"), "n": ("es", "es", "en")}
_EIN_WORDS = _entries("ein a; mein my; sein his; unser our")


class _Phrase(NamedTuple):
    german: str = ""
    english: str = ""


class _Grammar:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def sentence(self) -> _Phrase:
        german, english = self._clause(subordinate=False)
        if self._chance(0.5):
            conjunction, clause = self._word(_CONJUNCTIONS), self._clause(subordinate=True)
            german += f", {conjunction.german} {clause.german}"
            english += f" {conjunction.english} {clause.english}"
        return _Phrase(*(f"{text[0].upper()}{text[1:]}." for text in (german, english)))

    def _clause(self, subordinate: bool) -> _Phrase:
        giving, past = self._chance(0.3), self._chance(0.4)
        present, participle, *english_tenses = self._random.choice(
            _VERBS_OF_GIVING if giving else _VERBS
        )
        subject = self._noun_phrase(_PEOPLE, _NOMINATIVE)
        thing = self._noun_phrase(_THINGS if giving or self._chance(0.7) else _PEOPLE, _ACCUSATIVE)
        receiver = self._noun_phrase(_PEOPLE, _DATIVE) if giving else _Phrase()
        adverb = self._word(_ADVERBS) if self._chance(0.3) else _Phrase()
        place = _Phrase()
        if self._chance(0.3):
            noun = self._noun_phrase(_PLACES, _DATIVE)
            place = _Phrase(f"in {noun.german}".replace("in dem ", "im "), f"in {noun.english}")

        finite, last = ("hat", participle) if past else (present, "")
        middle = [receiver.german, adverb.german, place.german]
        if subordinate:
            german = [subject.german, *middle, thing.german, last, finite]
        elif self._chance(0.25):  # the object first, with only case to tell
            german = [thing.german, finite, subject.german, *middle, last]
        else:
            german = [subject.german, finite, *middle, thing.german, last]

        objects = [receiver.english, thing.english]
        if giving and self._chance(0.5):
            objects = [thing.english, "to", receiver.english]
        verb = self._synonym(english_tenses[past])
        english = [subject.english, adverb.english, verb, *objects, place.english]
        return _Phrase(*(" ".join(filter(None, words)) for words in (german, english)))

    def _noun_phrase(self, nouns: list[list[str]], case: int) -> _Phrase:
        gender, german, synonyms = self._random.choice(nouns)
        english = self._synonym(synonyms)
        if nouns is _THINGS and self._chance(0.35):
            start = self._word(_COMPOUND_STARTS)
            german, english = start.german + german.lower(), f"{start.english} {english}"

        article, endings = _Phrase(_DEFINITE[gender][case], "the"), _WEAK
        if self._chance(0.45):
            stem = self._word(_EIN_WORDS)
            article, endings = (
                _Phrase(stem.german + _EIN_ENDINGS[gender][case], stem.english),
                _MIXED,
            )
        if self._chance(0.3):
            adjective = self._word(_ADJECTIVES)
            german = f"{adjective.german}{endings[gender][case]} {german}"
            english = f"{adjective.english} {english}"
        determiner = "an" if article.english == "a" and english[0] in "aeiou" else article.english
        return _Phrase(f"{article.german} {german}", f"{determiner} {english}")

    def _word(self, entries: list[list[str]]) -> _Phrase:
        german, synonyms = self._random.choice(entries)
        return _Phrase(german, self._synonym(synonyms))

    def _synonym(self, synonyms: str) -> str:
        words = synonyms.replace("_", " ").split("/")
        return words[0] if self._chance(0.4) else self._random.choice(words)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability


def write_corpus(sizes: Sequence[int], folder: Path) -> None:
    """One tab-separated file for each split. No German sentence occurs twice."""
    grammar = _Grammar(seed=0)
    translations: dict[str, str] = {}
    while len(translations) < sum(sizes):
        translations.setdefault(*grammar.sentence())
    lines = ["\t".join(pair) for pair in translations.items()]
    for split, size in zip(SPLITS, sizes, strict=True):
        write_lines(folder / f"{split}.tsv", lines[:size])
        del lines[:size]
