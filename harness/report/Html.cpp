#include "harness/report/Html.h"

#include "core/Files.h"
#include "harness/report/Difference.h"
#include "harness/report/Escape.h"
#include "harness/report/Plots.h"
#include "harness/report/Text.h"
#include "harness/store/Store.h"

#include <ctime>

using llvm::formatv;
using llvm::raw_ostream;
using llvm::StringRef;

namespace phifuzz {
namespace {

#pragma clang diagnostic ignored "-Wc23-extensions"
// clang-format off
constexpr char style[] = {
#embed "report.css" suffix(, 0)
};
constexpr char script[] = {
#embed "report.js" suffix(, 0)
};
// clang-format on

/// In UTC. The script turns it into the reader's own time.
std::string timeElement(int64_t unixTime) {
  if (unixTime == 0)
    return "";
  std::time_t seconds = unixTime;
  std::tm parts{};
  std::array<char, 128> text{};
  if (gmtime_r(&seconds, &parts))
    std::strftime(text.data(), text.size(),
                  R"(<time datetime="%FT%TZ">%F %R UTC</time>)", &parts);
  return text.data();
}

constexpr size_t maxListedBytes = 64 << 10;

/// `markup` is of the first bytes of `text`.
void printListing(raw_ostream &out, const std::string &title, StringRef text,
                  StringRef markup) {
  if (text.empty())
    return;
  out << "<section><h3>" << asMarkup(title) << "</h3><pre>" << markup
      << (text.size() > maxListedBytes
              ? "\n[The rest is in the finding's folder.]"
              : "")
      << "</pre></section>";
}

void printListing(raw_ostream &out, const std::string &title, StringRef text) {
  printListing(out, title, text, asMarkup(text.take_front(maxListedBytes)));
}

void printDifference(raw_ostream &out, const std::string &pass,
                     StringRef before, StringRef after) {
  if (before.empty() || after.empty()) {
    printListing(out, "Before " + pass, before);
    return printListing(out, "After " + pass, after);
  }
  auto [old, now] = markDifference(before.take_front(maxListedBytes),
                                   after.take_front(maxListedBytes));
  printListing(out, "Before " + pass, before, old);
  printListing(out, "After " + pass, after, now);
}

void printEvidence(raw_ostream &out, llvm::ArrayRef<Evidence> evidence) {
  // The reference's line, and then those of the other executors.
  std::vector<Evidence> values;
  out << "<table>";
  for (const Evidence &line : evidence)
    if (values.empty() ? line.label == "reference"
                       : line.label != "device" && line.label != "rerun")
      values.push_back(line);
    else
      out << formatv("<tr><th>{0}</th><td><code>{1}</code></td></tr>",
                     asMarkup(line.label), asMarkup(line.text));
  out << "</table>";
  if (values.empty())
    return;
  out << R"(<table class="values"><tr><th>Executor</th><th>Expected</th><th>Actual</th></tr>)";
  for (const Evidence &line : llvm::drop_begin(values))
    out << formatv("<tr><td>{0}</td><td><code>{1}</code></td>"
                   "<td><code>{2}</code></td></tr>",
                   asMarkup(line.label), asMarkup(values.front().text),
                   asMarkup(line.text));
  out << "</table>";
}

void printDetails(raw_ostream &out, const Summary &summary,
                  const Entry &entry) {
  const Finding &finding = entry.finding;
  out << "<details><summary>" << asMarkup(headline(finding))
      << "</summary><div><p>" << asMarkup(finding.summary) << "</p>";
  if (entry.changedAt)
    out << "<p>Marked " << asMarkup(entry.state) << " on "
        << timeElement(entry.changedAt) << ".</p>";
  printEvidence(out, finding.evidence);
  printListing(out, "Replay", summary.replayCommand(entry));
  llvm::Expected<FindingFiles> files = FindingFiles::readBeside(entry.file);
  if (files) {
    printListing(out, "Reduced case", files->testCase);
    out << "<div class=\"pair\">";
    printDifference(out, finding.pass, files->before, files->after);
    out << "</div>";
  } else {
    printListing(out, "The case is missing", llvm::toString(files.takeError()));
  }
  out << "</div></details>";
}

/// What a reader has to do about it.
std::string standingOf(const Entry &entry) {
  if (entry.state != "open")
    return entry.state;
  return entry.finding.known ? "known" : "new";
}

void printRow(raw_ostream &out, const Summary &summary, const std::string &id,
              const Entry &entry) {
  const Finding &finding = entry.finding;
  std::string standing = asMarkup(standingOf(entry));
  std::string status = standing + (finding.flaky ? ", flaky" : "");
  StringRef kind = nameOf(finding.kind);
  out << formatv(
      R"(<tr id="{0}" data-standing="{1}" data-changed="{2}" data-words="{0} {3} {4} {5}">)"
      R"(<td class="{1}">{3}</td><td>{4}</td><td>)",
      asMarkup(id), standing, std::max(entry.foundAt, entry.changedAt), status,
      kind, asMarkup(headline(finding) + " " + finding.summary));
  printDetails(out, summary, entry);
  out << formatv(
             R"(</td><td><a href="#{0}"><code>{0}</code></a></td><td class="number">{1}</td>)"
             R"(<td class="number">{2}</td><td class="number" data-key="{3} {4:f0}">{5}</td></tr>)",
             asMarkup(id), entry.ops, entry.count, entry.foundAt,
             entry.firstSeconds,
             entry.foundAt ? timeElement(entry.foundAt)
                           : "after " + shortTime(entry.firstSeconds))
      << '\n';
}

constexpr StringRef standings[] = {"back", "new", "known", "fixed"};

void printFindings(raw_ostream &out, const Summary &summary) {
  out << R"(<h2>Findings</h2><form id="filters"><input id="filter" name="words" type="search" )"
         R"(aria-label="Filter" placeholder="Filter by kind, pass, pattern, op, message or id">)"
         R"(<label>Status <select name="standing"><option value="">any</option>)";
  for (StringRef standing : standings)
    out << "<option>" << standing << "</option>";
  out << R"(</select></label><label>Found or changed since <input name="since" type="date"></label>)"
         R"(<span id="shown"></span></form><table id="findings"><thead><tr>)";
  for (StringRef title : {"Status", "Kind", "Finding", "Id"})
    out << "<th><button>" << title << "</button></th>";
  for (StringRef title : {"Ops", "Count", "Found"})
    out << "<th class=\"number\"><button>" << title << "</button></th>";
  out << "</tr></thead><tbody>\n";
  for (const auto *found : summary.sortedFindings())
    printRow(out, summary, found->first, found->second);
  out << "</tbody></table>\n";
}

void printHeading(raw_ostream &out, const Summary &summary) {
  std::map<std::string, size_t> counts;
  for (const auto &[id, entry] : summary.findings)
    ++counts[standingOf(entry)];
  out << "<h1>" << asMarkup(summary.toolchain) << ": ";
  llvm::ListSeparator comma;
  for (StringRef standing : standings)
    if (size_t count = counts[standing.str()]; count || standing == "new")
      out << comma
          << formatv(R"(<span class="{0}">{1} {2}</span>)",
                     count ? standing : "", count, standing);
  out << formatv("</h1>\n<p>{0}. {1} of fuzzing",
                 describeVerdicts(summary.total()), shortTime(summary.seconds));
  if (summary.updatedAt)
    out << ", until <span id=\"updated\">" << timeElement(summary.updatedAt)
        << "</span>";
  out << ". <strong id=\"activity\"></strong></p>\n";
  if (summary.seed)
    out << "<p id=\"start\">Seed " << *summary.seed << ". <code>"
        << asMarkup(summary.command) << "</code></p>\n";
}

void printGenerators(raw_ostream &out, const Summary &summary) {
  constexpr Verdict verdicts[] = {Verdict::Ok, Verdict::Finding,
                                  Verdict::Refused, Verdict::Inconclusive};
  out << R"(<h2>Generators</h2><table id="generators"><tr><th>Generator</th><th class="number">cases</th>)";
  for (Verdict verdict : verdicts)
    out << "<th class=\"number\">" << nameOf(verdict) << "</th>";
  out << "<th>Reasons</th></tr>\n";
  for (const auto &[generator, tally] : summary.tallies) {
    out << "<tr><td>" << asMarkup(generator) << "</td><td class=\"number\">"
        << tally["cases"] << "</td>";
    for (Verdict verdict : verdicts)
      out << "<td class=\"number\">" << tally[verdict] << "</td>";
    auto reasons = tally.commonReasons();
    auto describe = [](const auto &reason) {
      return std::to_string(reason.first) + " &times; " +
             asMarkup(reason.second);
    };
    if (reasons.size() < 2) {
      out << "<td>" << (reasons.empty() ? "" : describe(reasons.front()))
          << "</td></tr>\n";
      continue;
    }
    out << formatv("<td><details><summary>{0}, and {1} more</summary>",
                   describe(reasons.front()), reasons.size() - 1);
    for (const auto &reason : llvm::drop_begin(reasons))
      out << "<div>" << describe(reason) << "</div>";
    out << "</details></td></tr>\n";
  }
  out << "</table>\n";
}

void printPasses(raw_ostream &out, const Summary &summary) {
  out << R"(<h2>Passes</h2><table id="passes"><tr><th>Pass</th>)";
  for (StringRef title :
       {"ran", "changed", "of those, compared", "refused", "slow"})
    out << "<th class=\"number\">" << title << "</th>";
  out << "</tr>\n";
  for (const auto &[name, pass] : summary.total().byPass()) {
    out << "<tr><td>" << asMarkup(name) << "</td>";
    for (uint64_t count :
         {pass.ran, pass.changed, pass.compared, pass.refused, pass.slow})
      out << "<td class=\"number\">" << count << "</td>";
    out << "</tr>\n";
  }
  out << "</table>\n";
}

void printPage(raw_ostream &out, const Summary &summary, Page page) {
  out << R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>phifuzz</title>
<style>
)" << style
      << "</style>\n"
      << (page == Page::Live ? "<body data-live>\n" : "<body>\n");
  printHeading(out, summary);
  printPlots(out, summary);
  printFindings(out, summary);
  printGenerators(out, summary);
  printPasses(out, summary);
  out << "<script>\n" << script << "</script>\n</html>\n";
}

} // namespace

void printHtml(raw_ostream &out, const Summary &summary) {
  printPage(out, summary, Page::Final);
}

llvm::Error writeHtmlReport(StringRef folder, const Summary &summary,
                            Page page) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  printPage(stream, summary, page);
  return writeFile(folder.str() + "/report.html", text);
}

} // namespace phifuzz
