#include "runner/bundle/Transcript.h"

#include "runner/client/Connection.h"

#include <algorithm>

namespace phifuzz::bundle {
namespace {

struct Wording {
  /// After a count.
  const char *counted;
  /// Around the driver's name, in a case's first line. Null for no such line.
  const char *before = nullptr, *after = nullptr;
  bool isFinding = false;
};

/// By verdict.
constexpr Wording wordings[] = {
    {"right"},
    {"wrong", "wrong-result: the driver ", " miscompiles the program", true},
    {"crashed", "crash: the driver ", " crashes", true},
    {"hung", "hang: the driver ", " does not finish", true},
    {"confirmed as miscompiled", "confirmed: ", " shows the compiler's bug",
     true},
    {"not confirmed", "not confirmed: ", " does not show the compiler's bug"},
    {"skipped"},
    {"inconclusive", "inconclusive: nothing is held against ", ""},
};

const Wording &wordingOf(Verdict verdict) {
  return wordings[static_cast<size_t>(verdict)];
}

} // namespace

void printLine(FILE *out, std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  std::fprintf(out, "%s\n", text.c_str());
  std::fflush(out);
}

Transcript::Transcript(FILE *out, const job::Device &device)
    : out(out), name(runner::shortName(device)) {
  printLine(out, device.name + "  [" + device.driver + "]");
}

void Transcript::add(const Outcome &outcome) {
  ++counts[outcome.verdict];
  if (outcome.verdict == Verdict::Skipped)
    ++reasons[outcome.summary];
  const Wording &wording = wordingOf(outcome.verdict);
  if (!wording.before)
    return;
  printLine(out, outcome.subject.name + ": " + wording.before + name +
                     wording.after);
  auto print = [&](std::string label, const std::string &text) {
    constexpr size_t labelWidth = 11;
    label.resize(std::max(label.size(), labelWidth), ' ');
    printLine(out, "  " + label + " " + text);
  };
  const Miscompilation &bug = outcome.subject.miscompilation;
  if (!bug.headline.empty()) {
    print("bug", bug.headline);
    for (const Line &line : bug.evidence)
      print(line.label, line.text);
  }
  print(bug.headline.empty() ? "what" : name, outcome.summary);
  for (const Line &line : outcome.evidence)
    print(line.label, line.text);
}

std::string Transcript::totals() const {
  size_t cases = 0;
  std::string parts;
  for (auto [verdict, count] : counts) {
    parts += (cases ? ", " : ": ") + std::to_string(count) + " " +
             wordingOf(verdict).counted;
    cases += count;
  }
  return name + ": " + std::to_string(cases) +
         (cases == 1 ? " case" : " cases") + parts;
}

void Transcript::finish() const {
  printLine(out, totals());
  for (const auto &[reason, count] : reasons)
    printLine(out, "  " + std::to_string(count) + " skipped: " + reason);
}

bool Transcript::hasFinding() const {
  return std::ranges::any_of(counts, [](const auto &count) {
    return wordingOf(count.first).isFinding;
  });
}

bool Transcript::ranAnything() const {
  return counts.size() > counts.count(Verdict::Skipped);
}

} // namespace phifuzz::bundle
