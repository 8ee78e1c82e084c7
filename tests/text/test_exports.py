import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hexbattle.battle.fight import roster
from hexbattle.battle.figure import Figure
from hexbattle.campaign import party, scoring
from hexbattle.campaign.scoring import Place
from hexbattle.document.document import Document
from hexbattle.text.awards import awards_markdown
from hexbattle.text.chronicle import log_markdown
from hexbattle.text.markdown import escaped
from tests.support.battles import duel, figure
from tests.support.campaigns import begun, rescued

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def texts(markdown):
    """Each run of text as a viewer shows it, with any markup as its kind in angle brackets."""
    runs = (token.children for token in READER.parse(markdown) if token.type == "inline")
    return [
        "".join(part.content if part.type == "text" else f"<{part.type}>" for part in run) for run in runs
    ]


@given(
    st.text(r"aя1 \`*_[]()<>|#~&;!-+=.:", min_size=1, max_size=12).map(str.split).map(" ".join).filter(bool)
)
@example("1. <b>A</b> | [x](y) &amp;")
def test_any_name_stays_text_in_a_heading_a_list_and_a_table(name):
    text = escaped(name)
    assert texts(f"# {text}\n\n- {text}\n\n| {text} | n |\n|--|--|") == [name, name, name, "n"]


def test_a_name_cannot_break_the_table_of_awards():
    campaign = party.rename(rescued(), "Fencer", "*Ёж* | <i>\n№2").campaign
    cells = texts(awards_markdown(campaign))
    start = cells.index("*Ёж* | <i> №2")
    assert cells[start + 1 : start + 4] == ["+5", "+2", "+7"]


@pytest.mark.parametrize("shown", [False, True])
def test_reasons_reach_the_players_only_when_the_gm_says_so(shown):
    campaign = scoring.explain_character(begun("Ann"), Place(0, 0), "Ann", "Sold the map").campaign
    assert ("Sold the map" in awards_markdown(campaign.but(export_reasons=shown))) == shown


def test_the_log_has_only_what_the_players_saw():
    document = Document(duel())
    for name, place, hidden in (("Guard_1_", [8, 6], False), ("Assassin", [9, 6], True)):
        newcomer = Figure.model_validate(figure(name, place, "foes", hidden=hidden, notes="Carries the key"))
        document.commit(roster.add(document.battle, [newcomer]))
    assert len(document.log) == 2
    assert texts(log_markdown("Ford", document.log)) == ["Ford", "Round 1", "Guard_1_: joins the fight"]
