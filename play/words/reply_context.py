"""Say whether the words before and after a command in a reply let it stand as the choice.

The texts come without their markup. A doubt costs the model one reply, and a command that it did
not mean may cost it the game, so these tests lean to doubt.
"""

import re

_BAD = (
    r"fatal|deadly|lethal|suicid\w+|dangerous|unsafe|risky|rash|reckless|foolish|unwise|stupid|"
    r"wrong|bad|worse|worst|mistakes?|blunders?|illegal|invalid|impossible|forbidden|los(?:es|ing)"
)
_SO = "so|therefore|thus|hence"
_I_WILL = (
    r"i'll|i will|i shall|i should|i must|let's|let me|it's time to|it is time to|"
    r"i(?: choose| decide| need| want|'m going| am going)(?: to)?"
)
_CHOICE = "command|action|answer|move|reply|response|choice|decision|conclusion|step|thing|play"
_THE_BEST = re.compile(rf"\b(?:best|safest|only safe) (?:{_CHOICE}|option|bet)(?: would be| is)?")

# No sentence ends in one of these, so it goes on in the next line.
_DANGLES = re.compile(
    r"(?:[,;(=\u2013\u2014…]|\.\.\.| -|'ll|'d|n't|\b(?:to|will|shall|should|must|can|do|did|i|we|"
    r"not|never|would|could|might|may|and|or|but|is|are|be|of|by|with|like|as|says?|said|just))$"
)
# All that may dangle before a command that is chosen.
_CHOOSES = re.compile(
    rf"\b(?:(?:{_I_WILL})(?: now| just)?|{_SO}|"
    rf"(?:the|my|best|safest|next|final) (?:{_CHOICE})(?: here| now| to do)?(?: is)?(?: to)?)\W*$"
)
# A colon may follow a whole clause, which must then hold one of these.
_PRESENTS = re.compile(
    rf"\b(?:{_I_WILL}|{_SO}|{_CHOICE})\b|^\W*(?:here|now|(?:mov|go|head|shoot|explor|turn)ing)\b"
)
# Words that deny a command, or only mention it.
_DISOWNS = re.compile(
    rf"n't\b|\b(?:{_BAD}|not|never|cannot|nor|avoid\w*|refuse|reject\w*|against|ruled? out|"
    r"than|instead of|without|would|could|might|may|tempt\w+|consider\w*|examples?|e\.g|such as|"
    r"format is|like this|options?|alternatives?|previous\w*|earlier|last|was|were)\b"
)
# Words that leave it to a condition, or to a later turn.
_PUTS_OFF = re.compile(
    r"\b(?:if|unless|suppose|in case|otherwise|when|once|then|later|afterwards?|next turn)\b"
)
_SECOND_THOUGHTS = re.compile(
    r"\b(?:wait|actually|instead|however|but|would|second thought|scratch that|never mind|kidding|"
    rf"(?:that|this|it|which)(?: is|'s) (?:a |too )?(?:{_BAD})|"
    r"(?:not|never) do (?:that|this))\b|\bno[,.!]"
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!\.\.)[.!?|][)'\s]*(?:\s|$)")
_CONCLUSION = re.compile(rf"\b(?:{_SO})\b|, (?={_I_WILL}|my |the )")


def is_disowned(lead: str) -> bool:
    """Say whether the sentence that runs into a command denies it, mentions it or puts it off."""
    sentence = _unfinished_sentence(lead)
    conclusion = _CONCLUSION.split(sentence)[-1]
    return bool(_PUTS_OFF.search(sentence) or _DISOWNS.search(conclusion))


def runs_on(lead: str) -> bool:
    """Say whether the last sentence is plainly unfinished, so that a command completes it."""
    sentence = _unfinished_sentence(lead)
    return sentence.endswith(":") or bool(_DANGLES.search(sentence))


def announces_a_choice(lead: str) -> bool:
    sentence = _unfinished_sentence(lead)
    if sentence.endswith(":") and not _DANGLES.search(sentence[:-1]):
        return bool(_PRESENTS.search(sentence))
    return bool(_CHOOSES.search(sentence))


def has_second_thoughts(after: str) -> bool:
    return bool(_SECOND_THOUGHTS.search(_plain(after)))


def _unfinished_sentence(text: str) -> str:
    """Return what follows the last full stop, with one wording for "the safest option would be"."""
    return _THE_BEST.sub("best move", _SENTENCE_END.split(_plain(text))[-1]).strip()


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("\u2019", "'").split())
