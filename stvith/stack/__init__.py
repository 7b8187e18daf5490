"""The production stack as local processes, for a computer with no Docker. It needs no Django."""

from stvith.stack.processes import StackError
from stvith.stack.site import Stack

__all__ = ["Stack", "StackError"]
