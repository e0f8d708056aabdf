"""Gives a campaign findings in every state and hostile text in every field, and
holds its JUnit, SARIF and HTML reports to its JSON summary."""

import contextlib
import html
import json
import os
import pathlib
import re
import shlex
import sqlite3
import sys
import urllib.parse
import xml.etree.ElementTree

from campaigns import by_id, report, run

folder = pathlib.Path.cwd() / sys.argv[1]
HOSTILE = """</pre></script><b>"' ]]> --> &amp; {0} [a](1) \\ `id` $(id) é"""
# The second has no form in XML, and the last is no UTF-8.
UNPRINTABLE = "\x1b\uffff".encode() + b"\xff"

wrong = [f["id"] for f in report(folder)["findings"] if f["kind"] == "wrong-result"]
hostile, back, fixed = wrong[:3]
with contextlib.closing(sqlite3.connect(folder / "campaign.sqlite")) as store, store:
    store.execute("UPDATE findings SET pass = ?1, pattern = ?1, op = ?1, summary = ?1 WHERE id = ?2",
                  (HOSTILE, hostile))
    store.execute("INSERT INTO evidence VALUES(?1, 99, ?2, ?2)", (hostile, HOSTILE))
    store.execute("UPDATE findings SET summary = ?, state = 'back' WHERE id = ?", (UNPRINTABLE, back))
    store.execute("UPDATE findings SET state = 'fixed' WHERE id = ?", (fixed,))
    store.execute("UPDATE dates SET found_at = unixepoch('2001-01-01') WHERE id != ?", (hostile,))
    store.execute("UPDATE dates SET changed_at = unixepoch('2001-01-20') WHERE id = ?", (back,))
    store.execute("UPDATE meta SET value = ? WHERE name = 'toolchain'", (HOSTILE,))
    store.execute("INSERT INTO counts SELECT run, 'kernel', ?, 1000 FROM runs", ("reason/" + HOSTILE,))
for name in "case.mlir", "before.txt", "after.txt":
    (folder / "findings" / hostile / name).write_text(name + HOSTILE)

summary = report(folder)
findings = by_id(summary)
ids = list(findings)
assert (ids[0], ids[-1]) == (back, fixed) and len(ids) > 3


def printed(format):
    return run("phifuzz", "report", folder, "--format", format)


def check_junit():
    suite = xml.etree.ElementTree.fromstring(printed("junit")).find("testsuite")
    failures = {test.get("name").split()[0]: test.find("failure")
                for test in suite if test.find("failure") is not None}
    assert list(failures) == ids[:-1]
    assert int(suite.get("failures")) == len(failures) and int(suite.get("tests")) == len(suite)
    assert failures[hostile].get("message") == HOSTILE and HOSTILE in suite.get("name")
    assert findings[hostile]["file"] in failures[hostile].text


def check_sarif():
    run = json.loads(printed("sarif"))["runs"][0]
    results, rules = run["results"], run["tool"]["driver"]["rules"]
    assert {rule["id"] for rule in rules} == {result["ruleId"] for result in results}
    # What GitHub's code scanning requires of a rule.
    for key in "shortDescription", "fullDescription", "help":
        assert len({rule[key]["text"] for rule in rules}) == len(rules)
        assert all(0 < len(rule[key]["text"]) <= 1024 for rule in rules)
    assert [result["fingerprints"]["phifuzz/v1"] for result in results] == ids[:-1]
    for result, finding in zip(results, findings.values()):
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        assert urllib.parse.unquote(uri) == "file://" + finding["file"] and "<" not in uri
    message = results[ids.index(hostile)]["message"]["text"]
    assert message.endswith(r"""\]\]> --> &amp; {{0}} \[a\](1) \\ `id` $(id) é""")


def use_page():
    probe = pathlib.Path(__file__).with_name("use_report.js").read_text()
    page = pathlib.Path("probe.html").absolute()
    live = "<body data-live><script>setInterval = (action) => (window.timePasses = action)</script>"
    page.write_text(printed("html").replace("<body>", live) + f"<script>{probe}</script>")
    flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --dump-dom""".split()
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not start as root otherwise.
    dom = run("timeout", "600", "chromium", *flags, f"--user-data-dir={page.parent}/profile", page.as_uri())
    return json.loads(html.unescape(re.search("<output>(.*)</output>", dom)[1]))


def check_html():
    seen = use_page()
    print(json.dumps({**seen, "findings": seen["findings"][hostile]}, indent=1))
    assert seen["title"] == "phifuzz" and seen["elements"] == 3
    assert seen["heading"] == f"{HOSTILE}: 1 back, {len(ids) - 2} new, 1 fixed"
    assert seen["ids"] == ids and seen["plots"] == 3

    shown = seen["findings"][hostile]
    replay, *files = shown["listings"]
    assert shlex.split(replay) == ["phifuzz", "check", findings[hostile]["file"]]
    assert files == [name + HOSTILE for name in ("case.mlir", "before.txt", "after.txt")]
    assert shown["paragraphs"] == [HOSTILE]
    _, expected, *others = findings[hostile]["evidence"]
    assert shown["values"][1:] == [[line["label"], expected["text"], line["text"]] for line in others]
    assert any(row[0] == "llvmpipe" for each in seen["findings"].values() for row in each["values"])

    assert seen["start"].startswith("Seed 1. phifuzz fuzz --generator kernel")
    assert shlex.split(seen["start"])[-1] == "--out=" + folder.name
    assert {name: list(map(int, counts)) for name, *counts in seen["passes"][1:]} == {
        name: [counts[key] for key in ("ran", "changed", "compared", "refused", "slow")]
        for name, counts in summary["passes"].items()}
    assert [side[ids.index(hostile)] for side in seen["marked"]] == [["before.txt" + HOSTILE], ["after.txt" + HOSTILE]]

    name, cases, *verdicts, reasons = seen["generators"][1]
    assert [name, int(cases)] == ["kernel", summary["cases"]]
    assert list(map(int, verdicts)) == list(summary["verdicts"].values())
    assert reasons.startswith("1000 × " + HOSTILE)

    assert seen["byWord"] == [ids[1]] and seen["byStanding"] == [fixed]
    assert seen["byDate"] == [back, hostile]
    assert sorted(seen["sorted"]) == sorted(ids) and seen["reversed"] == seen["sorted"][::-1]
    assert seen["beforeReload"] == seen["afterReload"] != []
    assert set(seen["afterReload"]) == set(ids[1:-1])


check_junit()
check_sarif()
check_html()
