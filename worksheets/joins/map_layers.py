"""The page on the map's layers. Siting, spreading and compost share it, and it holds rules of siting and storage."""

from core.programs.sheets import Sheet
from worksheets.shared.map.pages import layers_layout
from worksheets.shared.map.rules import layers_are_whole, typed_values_agree
from worksheets.siting.rules.drawn_karst import karst_as_typed
from worksheets.storage.rules.drawn_size import drawn_to_size

LAYERS = Sheet(
    "map-layers",
    "What the map shows",
    short="Map layers",
    part="Map",
    layout=layers_layout,
    rules=[layers_are_whole, typed_values_agree, drawn_to_size, karst_as_typed],
)
