"""What is painted under the tokens. Each module here may list Layer classes in `LAYERS`."""

from importlib import import_module
from pkgutil import iter_modules

from hexbattle.ui.scene.layer import Layer


def all_layers() -> list[Layer]:
    """A fresh instance of every layer, for one scene."""
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return [layer() for module in modules for layer in getattr(module, "LAYERS", ())]
