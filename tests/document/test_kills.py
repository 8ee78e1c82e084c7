from tests.support import kills


def test_a_few_kills_lose_no_applied_action(tmp_path):
    """`python -m tests.support.kills` makes 200."""
    tally = kills.run(3, tmp_path)
    assert sum(count for what, count in tally.items() if "kills" in what) == 3
    assert tally["actions"] > 3
