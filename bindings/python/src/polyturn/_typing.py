"""Names for annotations, which ``typing.get_type_hints`` must find when the program runs."""

import sys
from collections.abc import Callable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex, TypeAlias

if sys.version_info >= (3, 11):
    from typing import Unpack
else:
    from typing_extensions import Unpack

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    # NumPy is optional, and slow to import.
    Array = Any

__all__ = ["Array", "Board", "CellOffset", "Offset", "Source", "Unpack"]

Board: TypeAlias = Sequence[str] | Callable[[int, int], object]
CellOffset: TypeAlias = Sequence[SupportsIndex] | Array
Offset: TypeAlias = Sequence[SupportsFloat] | Array
Source: TypeAlias = str | bytes | PathLike[str]
