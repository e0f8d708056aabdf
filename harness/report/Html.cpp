#include "harness/report/Html.h"

#include "core/Files.h"
#include "harness/campaign/Store.h"
#include "harness/report/Escape.h"
#include "harness/report/Text.h"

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

using Points = std::vector<std::pair<double, double>>;

std::string shortTime(double seconds) {
  if (seconds < 120)
    return formatv("{0:f0} s", seconds);
  if (seconds < 7200)
    return formatv("{0:f0} min", seconds / 60);
  return formatv("{0:f1} h", seconds / 3600);
}

void printPlot(raw_ostream &out, StringRef title, const Points &points) {
  constexpr double left = 50, top = 8, width = 300, height = 90;
  double end = 0;
  double peak = 0;
  for (auto [x, y] : points) {
    end = std::max(end, x);
    peak = std::max(peak, y);
  }
  out << "<figure><figcaption>" << title << "</figcaption>";
  if (end == 0 || peak == 0) {
    out << "<p>None.</p></figure>\n";
    return;
  }
  out << formatv(
      R"(<svg viewBox="0 0 360 116" role="img" aria-label="{0}"><path d="M{1} {2}v{3}h{4}"/>)"
      R"(<text x="45" y="14" text-anchor="end">{5:f0}</text><text x="45" y="100" text-anchor="end">0</text>)"
      R"(<text x="350" y="113" text-anchor="end">{6}</text><polyline points=")",
      title, left, top, height, width, peak, shortTime(end));
  for (auto [x, y] : points)
    out << formatv("{0:f1},{1:f1} ", left + x / end * width,
                   top + (1 - y / peak) * height);
  out << "\"/></svg></figure>\n";
}

void printPlots(raw_ostream &out, llvm::ArrayRef<Sample> timeline) {
  Points findings{{0, 0}};
  Points blocks{{0, 0}};
  Points speed;
  Sample last;
  for (const Sample &sample : timeline) {
    findings.emplace_back(sample.seconds, sample.findings);
    blocks.emplace_back(sample.seconds, sample.blocks);
    if (sample.seconds - last.seconds < 1)
      continue;
    speed.emplace_back(sample.seconds, (sample.cases - last.cases) /
                                           (sample.seconds - last.seconds));
    last = sample;
  }
  out << "<div class=\"plots\">\n";
  printPlot(out, "Findings", findings);
  printPlot(out, "Blocks covered", blocks);
  printPlot(out, "Cases per second", speed);
  out << "</div>\n";
}

void printDetails(raw_ostream &out, const Summary &summary,
                  const Entry &entry) {
  const Finding &finding = entry.finding;
  out << "<details><summary>" << asMarkup(headline(finding)) << "</summary><p>"
      << asMarkup(finding.summary) << "</p><table>";
  for (const Evidence &line : finding.evidence)
    out << formatv("<tr><th>{0}</th><td><code>{1}</code></td></tr>",
                   asMarkup(line.label), asMarkup(line.text));
  out << "</table>";
  auto listing = [&](const std::string &title, StringRef text) {
    if (!text.empty())
      out << "<h3>" << asMarkup(title) << "</h3><pre>" << asMarkup(text)
          << "</pre>";
  };
  listing("Replay", summary.replayCommand(entry));
  llvm::Expected<FindingFiles> files = FindingFiles::readBeside(entry.file);
  if (files) {
    listing("Reduced case", files->testCase);
    listing("Before " + finding.pass, files->before);
    listing("After " + finding.pass, files->after);
  } else {
    listing("The case is missing", llvm::toString(files.takeError()));
  }
  out << "</details>";
}

void printFindings(raw_ostream &out, const Summary &summary) {
  out << R"(<h2>Findings</h2><input id="filter" type="search" aria-label="Filter" )"
         R"(placeholder="Filter by status, kind, pass, pattern, op or id"><table id="findings"><thead><tr>)";
  for (StringRef title : {"Status", "Kind", "Finding", "Id"})
    out << "<th><button>" << title << "</button></th>";
  for (StringRef title : {"Ops", "Count", "First (s)"})
    out << "<th class=\"number\"><button>" << title << "</button></th>";
  out << "</tr></thead><tbody>\n";
  for (const auto *found : summary.sortedFindings()) {
    const auto &[id, entry] = *found;
    StringRef kind = nameOf(entry.finding.kind);
    std::string status = entry.known ? "known" : "new";
    if (entry.state != "open")
      status += ", " + entry.state;
    if (entry.finding.flaky)
      status += ", flaky";
    out << formatv(
        R"(<tr data-words="{0} {1} {2} {3}"><td class="{4}">{0}</td><td>{1}</td><td>)",
        asMarkup(status), kind, asMarkup(id), asMarkup(headline(entry.finding)),
        entry.known ? "known" : "new");
    printDetails(out, summary, entry);
    out << formatv(
               R"(</td><td><code>{0}</code></td><td class="number">{1}</td><td class="number">{2}</td>)"
               R"(<td class="number">{3:f0}</td></tr>)",
               asMarkup(id), entry.ops, entry.count, entry.firstSeconds)
        << '\n';
  }
  out << "</tbody></table>\n";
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
    out << "<td><details><summary>" << reasons.size() << "</summary>";
    for (const auto &[count, reason] : reasons)
      out << "<div>" << count << " &times; " << asMarkup(reason) << "</div>";
    out << "</details></td></tr>\n";
  }
  out << "</table>\n";
}

} // namespace

void printHtml(raw_ostream &out, const Summary &summary) {
  size_t fresh = llvm::count_if(
      summary.findings, [](const auto &found) { return !found.second.known; });
  out << "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
         "<meta name=\"viewport\" "
         "content=\"width=device-width\"><title>phifuzz</title>\n<style>\n"
      << style << "</style>\n"
      << formatv("<h1>{0} findings in {1}, <span class=\"new\">{2} "
                 "new</span></h1>\n<p>{3}. {4} of fuzzing.</p>\n",
                 summary.findings.size(), asMarkup(summary.toolchain), fresh,
                 describeVerdicts(summary.total()), shortTime(summary.seconds));
  printPlots(out, summary.timeline);
  printFindings(out, summary);
  printGenerators(out, summary);
  out << "<script>\n" << script << "</script>\n</html>\n";
}

llvm::Error writeHtmlReport(StringRef folder, const Summary &summary) {
  std::string page;
  llvm::raw_string_ostream stream(page);
  printHtml(stream, summary);
  return writeFile(folder.str() + "/report.html", page);
}

} // namespace phifuzz
