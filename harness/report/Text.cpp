#include "harness/report/Text.h"

#include "harness/blame/ScriptBlame.h"
#include "harness/triage/Identity.h"

using llvm::formatv;
using llvm::StringRef;

namespace phifuzz {

std::string printable(StringRef text) {
  std::string result = text.str();
  std::ranges::replace_if(
      result,
      [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7f; }, ' ');
  return result;
}

static std::string accusation(const Finding &finding) {
  std::string who =
      finding.inDriver ? "the driver " + finding.pass : finding.pass;
  if (finding.pass == stage::runtime)
    who = "the runtime";
  if (StringRef transform = transformOf(finding);
      !transform.empty() && transform != finding.pattern)
    who += " (" + transform.str() + ", " + finding.pattern + ")";
  else if (!finding.pattern.empty())
    who += " (" + finding.pattern + ")";
  std::string onOp = finding.op.empty() ? "" : " on " + finding.op;
  switch (finding.kind) {
  case Kind::WrongResult:
    return who +
           (finding.pass == stage::runtime ? " gives a wrong result for "
                                           : " miscompiles ") +
           (finding.op.empty() ? "the program" : finding.op);
  case Kind::InvalidIr:
    return who + " makes invalid IR" + onOp;
  case Kind::InvalidSpirv:
    return who + " makes invalid SPIR-V" + onOp;
  case Kind::Crash:
    return who + " crashes" + onOp;
  case Kind::Hang:
    return who + " does not finish" + onOp;
  case Kind::RoundTrip:
    return who +
           (llvm::is_contained(
                {stage::print, stage::bytecode, stage::deserialize},
                StringRef(finding.pass))
                ? " does not give back what it was given"
                : " makes IR that no text can hold") +
           onOp;
  case Kind::BrokenInvariant:
    return who + " breaks a rule" + onOp;
  case Kind::AcceptsInvalid:
    return who + " accepts an invalid program";
  case Kind::CompileError:
    return who + " fails on a valid program";
  }
  llvm_unreachable("every kind is handled");
}

std::string headline(const Finding &finding) {
  constexpr size_t longestDetail = 100;
  StringRef detail = finding.kind == Kind::WrongResult && !finding.inDriver
                         ? ""
                         : plainCause(finding);
  if (finding.symptom == Symptom::BadMemory)
    detail = "a bad access to memory";
  std::string title = accusation(finding);
  if (!detail.empty() && detail != finding.op)
    title += ": " + detail.take_front(longestDetail).str() +
             (detail.size() > longestDetail ? "..." : "");
  if (!finding.listedAs.empty())
    title += " [" + finding.listedAs + "]";
  return title;
}

void printFinding(llvm::raw_ostream &out, const std::string &id,
                  const Entry &entry, StringRef replay) {
  const Finding &finding = entry.finding;
  std::string position = entry.file;
  if (finding.line)
    position += formatv(":{0}:{1}", finding.line, finding.column);
  out << printable(position + ": " + nameOf(finding.kind).str() + ": " +
                   headline(finding))
      << '\n';

  auto line = [&](StringRef label, StringRef text) {
    out << formatv("  {0,-11} {1}\n", printable(label),
                   printable(text.split('\n').first));
  };
  line("what", finding.summary);
  for (const Evidence &evidence : finding.evidence)
    line(evidence.label, evidence.text);
  std::string notes = id + (entry.finding.known ? ", known" : ", new");
  if (finding.flaky)
    notes += ", flaky";
  if (entry.state != "open")
    notes += ", " + entry.state;
  if (entry.count > 1)
    notes += formatv(", seen {0} times", entry.count);
  line("id", notes);
  // Whole even if a path has a line break, or its quotes would not close.
  if (!replay.empty())
    out << formatv("  {0,-11} {1}\n", "replay", printable(replay));
}

std::string describeVerdicts(const Tally &tally) {
  return formatv(
      "{0} {1}: {2} ok, {3} with a finding, {4} refused, {5} inconclusive",
      tally["cases"], tally["cases"] == 1 ? "case" : "cases",
      tally[Verdict::Ok], tally[Verdict::Finding], tally[Verdict::Refused],
      tally[Verdict::Inconclusive]);
}

std::string describePasses(llvm::ArrayRef<PassRecord> passes) {
  auto count = [&](auto holds) { return llvm::count_if(passes, holds); };
  size_t changed = count([](const PassRecord &pass) {
    return pass.effect == PassEffect::Changed;
  });
  size_t idle = count(
      [](const PassRecord &pass) { return pass.effect == PassEffect::NotRun; });
  return formatv("{0} of {1} {2} changed it", changed, passes.size(),
                 passes.size() == 1 ? "pass" : "passes")
             .str() +
         (idle ? formatv(", {0} had no op to run on", idle).str() : "");
}

static void printPasses(llvm::raw_ostream &out, const Tally &total) {
  constexpr const char *row = "{0,9} {1,9} {2,9}  {3}{4}\n";
  std::map<std::string, Tally::OfPass> passes = total.byPass();
  if (!passes.empty())
    out << formatv(row, "ran", "changed", "compared", "pass", "");
  for (const auto &[name, pass] : passes)
    if (pass.ran > 0 || pass.slow > 0)
      out << formatv(
          row, pass.ran, pass.changed, pass.compared, printable(name),
          pass.slow ? formatv(" (slow on {0})", pass.slow).str() : "");
}

void printCampaign(llvm::raw_ostream &out, const Summary &summary) {
  constexpr size_t reasonsShown = 5;
  size_t fresh = 0;
  for (const auto *finding : summary.sortedFindings()) {
    const auto &[id, entry] = *finding;
    fresh += !entry.finding.known;
    printFinding(out, id, entry, summary.replayCommand(entry));
    out << '\n';
  }
  printPasses(out, summary.total());
  for (const auto &[generator, tally] : summary.tallies) {
    out << formatv("{0,-9} {1}\n", generator, describeVerdicts(tally));
    auto reasons = tally.commonReasons();
    for (const auto &[count, reason] :
         llvm::ArrayRef(reasons).take_front(reasonsShown))
      out << formatv("{0,16}  {1}\n", count, printable(reason));
  }
  Tally total = summary.total();
  out << formatv("{0}, {1:f0} s, {2:f0} CPU-s. {3}\n", summary.toolchain,
                 summary.seconds, summary.cpuSeconds, describeVerdicts(total));
  out << formatv("Run on the reference {0}, as SPIR-V {1}",
                 total["executed/reference"], total["executed/spirv"]);
  for (const auto &[driver, count] : total.group("driver"))
    out << formatv(", on {0} {1}", driver, count);
  if (summary.coverage.firings > 0)
    out << formatv("\nReached {0} blocks and {1} patterns",
                   summary.coverage.blocks, summary.coverage.patterns);
  out << formatv("\n{0} findings, {1} of them new\n", summary.findings.size(),
                 fresh);
}

} // namespace phifuzz
