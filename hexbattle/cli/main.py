"""The entry point. Each command is a module here with `configure(parser)` and `run(args)`."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from hexbattle import __version__
from hexbattle.files import readable
from hexbattle.messages import Msg, Problem
from hexbattle.text import later, say, tr

INTERRUPTED = 130  # by Ctrl+C
READER_LEFT = 141  # the exit code that a shell gives any program whose pipe is closed
COMMANDS = {
    "attack": later("resolve one attack"),
    "act": later("perform any action that a figure has in the window"),
    "play": later("let every figure play by its tactic"),
    "simulate": later("play the battle many times, and tell how it is likely to go"),
    "odds": later("print the exact odds of an attack"),
    "moves": later("list the hexes that a figure can move to"),
    "show": later("describe a battle, a map, a sheet, a campaign, a library or a rule file"),
    "render": later("draw a battle as a PNG picture"),
    "awards": later("print the points gained in a campaign"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # Names must print under any locale.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _run(words)
    except Problem as problem:
        print(f"hexbattle: {say(problem.message)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # As in `hexbattle show … | head`. Python flushes once more at exit, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_LEFT


def _is_closed_pipe(error: OSError) -> bool:
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_pipe


def _run(words: list[str]) -> int:
    try:
        return _run_command(words[0], words[1:]) if words and words[0] in COMMANDS else _open_window(words)
    finally:
        if sys.stdout:  # a bundle on Windows has none
            sys.stdout.flush()


def _run_command(name: str, words: list[str]) -> int:
    command = import_module(f"hexbattle.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"hexbattle {name}", description=tr(COMMANDS[name]))
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=tr("print JSON, for programs"))
    if name != "awards":  # It alone reads no battle.
        _add_rules(parser)
    command.configure(parser)
    args = parser.parse_args(_with_hex_joined(words))
    # Under a locale that is not UTF-8, names arrive as undecoded bytes.
    vars(args).update({name: readable(value) for name, value in vars(args).items() if isinstance(value, str)})
    command.run(args)
    return 0


def _with_hex_joined(words: list[str]) -> list[str]:
    """argparse would take the `-2,6` of `--hex -2,6` for a flag."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] == "--hex":
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _add_rules(parser: argparse.ArgumentParser) -> None:
    purpose = tr("play by the rules in this file, not the battle's own")
    parser.add_argument("--rules", type=Path, metavar="FILE", help=purpose)


def _open_window(words: list[str]) -> int:
    listed = "\n".join(f"  {name:10}{tr(purpose)}" for name, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="hexbattle",
        usage="hexbattle [FILE]\n       hexbattle COMMAND FILE [...]",
        description=tr("A battle map for GURPS. With no command, it opens the window."),
        epilog=f"{tr('commands:')}\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=tr("a battle or map to open"))
    _add_rules(parser)
    parser.add_argument("--version", action="version", version=f"hexbattle {__version__}")
    if len(words) > 1 and not any(word.startswith("-") for word in words[:2]) and not Path(words[0]).exists():
        raise Problem(
            Msg("“{word}” is no command; there are: {names}", word=readable(words[0]), names=(*COMMANDS,))
        )
    args = parser.parse_args(words)
    rules = None
    if args.rules:
        from hexbattle.storage.rule_files import read_rules

        rules = read_rules(args.rules)

    from hexbattle.cli.qt_check import require_qt

    require_qt(display=True)
    from hexbattle.ui.start import run

    return run(args.file, rules)
