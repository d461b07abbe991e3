"""The command `import FILE map DATA`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from core.errors import InputError, quoted
from core.storage.workbook import Workbook
from core.values.dates import DateOrder
from ui.cli import narrative, workbooks
from ui.cli.output import CLEAN, say
from ui.cli.table_names import MAP, NARRATIVE, WHOLE
from worksheets.catalog import CATALOG
from worksheets.shared.map.records import Layer

_NONE = "none"
_MAP_FLAGS = ("layer", "name_from", "crs")
_SHARED = ("run", "file", "table", "data", "dry_run")


def run_import_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "table", choices=[*CATALOG.importable, WHOLE, MAP, NARRATIVE], metavar="table", help="one of: %(choices)s"
    )
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--set", action="append", default=[], metavar="HEADING=VALUE", help="one value for an absent column"
    )
    parser.add_argument(
        "--column", action="append", default=[], metavar="COLUMN=HEADING", help="say what a column of the data holds"
    )
    parser.add_argument("--sheet", action="append", default=[], metavar="NAME", help="import only this sheet")
    parser.add_argument(
        "--dates", choices=[str(order) for order in DateOrder], help="the order of dates such as 1/2/26"
    )
    parser.add_argument(
        "--replace",
        action="store_true",
        help="remove the rows that the data does not have; for `narrative`, let Word's text win",
    )
    parser.add_argument(
        "--layer", action="append", default=[], metavar="[PART=]NAME", help="for `map`: the layer, if not fields"
    )
    parser.add_argument("--name-from", metavar="ATTRIBUTE", help="for `map`: the attribute that names the shapes")
    parser.add_argument("--crs", metavar="CODE", help="for `map`: the EPSG code of the file's coordinate system")
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")


def run_import(arguments: Namespace) -> int:
    """Import a Word file, a GIS file or a table, and refuse the flags that belong to another."""
    if arguments.table == NARRATIVE:
        return narrative.import_narrative(arguments)
    is_map = arguments.table == MAP
    for flag, value in vars(arguments).items():
        if value and flag not in _SHARED and (flag in _MAP_FLAGS) != is_map:
            raise InputError(f"--{flag.replace('_', '-')} is for {'a table, not the map' if is_map else 'the map'}.")
    return _import_map(arguments) if is_map else workbooks.import_rows(arguments)


def _layer(text: str) -> Layer:
    wanted = text.strip().casefold().replace("_", "-")
    for layer in Layer:
        if wanted.removesuffix("s") in (layer.value, layer.value.replace("-", " "), layer.label.casefold()):
            return layer
    raise InputError(
        f"{quoted(text)} is not a layer of the map. Choose one of: {', '.join(each.value for each in Layer)}. "
        "For one shapefile or folder of the file, give --layer PART=LAYER."
    )


def _part_layers(settings: Sequence[str], parts: Sequence[str]) -> dict[str, Layer | None]:
    """Read each PART=LAYER. A part is known by its whole path, or by any folder in it."""
    layers: dict[str, Layer | None] = {}
    for setting in settings:
        wanted, _, layer = setting.rpartition("=")
        if not (found := [each for each in parts if f"/{wanted.casefold()}/" in f"/{each.casefold()}/"]):
            known = ", ".join(quoted(each, 80) for each in parts) or "none"
            raise InputError(f"The file has no part {quoted(wanted)}. The parts that need a layer are: {known}.")
        layers |= dict.fromkeys(found, None if layer.casefold() == _NONE else _layer(layer))
    return layers


def _import_map(arguments: Namespace) -> int:
    from core.gis.files import read_collections
    from core.gis.ground import system_coded
    from worksheets.shared.map.importing import Choices, lacks_system, parts_to_assign, plan_import

    name, collections = arguments.data.name, read_collections(arguments.data)
    whole = [_layer(each) for each in arguments.layer if "=" not in each]
    if len(whole) > 1:
        raise InputError("Give one --layer for the whole file, or --layer PART=LAYER for each shapefile or folder.")
    choices = Choices(
        whole[0] if whole else None,
        _part_layers([each for each in arguments.layer if "=" in each], parts_to_assign(collections)),
        arguments.name_from,
        system_coded(arguments.crs) if arguments.crs else None,
    )
    with closing(Workbook(arguments.file, CATALOG, write=not arguments.dry_run)) as workbook:
        plan = plan_import(workbook.book, name, collections, choices)
        if plan.refusal:
            unplaced = lacks_system(collections) and not choices.system
            hint = "Give --crs and its EPSG code, such as 3071." if unplaced else "See --layer, --name-from and --crs."
            raise InputError(" ".join([f"Nothing was imported from {name}.", plan.refusal, *plan.left_out[:3], hint]))
        if not arguments.dry_run and plan.edit.changes():
            workbook.require_writable()
            workbook.back_up()
            workbook.apply(plan.edit)
    naming = f"Names are from {', '.join(plan.named_from)}." if plan.named_from else "No names are taken from the file."
    used = [each.casefold() for each in plan.named_from]
    if others := [each for each in plan.attributes if each.casefold() not in used]:
        naming += f" --name-from can choose: {', '.join(others)}."
    for line in (f"Site map: {plan.summary}.", naming, *plan.lines, *["Nothing was changed."] * arguments.dry_run):
        say(line)
    return CLEAN
