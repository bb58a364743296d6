"""A workbench for imitation learning in machine translation."""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oraclemt.lattices.openfst import store_from_fsts, symbol_table
    from oraclemt.lattices.store import LatticeStore
    from oraclemt.oracles.answers import ActionValues, Completion
    from oraclemt.oracles.lattice import LatticeOracle
    from oraclemt.oracles.reference import ReferenceOracle
    from oraclemt.oracles.soft_lattice import SoftLatticeOracle

__all__ = [
    "ActionValues",
    "Completion",
    "LatticeOracle",
    "LatticeStore",
    "ReferenceOracle",
    "SoftLatticeOracle",
    "store_from_fsts",
    "symbol_table",
]

# The experiment environment keeps its own build of the C++ modules, outside this folder.
__path__ = extend_path(__path__, __name__)

_MODULE_OF = {
    "ActionValues": "oraclemt.oracles.answers",
    "Completion": "oraclemt.oracles.answers",
    "LatticeOracle": "oraclemt.oracles.lattice",
    "LatticeStore": "oraclemt.lattices.store",
    "ReferenceOracle": "oraclemt.oracles.reference",
    "SoftLatticeOracle": "oraclemt.oracles.soft_lattice",
    "store_from_fsts": "oraclemt.lattices.openfst",
    "symbol_table": "oraclemt.lattices.openfst",
}


def __getattr__(name: str) -> Any:
    # Imported on demand, so that stages which need no C++ run before it is compiled.
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'oraclemt' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)
