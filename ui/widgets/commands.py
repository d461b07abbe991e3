"""A page's buttons that open a dialog."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from core.layout.blocks import Command
from ui.dialogs.carrying_out import log_a_plan
from ui.dialogs.proposing import propose_a_plan
from ui.session import Session
from ui.widgets.basics import button, literal, row
from ui.widgets.block_view import BlockView
from ui.widgets.table_model import Marks
from worksheets.spreading.pages.season import LOG_A_PLAN, PROPOSE

_DIALOGS: Mapping[Command, Callable[[QWidget, Session], None]] = {PROPOSE: propose_a_plan, LOG_A_PLAN: log_a_plan}


class CommandView(BlockView):
    def __init__(self, session: Session, block: Command) -> None:
        super().__init__(session, block)
        role = "primary" if block.is_main else ""
        self.button = button(literal(block.label), lambda: _DIALOGS[block](self.window(), session), role)
        self.button.setEnabled(session.editable)
        self.setLayout(row(self.button, None))

    def show_block(self, block: Command, marks: Marks) -> None:
        """A command never changes."""
