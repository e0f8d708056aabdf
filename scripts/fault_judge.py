"""Tells whether a finding is due to a fault."""

from dataclasses import dataclass
from pathlib import Path

from run_phifuzz import Json, summary_of

# A crash of stock MLIR that depends on the heap must not pass for the fault.
HEAP_BYTES = (0, 165)


@dataclass(frozen=True)
class Fault:
    name: str
    # The options that choose the compiler with it, and the one without.
    faulty: tuple[str, ...]
    stock: tuple[str, ...]


def planted(name: str) -> Fault:
    return Fault(name, ("--plant", name), ())


class Judge:
    """Tells which findings have a case that fails with the fault, and not without."""

    def __init__(self, phifuzz: str, fault: Fault, copy: Path) -> None:
        self.phifuzz = phifuzz
        self.fault = fault
        # A running campaign may replace a case between two checks.
        self.copy = copy
        self.verdicts: dict[bytes, bool] = {}

    def fails(self, toolchain: tuple[str, ...], heap_byte: int = 0) -> bool:
        arguments = ("check", "--json", "--no-known", "--driver", "none", *toolchain, self.copy)
        return bool(summary_of(self.phifuzz, *arguments, heap_byte=heap_byte)["findings"])

    def is_due(self, finding: Json) -> bool:
        text = Path(finding["file"]).read_bytes()
        if text not in self.verdicts:
            self.copy.write_bytes(text)
            fails_anyway = any(self.fails(self.fault.stock, byte) for byte in HEAP_BYTES)
            self.verdicts[text] = not fails_anyway and self.fails(self.fault.faulty)
        return self.verdicts[text]
