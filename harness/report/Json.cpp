#include "harness/report/Json.h"

#include "harness/report/Escape.h"
#include "harness/report/Text.h"
#include "harness/store/Store.h"

#include "llvm/Support/JSON.h"

namespace json = llvm::json;

namespace phifuzz {
namespace {

constexpr int summaryFormatVersion = 1;

json::Value textOrNull(llvm::StringRef bytes) {
  return bytes.empty() ? json::Value(nullptr) : asUtf8(bytes);
}

void writeSeconds(json::OStream &out, llvm::StringRef key, double seconds) {
  out.attributeBegin(key);
  out.rawValue(llvm::formatv("{0:f2}", seconds).str());
  out.attributeEnd();
}

void writeCounts(json::OStream &out, llvm::StringRef key,
                 const std::map<std::string, uint64_t> &counts) {
  out.attributeObject(key, [&] {
    for (const auto &[name, count] : counts)
      out.attribute(asUtf8(name), count);
  });
}

void writeTally(json::OStream &out, const Tally &tally) {
  out.attribute("cases", tally["cases"]);
  out.attributeObject("verdicts", [&] {
    for (Verdict verdict : {Verdict::Ok, Verdict::Finding, Verdict::Refused,
                            Verdict::Inconclusive})
      out.attribute(nameOf(verdict), tally[verdict]);
  });
  writeCounts(out, "reasons", tally.group("reason"));
  out.attributeObject("executed", [&] {
    for (const char *name : {"reference", "spirv", "compared"})
      out.attribute(name, tally[std::string("executed/") + name]);
    writeCounts(out, "drivers", tally.group("driver"));
  });
}

void writeFinding(json::OStream &out, const std::string &id,
                  const Entry &entry) {
  const Finding &finding = entry.finding;
  out.attribute("id", id);
  out.attribute("kind", nameOf(finding.kind));
  out.attribute("blame", finding.inDriver ? "driver" : "compiler");
  out.attribute("pass", asUtf8(finding.pass));
  out.attribute("pattern", textOrNull(finding.pattern));
  out.attribute("op", textOrNull(finding.op));
  out.attribute("title", asUtf8(headline(finding)));
  out.attribute("symptom", textOrNull(nameOf(finding.symptom)));
  out.attribute("listed_as", textOrNull(finding.listedAs));
  out.attribute("summary", asUtf8(finding.summary));
  out.attribute("status", entry.finding.known ? "known" : "new");
  out.attribute("state", entry.state);
  out.attribute("flaky", finding.flaky);
  out.attribute("count", entry.count);
  writeSeconds(out, "first_seconds", entry.firstSeconds);
  out.attribute("found_at",
                entry.foundAt ? json::Value(entry.foundAt) : nullptr);
  out.attribute("ops", entry.ops);
  out.attribute("file", asUtf8(entry.file));
  out.attributeArray("other_files", [&] {
    if (entry.foundAt)
      for (const std::string &file : otherCasesBeside(entry.file))
        out.value(asUtf8(file));
  });
  out.attributeArray("evidence", [&] {
    for (const Evidence &line : finding.evidence)
      out.value(json::Object{{"label", asUtf8(line.label)},
                             {"text", asUtf8(line.text)}});
  });
}

void writeResult(json::OStream &out, const CaseResult &result) {
  out.attribute("file", asUtf8(result.file));
  out.attribute("line", result.line);
  out.attribute("verdict", nameOf(result.verdict));
  out.attribute("reason", asUtf8(result.reason));
  out.attribute("oracles", result.oracles);
  out.attribute("findings", result.findings);
  out.attribute("pipeline", asUtf8(result.pipeline));
}

} // namespace

void printJson(llvm::raw_ostream &stream, const Summary &summary) {
  json::OStream out(stream, 2);
  out.object([&] {
    out.attribute("format", summaryFormatVersion);
    out.attribute("toolchain", asUtf8(summary.toolchain));
    writeSeconds(out, "seconds", summary.seconds);
    writeSeconds(out, "cpu_seconds", summary.cpuSeconds);
    writeTally(out, summary.total());
    out.attributeObject("passes", [&] {
      for (const auto &[name, pass] : summary.total().byPass())
        writeCounts(out, asUtf8(name),
                    {{"ran", pass.ran},
                     {"changed", pass.changed},
                     {"compared", pass.compared},
                     {"refused", pass.refused},
                     {"slow", pass.slow}});
    });
    writeCounts(out, "coverage",
                {{"blocks", summary.coverage.blocks},
                 {"patterns", summary.coverage.patterns},
                 {"firings", summary.coverage.firings}});
    if (!summary.results)
      out.attributeObject("generators", [&] {
        for (const auto &[generator, tally] : summary.tallies)
          out.attributeObject(generator, [&] { writeTally(out, tally); });
      });
    out.attributeArray("findings", [&] {
      for (const auto *finding : summary.sortedFindings())
        out.object([&] { writeFinding(out, finding->first, finding->second); });
    });
    if (summary.results)
      out.attributeArray("results", [&] {
        for (const CaseResult &result : *summary.results)
          out.object([&] { writeResult(out, result); });
      });
  });
  stream << '\n';
}

} // namespace phifuzz
