#pragma once

#include "generators/nearmiss/Rule.h"
#include "generators/openacc/Clauses.h"

namespace phifuzz::openacc {

/// The smallest valid instance of an op, about to be made into a near miss or
/// its twin.
struct Site {
  Builder &builder;
  GenericOp op;
  bool broken;
  /// Two different device types.
  llvm::StringRef device;
  llvm::StringRef otherDevice;

  template <typename T>
  T either(T keeping, T breaking) const {
    return broken ? breaking : keeping;
  }

  /// One of the op's clauses that `matches` holds for.
  const Clause &someClause(bool (*matches)(const Clause &));
  /// Gives a clause that is per device type one value for `target`.
  void addValue(const Clause &clause, llvm::StringRef target);
  /// Writes a data entry op, and returns its result.
  Value entry(llvm::StringRef name);
};

/// Writes programs of one op, which `change` has a say in.
nearmiss::Write edit(std::function<void(Site &)> change);

/// The same, but `change` must supply the op's data operands.
nearmiss::Write editData(std::function<void(Site &)> change);

} // namespace phifuzz::openacc
