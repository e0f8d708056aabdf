"""Makes a campaign's folder of one that is stored as text: restore_campaign.py STORED OUT."""

import shutil
import sqlite3
import sys
from pathlib import Path

stored, out = map(Path, sys.argv[1:])
shutil.copytree(stored / "findings", out / "findings")
database = sqlite3.connect(out / "campaign.sqlite")
database.executescript((stored / "campaign.sql").read_text())
database.close()
