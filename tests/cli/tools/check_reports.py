"""Holds report.{junit,sarif,html} in the current folder to report.json."""

import html
import json
import os
import pathlib
import re
import subprocess
import urllib.parse
import xml.etree.ElementTree

findings = json.loads(pathlib.Path("report.json").read_text())["findings"]
ids = [finding["id"] for finding in findings]
assert len(ids) > 2

suite = xml.etree.ElementTree.parse("report.junit").find("testsuite")
failed = [test for test in suite if test.find("failure") is not None]
assert [test.get("name").split()[0] for test in failed] == ids
assert int(suite.get("failures")) == len(ids) and int(suite.get("tests")) == len(suite)
assert findings[0]["file"] in failed[0].find("failure").text

results = json.loads(pathlib.Path("report.sarif").read_text())["runs"][0]["results"]
assert [result["fingerprints"]["phifuzz/v1"] for result in results] == ids
for result, finding in zip(results, findings):
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert urllib.parse.unquote(uri) == finding["file"]

# The page gets a script that uses it as a reader would, and notes what it saw.
probe = """<script>{
const column = (n) => [...document.querySelectorAll("#findings > tbody > tr")]
  .filter((row) => row.offsetParent).map((row) => row.cells[n].textContent);
const seen = {title: document.title, images: document.images.length, ids: column(3),
              plots: document.querySelectorAll("figure").length,
              replay: document.querySelector("#findings pre").textContent};
document.querySelectorAll("#findings > thead button")[3].click();
seen.sorted = column(3);
document.querySelectorAll("#findings > thead button")[3].click();
seen.reversed = column(3);
const filter = document.getElementById("filter");
filter.value = seen.ids[1];
filter.dispatchEvent(new Event("input"));
seen.filtered = column(3);
document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(seen);
}</script>"""
page = pathlib.Path("probe.html").absolute()
page.write_text(pathlib.Path("report.html").read_text() + probe)
flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
--disable-background-networking --disable-component-update --dump-dom""".split()
if os.geteuid() == 0:
    flags.append("--no-sandbox")  # Chromium does not start as root otherwise.
dom = subprocess.run(
    ["chromium", *flags, f"--user-data-dir={page.parent}/profile", page.as_uri()],
    check=True, capture_output=True, text=True,
).stdout
seen = json.loads(html.unescape(re.search("<output>(.*)</output>", dom)[1]))
assert seen["title"] == "phifuzz" and seen["images"] == 0, seen
assert findings[0]["file"] in seen["replay"], seen
assert seen["ids"] == ids and seen["plots"] == 3, seen
assert sorted(seen["sorted"]) == sorted(ids) and seen["reversed"] == seen["sorted"][::-1], seen
assert seen["filtered"] == [ids[1]], seen
