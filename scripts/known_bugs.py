"""Reads what the comments of the cases in corpus/known say of each bug."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "corpus" / "known"
IREE = ROOT / "corpus" / "iree"
UNSTEADY = ROOT / "corpus" / "unsteady"
RELEASE = "22"

AREAS = {"gpu": "GPU and SPIR-V", "other": "The rest of MLIR", "driver": "Drivers", "iree": "IREE"}
ORIGINS = {
    "campaign": "Found by phifuzz",
    "mutant": "Mutant",
    "sample": "Sample",
    "hand": "Written by hand",
}
FIELDS = ("Area", "Origin", "Confirmed", "Upstream", "Later")


class BadRecord(Exception):
    """A case's comments leave something out, or hold an unknown word."""


@dataclass(frozen=True)
class Bug:
    """One file, which stands for one root cause."""

    path: Path
    cause: str
    area: str
    origin: str
    confirmed: str
    upstream: list[str]
    later: str
    kind: str
    releases: list[str]
    driver: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_current(self) -> bool:
        """Whether it is a bug of the MLIR release that phifuzz links."""
        return self.area != "driver" and RELEASE in self.releases


def read_header(text: str) -> dict[str, str]:
    """The comments above the first directive. What has no label is the cause."""
    fields = {"cause": ""}
    field = "cause"
    for line in text.splitlines():
        if not line.startswith("//") or line.startswith("// phifuzz:"):
            break
        words = line.removeprefix("//").strip()
        label, _, rest = words.partition(":")
        if label in FIELDS:
            field, words = label, rest.strip()
        fields[field] = f"{fields.get(field, '')} {words}".strip()
    return fields


def read_bug(path: Path) -> Bug:
    text = path.read_text(encoding="utf-8")
    header = read_header(text)

    def directive(key: str) -> list[str]:
        return re.findall(rf"^// phifuzz: {key} = (.*)$", text, re.MULTILINE)

    for field in ("cause", "Area", "Origin", "Confirmed"):
        if not header.get(field):
            raise BadRecord(f"{path}: the comments at its top give no {field}")
    for field, words in (("Area", AREAS), ("Origin", ORIGINS)):
        if header[field] not in words:
            raise BadRecord(f"{path}: {field} is '{header[field]}', not one of {', '.join(words)}")
    if not directive("finds"):
        raise BadRecord(f"{path}: it has no 'finds' line")
    releases = re.findall(r"[\d.]+", " ".join(directive("releases")))
    return Bug(
        path=path,
        cause=header["cause"],
        area=header["Area"],
        origin=header["Origin"],
        confirmed=header["Confirmed"],
        upstream=re.findall(r"https://[^\s,]+", header.get("Upstream", "")),
        later=header.get("Later", ""),
        kind=directive("finds")[0],
        releases=sorted(set(releases), key=lambda release: [*map(int, release.split("."))]),
        driver="".join(directive("driver")[:1]),
    )


def read_bugs(folder: Path) -> list[Bug]:
    """Every bug under `folder`. The error names each file that is at fault."""
    bugs, errors = [], []
    for path in sorted(folder.rglob("*.mlir")):
        try:
            bugs.append(read_bug(path))
        except BadRecord as error:
            errors.append(str(error))
    if errors or not bugs:
        raise BadRecord("\n".join(errors) or f"{folder}: the folder holds no .mlir file")
    return bugs
