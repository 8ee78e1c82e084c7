"""Whether a trait that is not played bears on a fight, and how much. An unknown one does."""

import re
from collections.abc import Collection
from enum import IntEnum


class Bearing(IntEnum):
    """The card has room for only a few traits, and shows them in this order."""

    INJURY = 0
    UNCANNY = 1
    FIGHT = 2
    NONE = 3


def _starting(names: str) -> re.Pattern[str]:
    return re.compile("(" + "|".join(name.strip() for name in names.split(",")) + r")\b")


_INJURY = _starting(
    """injury tolerance, damage reduction, damage resistance, dr, vulnerab\\w+, supernatural durability,
    unkillable, fragile, brittle, combustible, flammable, explosive, insubstantial\\w*, regeneration,
    body of, weakness, machine, extra head, independent body parts, unbreakable, swarm, easy to kill"""
)
# Mental traits are left out, but for these.
_FIGHTING_MIND = _starting(
    """berserk, bloodlust, cowardice, combat paralysis, pacifism, on the edge, daredevil, danger sense,
    (extraordinary |ridiculous )?luck, unluckiness, fearlessness, fearfulness, unfazeable, indomitable,
    confused, indecisive, flashbacks, \\w*phobia, enhanced \\w+, gunslinger, weapon \\w+, heroic \\w+,
    higher purpose, slayer, mind shield, trained by, combat \\w+, \\w+ mastery?, rapier wit, serendipity,
    \\w+ (attack|strike|blow|fighting|fighter)"""
)
_PEACEFUL = _starting(
    """no blood, absent minded\\w*, absolute (direction|timing), acute \\w+, addiction, alcohol\\w*, ally,
    allies, animal (empathy|friend), appearance, attractive, beautiful, handsome, ugly, hideous, monstrous,
    automaton, bad smell, bad temper, bestial, broad minded, bully, callous, cannot (float|learn|speak),
    charisma, charitable, chummy, claim to hospitality, clerical investment, clueless, code of honor,
    cold blooded, colorblindness, common sense, compulsive \\w+, contacts?, cultural \\w+, curious,
    dead broke, debt, deep sleeper, delusions?, dependents?, digital mind, disciplines? of faith,
    discriminatory \\w+, disturbing voice, doesnt (eat|sleep), domestic animal, duty, eidetic memory,
    (low )?empathy, enem(y|ies), extended lifespan, extra sleep, fanaticism, fashion sense,
    frightens animals, fur, gluttony, greed, gregarious, gullibility, hidebound, (high|low) tl, honest face,
    honesty, impulsiveness, increased consumption, incurious, innumerate, insomniac, intolerance, jealousy,
    kleptomania, languages?, laziness, lecherousness, legal \\w+, less sleep, light sleeper,
    lightning calculator, loner, longevity, miserliness, motion sickness, mute, nightmares,
    no sense of \\w+, oblivious, obsession, odious \\w+, overconfidence, patrons?, payload,
    penetrating voice, photographic memory, post combat shakes, pressure support, quirks?, (\\w+ )?rank,
    (very )?rapid healing, recovery, reduced consumption, regrowth, reprogrammable, reputation,
    restricted diet, secret, self\\w+, sense of duty, short lifespan, shyness, signature gear, single minded,
    slave mentality, sleepy, slow (eater|healing), social \\w+, status, stubbornness, taboo traits?, talent,
    telecommunication, temperature tolerance, truthfulness, unaging, unhealing, unnatural features?,
    unusual background, voice, vow, wealth\\w*, wild animal,
    (immunity|immune|resistant|resistance|susceptible)( to)? (disease|sickness)$"""
)
_PEACEFUL_TAGS = re.compile("quirk|social|language|cultur|talent|wealth|причуд|социальн|язык|талант")
_UNCANNY_TAGS = re.compile("exotic|supernatural|экзотич|сверхъест")
_MENTAL_TAGS = re.compile("mental|ментальн")


def bearing(name: str, tags: Collection[str] = ()) -> Bearing:
    """`name` is in English, in lower case and without signs. `tags` are the sheet's kinds of trait."""
    kinds = " ".join(tags).casefold()
    if _PEACEFUL_TAGS.search(kinds):
        return Bearing.NONE
    if _INJURY.match(name):
        return Bearing.INJURY
    if _PEACEFUL.match(name):
        return Bearing.NONE
    if _UNCANNY_TAGS.search(kinds):
        return Bearing.UNCANNY
    # A name in another language cannot be judged, and neither can a perk, which may be a fighting style's.
    is_habit = _MENTAL_TAGS.search(kinds) and name.isascii() and not re.search("perk|physical", kinds)
    return Bearing.NONE if is_habit and not _FIGHTING_MIND.match(name) else Bearing.FIGHT
