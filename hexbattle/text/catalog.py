"""The one gettext catalog that the window, the log and the commands share."""

import gettext
import io
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from zlib import crc32

from hexbattle.folders import ASSETS, data_folder
from hexbattle.text.isolation import isolated
from hexbattle.text.keyboards import respelled

LANGUAGES = {"en": "English", "ru": "Русский"}

_chosen: str | None = None


def language_variable() -> str | None:
    """What the environment says of the language, if anything."""
    names = ("HEXBATTLE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return next((os.environ[name] for name in names if os.environ.get(name)), None)


@cache
def system_language() -> str:
    setting = language_variable()
    if setting is None:
        with suppress(ValueError):
            setting = locale.getlocale()[0]  # Windows sets no variable
    return next((code for code in LANGUAGES if (setting or "").lower().startswith(code)), "en")


def language() -> str:
    return _chosen or system_language()


def set_language(code: str | None) -> None:
    """None follows the system."""
    global _chosen
    _chosen = code if code in LANGUAGES else None


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Words everything inside in that language."""
    before = _chosen
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def tr(template: str, /, **args: object) -> str:
    text = respelled(_translations(language()).gettext(template)) if template else ""
    return text.format(**_isolated(args)) if args else text


def trn(one: str, many: str, n: int, /, **args: object) -> str:
    """The plural form that suits `{n}`."""
    return respelled(_translations(language()).ngettext(one, many, abs(n))).format(n=n, **_isolated(args))


def _isolated(args: dict[str, object]) -> dict[str, object]:
    return {name: isolated(value) if isinstance(value, str) else value for name, value in args.items()}


def later(template: str) -> str:
    """Marks a string for the catalog, where `tr` will be called on it later."""
    return template


def sources(code: str) -> list[Path]:
    return sorted((ASSETS / "translations" / code).glob("*.po"))


@cache
def _translations(code: str) -> gettext.NullTranslations:
    texts = [path.read_bytes() for path in sources(code)]
    if not texts:
        return gettext.NullTranslations()
    # Compiling takes longer than the rest of the start, so the result is kept.
    compiled = data_folder() / "cache" / f"{code}-{crc32(b''.join(texts)):08x}.mo"
    try:
        return gettext.GNUTranslations(io.BytesIO(compiled.read_bytes()))
    except Exception:  # absent or damaged; gettext raises many kinds
        data = _compile(code, texts)
    with suppress(OSError):
        compiled.parent.mkdir(parents=True, exist_ok=True)
        for stale in compiled.parent.glob(f"{code}-*.mo"):
            stale.unlink()
        compiled.write_bytes(data)
    return gettext.GNUTranslations(io.BytesIO(data))


def _compile(code: str, texts: list[bytes]) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalog = read_po(io.BytesIO(b"\n\n".join(texts)), locale=code, charset="utf-8")
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    return compiled.getvalue()
