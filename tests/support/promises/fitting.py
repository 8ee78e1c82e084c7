"""The window never outgrows a small laptop's screen."""

from tests.support.clumsy import SCREEN
from tests.support.promises import Promise


class FitsTheScreen(Promise):
    def after_step(self):
        assert self.gm.window.minimumSizeHint().width() <= SCREEN[0]
