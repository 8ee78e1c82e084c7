"""What must hold at every step of random use. Each `Promise` in a module of this folder is checked."""

import pkgutil
from importlib import import_module


class Promise:
    """Fails by a plain assert, in any of these methods or in a slot that it connects."""

    def __init__(self, gm, monkeypatch):
        self.gm, self.monkeypatch = gm, monkeypatch

    def watch(self, window):
        """Called for the first window, and for each that follows a change of language or a kill."""

    def before_step(self):
        pass

    def after_step(self):
        """`gm.last_step` lists what the hand has just done."""


def all_promises():
    modules = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    return [kind for kind in Promise.__subclasses__() if kind.__module__ in {m.__name__ for m in modules}]
