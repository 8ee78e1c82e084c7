"""The attack card's odds."""

from hexbattle.rules import odds


def rows(bench):
    # Rolled damage has the most branches.
    battle = bench.battle.but(rules=bench.battle.rules.but(damage="rolled", hit_locations=True))
    hero, foe = (next(f.id for f in battle.figures if f.name == name) for name in ("Hero", "Foe"))
    with bench.window(battle) as window:

        def close(_):
            window.session.aim_at(None)
            odds._all_hits.cache_clear()
            odds._injuries.cache_clear()
            odds._amounts.cache_clear()

        def fill(_):
            window.session.aim_at(foe, hero)

        row = bench.time("The card fills with the odds of all body parts", fill, 100, 30, prepare=close)
        yield row
        yield row.with_panels()
