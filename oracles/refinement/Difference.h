#pragma once

#include "oracles/refinement/Baseline.h"
#include "oracles/refinement/Signature.h"

namespace phifuzz::refinement {

/// Whether a program that gave `expected` may be compiled into one that gives
/// `actual`. Integers of two widths are compared in the bits that both have.
bool allows(machine::TypedValue expected, machine::TypedValue actual);

/// Where a run has one of its outputs.
struct Place {
  enum Kind { Buffer, Result, Global, Event };
  Kind kind = Buffer;
  /// Of the argument, result or event.
  size_t number = 0;
  std::string global;
  /// None for the output as a whole: its shape, or the call.
  std::optional<size_t> element;

  /// "arg1[0]", "result0".
  std::string name(const Run &run) const;
  /// What the run has there: "77", "undefined".
  std::string valueIn(const Run &run) const;
  /// Both, and the cause of a value that is not known.
  std::string describe(const Run &run) const;
};

/// The first output of `actual` that `expected` does not allow. Both runs have
/// finished, or both aborted.
std::optional<Place> findDifference(const Run &expected, const Run &actual);

/// A sorted hash for each value of `actual` that `expected` does not allow.
/// None if a call or a shape is wrong.
std::vector<uint64_t> hashWrongOutputs(const Run &expected, const Run &actual);

/// The cause of the first value that `actual` leaves undecided although
/// `expected` has it. No difference shows there, and no agreement either.
std::optional<machine::Cause> findUndecided(const Run &expected,
                                            const Run &actual);

/// How the runs differ at `place`, a result of `findDifference`.
Symptom symptomAt(const Place &place, const Run &expected, const Run &actual);

/// Whether the runs pass their values to an external function in different
/// forms, so that their calls cannot be compared.
bool callsDifferently(const Run &expected, const Run &actual);

/// `[1, 2, 3]`, with at most `limit` elements spelled out.
std::string formatArray(const Array &array, bool asList,
                        size_t limit = SIZE_MAX);

} // namespace phifuzz::refinement
