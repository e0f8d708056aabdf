#pragma once

#include "runner/bundle/Bundle.h"

#include <cstdio>

namespace phifuzz::bundle {

/// Prints a line without the characters that steer a terminal.
void printLine(FILE *out, std::string text);

/// Tells the user what one device does with a bundle.
class Transcript {
public:
  Transcript(FILE *out, const job::Device &device);

  /// Counts an outcome, and prints it if it calls for a look.
  void add(const Outcome &outcome);
  /// "12 cases: 11 agree, 1 skipped".
  std::string totals() const;
  /// Prints the totals, and why cases were skipped.
  void finish() const;

  bool hasFinding() const;
  bool ranAnything() const;

private:
  FILE *out;
  std::string name;
  std::map<Verdict, size_t> counts;
  std::map<std::string, size_t> reasons;
};

} // namespace phifuzz::bundle
