"""Starts four campaigns on one new folder at once."""

import pathlib
import signal
import subprocess

from campaigns import report, run, wait_until

fuzz = """phifuzz fuzz --generator cfg --plant phi-parent --no-known --driver none --seed 1
--jobs 1 --out out""".split()
campaigns = [subprocess.Popen(fuzz, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
             for _ in range(4)]
try:
    wait_until(lambda: sum(campaign.poll() is not None for campaign in campaigns) >= 3)
    [winner] = [campaign for campaign in campaigns if campaign.poll() is None]
    for campaign in set(campaigns) - {winner}:
        assert campaign.returncode == 3 and "another campaign" in campaign.communicate()[1]
    run("phifuzz", "merge", "out", "--out", "out", status=3)

    # While it runs its store can be read, and its page follows it.
    assert winner.stderr
    first = next(line for line in winner.stderr if " new " in line).split()[0]
    assert report("out")["findings"][0]["id"] == first
    page = pathlib.Path("out/report.html")
    wait_until(lambda: page.exists() and first in page.read_text())
    assert "<body data-live" in page.read_text()

    winner.send_signal(signal.SIGINT)
    assert winner.wait() == 0
    assert page.read_text() == run("phifuzz", "report", "out", "--format", "html")
finally:
    for campaign in campaigns:
        campaign.kill()
