"""The log's headlines for spells, and for the care that follows a fight."""

from typing import Literal

from hexbattle.rules.fact import OWN, PUBLIC, Headline, Own, Public, Secrecy, fact


@fact("cast", PUBLIC)
class SpellCast(Headline):
    """One turn of a casting. Of a foe's, the players see only that it concentrates."""

    spell: Own[str | None] = None
    result: Own[Literal["casting", "success", "failure"] | None] = None
    energy: Own[int | None] = None
    radius: Own[int | None] = None
    turn: Own[int | None] = None  # this and the next are for a casting of several
    turns: Own[int | None] = None
    subject: str | None = None  # its name; the players may not see it


@fact("spell_struck", PUBLIC)
class SpellStruck(Headline):
    """What a spell did to one figure. The event has no actor, since the caster may be unseen."""

    spell: str | None = None
    known_as: Public[str | None] = None  # the spell again, if the party cast it
    is_resisted: Public[bool] = False
    injury: Public[int | None] = None
    healed: Own[int | None] = None

    @property
    def secrecy(self) -> Secrecy:
        """What foes cast on each other is not seen unless it wounds."""
        return PUBLIC if self.known_as or self.injury is not None else OWN


@fact("spell_maintained", OWN)
class SpellMaintained(Headline):
    spell: Own[str]


@fact("spell_ended", OWN)
class SpellEnded(Headline):
    spell: Own[str]


@fact("first_aid", PUBLIC)
class FirstAidGiven(Headline):
    hp: Own[int | None] = None  # gained, or lost if it is negative


@fact("fight_fatigue", OWN)
class TiredByFight(Headline):
    pass


@fact("rested", OWN)
class Rested(Headline):
    minutes: Own[int]


MagicHeadline = SpellCast | SpellStruck | SpellMaintained | SpellEnded | FirstAidGiven | TiredByFight | Rested
