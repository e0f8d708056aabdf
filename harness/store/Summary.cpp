#include "harness/store/Summary.h"

#include "core/Usage.h"

#include "core/Files.h"

namespace phifuzz {

void Tally::add(const Outcome &outcome) {
  // A downstream tool's diagnostics may never repeat.
  constexpr size_t maxNames = 1000;
  ++counts["cases"];
  ++counts["verdict/" + nameOf(outcome.verdict).str()];
  if (!outcome.reason.empty()) {
    std::string name = "reason/" + outcome.reason;
    ++counts[counts.size() < maxNames || counts.contains(name)
                 ? name
                 : "reason/others"];
  }
  counts["executed/reference"] += outcome.executed.reference;
  counts["executed/spirv"] += outcome.executed.spirv;
  counts["executed/compared"] += outcome.executed.compared;
  for (const std::string &driver : outcome.executed.drivers)
    ++counts["driver/" + driver];
  // A pass that runs twice counts once.
  std::set<std::string> names;
  for (const PassRecord &pass : outcome.passes) {
    if (pass.effect != PassEffect::NotRun)
      names.insert("ran/" + pass.name);
    if (pass.effect == PassEffect::Changed)
      names.insert("changed/" + pass.name);
    if (pass.effect == PassEffect::Changed && pass.isCompared)
      names.insert("compared/" + pass.name);
  }
  // Of the cases whose passes were tracked, like the rest.
  if (outcome.verdict == Verdict::Refused && !outcome.pass.empty() &&
      !outcome.passes.empty())
    names.insert("refused/" + outcome.pass);
  if (!outcome.slowPass.empty())
    names.insert("slow/" + outcome.slowPass);
  for (const std::string &name : names)
    ++counts[name];
}

std::map<std::string, Tally::OfPass> Tally::byPass() const {
  std::map<std::string, OfPass> passes;
  for (auto [name, field] : {std::pair{"ran", &OfPass::ran},
                             {"changed", &OfPass::changed},
                             {"compared", &OfPass::compared},
                             {"refused", &OfPass::refused},
                             {"slow", &OfPass::slow}})
    for (const auto &[pass, count] : group(name))
      passes[pass].*field = count;
  return passes;
}

void Tally::add(const Tally &other) {
  for (const auto &[name, count] : other.counts)
    counts[name] += count;
}

uint64_t Tally::operator[](const std::string &name) const {
  auto found = counts.find(name);
  return found == counts.end() ? 0 : found->second;
}

uint64_t Tally::operator[](Verdict verdict) const {
  return (*this)["verdict/" + nameOf(verdict).str()];
}

std::map<std::string, uint64_t> Tally::group(llvm::StringRef group) const {
  std::map<std::string, uint64_t> members;
  for (const auto &[name, count] : counts)
    if (auto [head, rest] = llvm::StringRef(name).split('/'); head == group)
      members[rest.str()] = count;
  return members;
}

std::vector<std::pair<uint64_t, std::string>> Tally::commonReasons() const {
  std::vector<std::pair<uint64_t, std::string>> reasons;
  for (const auto &[reason, count] : group("reason"))
    reasons.emplace_back(count, reason);
  std::ranges::sort(reasons, std::greater());
  return reasons;
}

Tally Summary::total() const {
  Tally total;
  for (const auto &[generator, tally] : tallies)
    total.add(tally);
  return total;
}

std::vector<const std::pair<const std::string, Entry> *>
Summary::sortedFindings() const {
  std::vector<const std::pair<const std::string, Entry> *> sorted;
  sorted.reserve(findings.size());
  for (const auto &finding : findings)
    sorted.push_back(&finding);
  std::ranges::sort(sorted, {}, [](const auto *finding) {
    const Entry &entry = finding->second;
    return std::tuple(entry.state == "fixed", entry.state != "back",
                      entry.finding.known,
                      entry.finding.kind == Kind::CompileError,
                      entry.firstSeconds, llvm::StringRef(finding->first));
  });
  return sorted;
}

std::string Summary::replayCommand(const Entry &entry) const {
  const char *notAnOption = entry.file.starts_with('-') ? "./" : "";
  return "phifuzz check " + replayOptions +
         quoteForShell(notAnOption + entry.file);
}

double Stopwatch::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

double Stopwatch::cpuSecondsSoFar() {
  return std::chrono::duration<double>(cpuTimeWithChildren()).count();
}

} // namespace phifuzz
