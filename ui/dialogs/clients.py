"""Every workbook in a folder: its standing, what is open, and what is due next."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.programs.catalog import catalog_of
from core.rules.findings import tally
from core.rules.verdicts import Status
from core.values.dates import show_date
from reports.filing.calendar import Due, dues_of
from reports.filing.results import checked, files_in
from ui import theme
from ui.background import wait_for_drive
from ui.dialogs import messages
from ui.dialogs.comparing import listing
from ui.dialogs.exchanging import export_due_dates
from ui.widgets.basics import button, label, row, stack


class Client(NamedTuple):
    path: Path
    status: Status
    cells: tuple[str, str, str, str]
    dues: list[Due]


def _client(folder: Path, path: Path) -> Client:
    file = str(path.relative_to(folder))
    try:
        results = checked(path)
    except InputError as error:
        return Client(path, Status.NOT_MET, ("Cannot be read", file, str(error), ""), [])
    book, dues = results.book, dues_of(results, path.stem)
    unsettled = tally(each for each in results.findings if each.status.is_open) or "No open findings"
    due = f"{show_date(dues[0].day)}{', overdue' * dues[0].overdue}: {dues[0].title}" if dues else ""
    return Client(path, results.status, (catalog_of(book).site_name(book) or path.stem, file, unsettled, due), dues)


def read_clients(parent: QWidget, folder: Path) -> list[Client]:
    """Those with the most wrong come first, and then those with something due soonest."""
    clients = wait_for_drive(
        parent, "Checking each workbook…", lambda: [_client(folder, each) for each in files_in([folder])]
    )
    return sorted(clients, key=lambda each: (each.status.rank, str(each.dues[0].day) if each.dues else "~"))


class ClientsPage(QWidget):
    def __init__(
        self, folder: Path, clients: list[Client], open_path: Callable[[Path], None], choose: Callable[[], None]
    ) -> None:
        super().__init__()
        self.table = listing("Clients", ["Site", "File", "Findings", "Next due"], [each.cells for each in clients])
        for down, client in enumerate(clients):
            if item := self.table.item(down, 0):
                item.setIcon(QIcon(theme.status_icon(client.status)))
        self.table.setCurrentCell(0, 0)

        def open_chosen() -> None:
            open_path(clients[self.table.currentRow()].path)

        self.table.activated.connect(lambda: messages.guarded(self, open_chosen))
        actions = (
            button("Another folder…", choose),
            button("Export due dates…", lambda: export_due_dates(self, (due for each in clients for due in each.dues))),
            button("Open", open_chosen, "primary"),
        )
        heading = stack(label("All my clients", "title"), label(str(folder), "muted"), spacing=0)
        top = row(heading, *actions)
        top.setStretch(0, 1)
        self.setLayout(stack(top, self.table, margins=(24, 18), spacing=12))
