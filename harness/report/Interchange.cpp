#include "harness/report/Interchange.h"

#include "harness/report/Escape.h"
#include "harness/report/Text.h"

#include "llvm/Support/JSON.h"

using llvm::formatv;
using llvm::json::Array;
using llvm::json::Object;

namespace phifuzz {

void printJunit(llvm::raw_ostream &out, const Summary &summary) {
  std::string tests;
  std::map<llvm::StringRef, unsigned> counts;
  for (const auto *finding : summary.sortedFindings()) {
    const auto &[id, entry] = *finding;
    std::string details;
    llvm::raw_string_ostream stream(details);
    printFinding(stream, id, entry, summary.replayCommand(entry));
    llvm::StringRef element = entry.state == "fixed" ? "system-out"
                              : entry.known          ? "skipped"
                                                     : "failure";
    ++counts[element];
    std::string message =
        element == "system-out"
            ? ""
            : " message=\"" + asMarkup(entry.finding.summary) + "\"";
    tests += formatv("  <testcase classname=\"{0}\" name=\"{1} "
                     "{2}\"><{3}{4}>{5}</{3}></testcase>\n",
                     nameOf(entry.finding.kind), asMarkup(id),
                     asMarkup(headline(entry.finding)), element, message,
                     asMarkup(details));
  }
  // Services take a suite without tests for an error.
  tests += formatv("  <testcase classname=\"campaign\" "
                   "name=\"ran\"><system-out>{0}</system-out></testcase>\n",
                   describeVerdicts(summary.total()));
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      << formatv(
             "<testsuite name=\"phifuzz on {0}\" tests=\"{1}\" "
             "failures=\"{2}\" errors=\"0\" skipped=\"{3}\" time=\"{4:f2}\">\n",
             asMarkup(summary.toolchain), summary.findings.size() + 1,
             counts["failure"], counts["skipped"], summary.seconds)
      << tests << "</testsuite>\n</testsuites>\n";
}

/// In a SARIF message, braces mark placeholders and brackets mark links.
static std::string asSarifText(llvm::StringRef bytes) {
  std::string text;
  for (char c : asUtf8(bytes)) {
    if (c == '{' || c == '}')
      text += c;
    else if (c == '[' || c == ']' || c == '\\')
      text += '\\';
    text += c;
  }
  return text;
}

void printSarif(llvm::raw_ostream &out, const Summary &summary) {
  std::set<llvm::StringRef> kinds;
  Array results;
  for (const auto *found : summary.sortedFindings()) {
    const auto &[id, entry] = *found;
    const Finding &finding = entry.finding;
    if (entry.state == "fixed")
      continue;
    kinds.insert(nameOf(finding.kind));
    Object place{
        {"artifactLocation", Object{{"uri", asUri(entry.file)}}},
        {"region", Object{{"startLine", std::max(finding.line, 1U)},
                          {"startColumn", std::max(finding.column, 1U)}}}};
    results.push_back(Object{
        {"ruleId", nameOf(finding.kind)},
        {"level", entry.known ? "note" : "error"},
        {"message", Object{{"text", asSarifText(headline(finding) + ": " +
                                                finding.summary)}}},
        {"locations", Array{Object{{"physicalLocation", std::move(place)}}}},
        {"occurrenceCount", entry.count},
        {"fingerprints", Object{{"phifuzz/v1", id}}},
        {"partialFingerprints", Object{{"primaryLocationLineHash", id}}},
        {"properties",
         Object{{"replay", asUtf8(summary.replayCommand(entry))}}}});
  }
  Array rules;
  for (llvm::StringRef kind : kinds)
    rules.push_back(Object{{"id", kind}});
  Object run{{"tool", Object{{"driver", Object{{"name", "phifuzz"},
                                               {"rules", std::move(rules)}}}}},
             {"results", std::move(results)},
             {"properties", Object{{"toolchain", asUtf8(summary.toolchain)}}}};
  Object log{{"version", "2.1.0"},
             {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                         "errata01/os/schemas/sarif-schema-2.1.0.json"},
             {"runs", Array{std::move(run)}}};
  out << formatv("{0:2}\n", llvm::json::Value(std::move(log)));
}

} // namespace phifuzz
