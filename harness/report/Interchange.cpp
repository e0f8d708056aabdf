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
                              : !entry.failsGate(/*onlyNew=*/true) ? "skipped"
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

/// What a finding of a kind means: in a few words, and in a sentence.
static std::pair<llvm::StringRef, llvm::StringRef> meaningOf(Kind kind) {
  switch (kind) {
  case Kind::WrongResult:
    return {"Wrong result", "The compiled program gives a result that its "
                            "source does not allow."};
  case Kind::InvalidIr:
    return {"Invalid IR", "A pass reports success on a valid program, and its "
                          "output does not verify."};
  case Kind::InvalidSpirv:
    return {"Invalid SPIR-V", "A valid program is compiled, without a "
                              "diagnostic, to a binary that is not valid."};
  case Kind::Crash:
    return {"Crash", "The compiler or a driver dies where it should give a "
                     "result or a diagnostic."};
  case Kind::Hang:
    return {"Hang", "The compiler or a driver does not finish within its "
                    "limits of time and memory."};
  case Kind::RoundTrip:
    return {"Failed round trip", "A program that is written and read again is "
                                 "not the program that it was."};
  case Kind::BrokenInvariant:
    return {"Broken invariant", "A pass breaks a rule that no output buffer "
                                "shows, such as an order between operations."};
  case Kind::AcceptsInvalid:
    return {"Invalid program accepted",
            "A program that breaks a rule of its dialect gets no diagnostic."};
  case Kind::CompileError:
    return {"Valid program not compiled",
            "A whole compiler takes a valid program in, and then fails on it."};
  }
  llvm_unreachable("a kind without a meaning");
}

/// GitHub's code scanning requires both descriptions, and the help.
static Object ruleFor(Kind kind) {
  auto [title, description] = meaningOf(kind);
  return Object{
      {"id", nameOf(kind)},
      {"shortDescription", Object{{"text", title}}},
      {"fullDescription", Object{{"text", description}}},
      {"help",
       Object{
           {"text",
            description.str() +
                " The alert points at a small program that shows it. To see "
                "the evidence, run 'phifuzz check' on that file, with the "
                "options in the result's 'replay' property. 'phifuzz export' "
                "makes a regression test of it for stock tools."}}}};
}

void printSarif(llvm::raw_ostream &out, const Summary &summary) {
  std::set<Kind> kinds;
  Array results;
  for (const auto *found : summary.sortedFindings()) {
    const auto &[id, entry] = *found;
    const Finding &finding = entry.finding;
    if (entry.state == "fixed")
      continue;
    kinds.insert(finding.kind);
    Object place{
        {"artifactLocation", Object{{"uri", asUri(entry.file)}}},
        {"region", Object{{"startLine", std::max(finding.line, 1U)},
                          {"startColumn", std::max(finding.column, 1U)}}}};
    results.push_back(Object{
        {"ruleId", nameOf(finding.kind)},
        {"level", entry.finding.known ? "note" : "error"},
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
  for (Kind kind : kinds)
    rules.push_back(ruleFor(kind));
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
