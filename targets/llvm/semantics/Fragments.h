#pragma once

// Matrices whose elements are dealt out to the lanes of a subgroup.

#include "targets/llvm/semantics/Device.h"

namespace phifuzz::reference {

struct Fragment {
  unsigned rows, columns;
  /// The row and the column of a lane's element.
  std::function<std::pair<unsigned, unsigned>(unsigned lane, unsigned number)>
      place;
  /// The running lane's.
  Regs elements;
};

/// The row and the column of each element of the running lane.
llvm::SmallVector<std::pair<Reg, Reg>>
ownPlaces(Decoder &decoder, const Fragment &fragment, unsigned lanes);

/// The running lane's part of `a * b + c`. The run is undecided in a subgroup
/// of another size.
Regs multiplyFragments(Decoder &decoder, const Fragment &a, const Fragment &b,
                       const Fragment &c, unsigned lanes, bool isSigned = true);

} // namespace phifuzz::reference
