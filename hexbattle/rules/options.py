"""The table of options of attack and defense. Each is a chip on the card and an `--option` of a command."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Term
from hexbattle.rules import derived, hands
from hexbattle.rules.fighter import DefenseKind, Fighter
from hexbattle.rules.locations import POINTED, Aim, has_locations, to_hit
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Situation, Strike

LEAST_DECEPTIVE_SKILL = 10
DEEPEST_DECEPTION = 20
ACROBATIC_BONUS = 2


class Occasion(NamedTuple):
    """One blow of an attack, before it is judged."""

    attacker: Fighter
    target: Fighter
    situation: Situation
    orders: Orders
    strike: Strike
    rules: RuleSet
    place: int = 0  # among the attack's blows

    @property
    def at(self) -> Aim:
        """The strike's part, or the torso of a target that has no hit locations."""
        return self.strike.at if has_locations(self.target, self.rules) else "torso"


Check = Callable[[Occasion], Msg | None]


@frozen
class AttackOption:
    title: Msg
    chip: Msg  # its title in a word
    meaning: Msg
    why_not: Check
    skill: Callable[[Occasion], int] = lambda _: 0  # for each level, as is the next
    defense: Callable[[Occasion, DefenseKind], int] = lambda _, kind: 0
    most: int = 1  # levels
    excludes: str = ""  # another option
    doubles_the_blow: bool = False  # it makes two blows of the first, and counts for those two alone
    is_defenders: bool = False
    needs_dodge: bool = False  # so the defender dodges unless told otherwise
    in_any_edition: bool = False


def _melee_only(occasion: Occasion) -> Msg | None:
    return None if occasion.strike.mode.is_melee else Msg("it is for melee attacks only")


def _why_not_rapid(occasion: Occasion) -> Msg | None:
    weapon, mode = occasion.strike.weapon, occasion.strike.mode
    if mode.is_melee and not hands.can_strike_twice(occasion.attacker, weapon, mode, occasion.rules):
        return Msg(
            "{weapon}: must be readied after each attack, so it cannot strike twice", weapon=Term(weapon.name)
        )
    return _melee_only(occasion)


def _why_not_dual(occasion: Occasion) -> Msg | None:
    attacker, weapon = occasion.attacker, occasion.strike.weapon
    has_two_fists = hands.is_fists(weapon) and not attacker.held
    if has_two_fists or (weapon in attacker.held and hands.other_ready_weapons(attacker, weapon)):
        return None
    return Msg("it takes a ready weapon in each hand")


def _why_not_mighty(occasion: Occasion) -> Msg | None:
    if occasion.orders.all_out or occasion.situation.has_run:
        return Msg("it goes with an ordinary Attack only")
    return _melee_only(occasion) or _why_not_spend_fp(occasion.attacker, occasion.rules)


def _why_not_spend_fp(fighter: Fighter, rules: RuleSet) -> Msg | None:
    return (
        None
        if derived.full_fp(fighter.character, rules)
        else Msg("{name} has no FP to spend", name=fighter.name)
    )


def _why_not_chinks(occasion: Occasion) -> Msg | None:
    damage = occasion.strike.mode.damage
    return (
        None if damage and damage.type in POINTED else Msg("only impaling and piercing attacks can find one")
    )


def _why_not_acrobatic(occasion: Occasion) -> Msg | None:
    target = occasion.target
    if not target.character.learned("Acrobatics"):
        return Msg("{name} has not learned Acrobatics", name=target.name)
    return Msg("{name} has already tried it this turn", name=target.name) if target.has_tumbled else None


def _why_not_drop(occasion: Occasion) -> Msg | None:
    if occasion.strike.mode.is_melee:
        return Msg("it helps against ranged attacks only")
    return (
        Msg("{name} is already lying", name=occasion.target.name)
        if occasion.target.posture == "lying"
        else None
    )


def _why_no_extra_attack(occasion: Occasion) -> Msg | None:
    attacker = occasion.attacker
    if not attacker.character.has("extra_attack"):
        return Msg("{name} does not have that trait", name=attacker.name)
    return None


def _chink_penalty(occasion: Occasion) -> int:
    """It takes the place of the location's penalty."""
    return (-8 if occasion.at == "torso" else -10) - to_hit(occasion.target, occasion.at, occasion.rules)


def _dual_defense(occasion: Occasion, _kind: DefenseKind) -> int:
    second = occasion.orders.later.get(1)
    return 0 if second and second.target else -1


