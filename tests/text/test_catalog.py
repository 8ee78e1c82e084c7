"""Russian is complete, and says what the English says."""

import ast
import json
import string
from collections import defaultdict

import pytest

from hexbattle.messages import Msg, Term, counted
from hexbattle.rules.arms import parse_damage
from hexbattle.rules.names import name_id
from hexbattle.text import notation, number, say, term
from hexbattle.text.catalog import system_language
from tests.support import catalog


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_every_string_has_its_russian():
    assert catalog.missing() == {}


def test_no_translation_is_left_over():
    used = catalog.used()
    assert [(file, message) for file, message, _ in catalog.translated() if message not in used] == []


def test_a_string_is_translated_once():
    files = defaultdict(list)
    for file, message, _ in catalog.translated():
        files[message].append(file)
    assert {message: names for message, names in files.items() if len(names) > 1} == {}


def test_translations_keep_their_fields_and_have_three_plurals():
    for _, message, russian in catalog.translated():
        if isinstance(message, str):
            assert fields(russian) == fields(message), message
        else:
            assert len(russian) == 3, message
            assert all(fields(form) | {"n"} == fields(message[1]) | {"n"} for form in russian), message


def test_no_template_is_built_where_the_catalog_cannot_see_it():
    for path in (catalog.ROOT / "hexbattle").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in catalog.KEYWORDS and node.args:
                assert not isinstance(node.args[0], ast.JoinedStr | ast.BinOp), f"{path}:{node.lineno}"


@pytest.mark.parametrize(
    ("n", "word"), [(1, "фигуру"), (3, "фигуры"), (5, "фигур"), (11, "фигур"), (21, "фигуру")]
)
def test_russian_plurals(russian, n, word):
    assert say(counted("Add {n} figure", "Add {n} figures", n)) == f"Добавить {n} {word}"


def test_the_games_words(russian):
    assert notation(parse_damage("sw+1d-1 cut")) == "амп+1к-1 реж"
    assert (number(5.5), term("Shield"), term("Мой {меч}")) == ("5,5", "Щит", "Мой {меч}")
    assert say(Msg("{weapon}: needs both hands", weapon=Term("Spear"))) == "Копьё: нужны обе руки"


@pytest.mark.parametrize(("setting", "code"), [("ru_RU.UTF-8", "ru"), ("de_DE", "en"), ("C", "en")])
def test_the_language_follows_the_system(monkeypatch, setting, code):
    for name in ("HEXBATTLE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", setting)
    assert system_language.__wrapped__() == code


def test_a_sheets_skill_is_named_part_by_part_and_found_again(russian):
    assert term("Fast-Draw (Sword)") == "Выхватывание (Меч)"
    assert term("Riding (Hadrosaur)") == "Верховая езда (Hadrosaur)"
    assert term("Mine (Sword)") == "Mine (Sword)"
    assert name_id("выхватывание (меч)") == name_id("Fast-Draw (Sword)") != name_id("Fast-Draw (Knife)")


def test_no_two_built_in_names_share_their_russian(russian):
    files = (catalog.ROOT / "assets" / "names").glob("*.json")
    names = [name for file in files for name in json.loads(file.read_text(encoding="utf-8"))]
    assert [name for name in names if name_id(term(name)) != name_id(name)] == []