OPTIONS: dict[str, AttackOption] = {
    "extra_attack": AttackOption(
        Msg("Extra Attack"),
        Msg("Extra blows"),
        Msg("More blows in one turn, each with its own weapon, part and target."),
        _why_no_extra_attack,
        in_any_edition=True,
    ),
    "deceptive": AttackOption(
        Msg("Deceptive Attack"),
        Msg("Deceptive"),
        Msg("Each −2 to skill is −1 to the defense. Skill must stay at 10 or more."),
        _melee_only,
        skill=lambda _: -2,
        defense=lambda _, kind: -1,
        most=DEEPEST_DECEPTION,
        excludes="telegraphic",
    ),
    "telegraphic": AttackOption(
        Msg("Telegraphic Attack"),
        Msg("Telegraphic"),
        Msg("+4 to skill and +2 to the defense. Critical hits are no likelier."),
        _melee_only,
        skill=lambda _: 4,
        defense=lambda _, kind: 2,
        excludes="deceptive",
    ),
    "rapid_strike": AttackOption(
        Msg("Rapid Strike"),
        Msg("Rapid"),
        Msg("Two blows, each at −6, or at −3 for a Weapon Master."),
        _why_not_rapid,
        skill=lambda occasion: -3 if occasion.attacker.character.has("weapon_master") else -6,
        excludes="dual_weapon",
        doubles_the_blow=True,
    ),
    "dual_weapon": AttackOption(
        Msg("Dual-Weapon Attack"),
        Msg("Both hands"),
        Msg("A blow with each hand, both at −4. One target of both defends at −1."),
        _why_not_dual,
        skill=lambda _: -4,
        defense=_dual_defense,
        excludes="rapid_strike",
        doubles_the_blow=True,
    ),
    "mighty_blow": AttackOption(
        Msg("Mighty Blow"),
        Msg("Mighty"),
        Msg("1 FP for +2 damage, or +1 a die if that is more."),
        _why_not_mighty,
    ),
    "chinks": AttackOption(
        Msg("Chink in the armor"),
        Msg("Chink"),
        Msg("−8 at the torso and −10 elsewhere, and DR is halved."),
        _why_not_chinks,
        skill=_chink_penalty,
    ),
    "feverish": AttackOption(
        Msg("Feverish Defense"),
        Msg("Feverish"),
        Msg("The defender pays 1 FP for +2, if it has to roll."),
        lambda occasion: _why_not_spend_fp(occasion.target, occasion.rules),
        defense=lambda _, kind: 2,
        is_defenders=True,
    ),
    "acrobatic": AttackOption(
        Msg("Acrobatic Dodge"),
        Msg("Acrobatic"),
        Msg("The defender first rolls Acrobatics: +2 to the dodge, or −2 on a failure."),
        _why_not_acrobatic,
        is_defenders=True,
        needs_dodge=True,
    ),
    "drop": AttackOption(
        Msg("Dodge and Drop"),
        Msg("And drop"),
        Msg("+3 to the dodge, and the defender ends lying."),
        _why_not_drop,
        defense=lambda _, kind: 3 if kind == "dodge" else 0,
        is_defenders=True,
        needs_dodge=True,
    ),
}


def offered(occasion: Occasion) -> Iterator[str]:
    """The options that could be taken for this blow."""
    return (name for name in OPTIONS if _why_not(name, occasion) is None)


def why_not_options(occasion: Occasion) -> Msg | None:
    """The reason against the first of the chosen options that has one."""
    for name in occasion.orders.options:
        option, reason = OPTIONS[name], _why_not(name, occasion)
        if option.excludes in occasion.orders.options:
            reason = Msg("it cannot go with {other}", other=OPTIONS[option.excludes].title)
        if reason:
            return _against(name, reason)
    return None


def why_not_follow(occasion: Occasion) -> Msg | None:
    """Why this later blow does not suit the option or the All-Out Attack that gives it."""
    strike, first = occasion.strike, occasion.orders.first
    match blow_sources(occasion.attacker, occasion.orders)[occasion.place - 1 : occasion.place]:
        case ["rapid_strike"] if reason := _melee_only(occasion):
            return _against("rapid_strike", reason)
        case ["dual_weapon"] if strike.weapon.id == first.weapon.id and not hands.is_fists(first.weapon):
            return _against("dual_weapon", Msg("it takes a ready weapon in each hand"))
        case ["double"] if not strike.mode.is_melee and occasion.rules.book.all_out_ranged_skill_only:
            return Msg("a ranged All-Out Attack can only add to skill")
    return None


def _against(name: str, reason: Msg) -> Msg:
    return Msg("{option}: {reason}", option=OPTIONS[name].title, reason=reason)


def in_force(occasion: Occasion) -> dict[str, int]:
    """The chosen options that count for this blow, with their levels. A later one takes those that it can."""
    chosen = occasion.orders.options
    if occasion.place == 0:
        return dict(chosen)
    return {
        name: level
        for name, level in chosen.items()
        if (occasion.place == 1 if OPTIONS[name].doubles_the_blow else _why_not(name, occasion) is None)
    }


def blow_sources(attacker: Fighter, orders: Orders) -> list[str]:
    """What gives each blow after the first: an option's name, or `double` for an All-Out Attack."""
    sources = [name for name in orders.options if OPTIONS[name].doubles_the_blow][:1]
    if orders.all_out == "double":
        sources.append("double")
    if "extra_attack" in orders.options:
        sources += ["extra_attack"] * max(1, attacker.character.trait_level("extra_attack"))
    return sources


def _why_not(name: str, occasion: Occasion) -> Msg | None:
    option = OPTIONS[name]
    if not (option.in_any_edition or occasion.rules.book.attack_options):
        return Msg("it is an option of fourth edition")
    return option.why_not(occasion)
