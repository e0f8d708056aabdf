#pragma once

#include "core/Pipeline.h"

namespace phifuzz::timing {

/// Times of different versions cannot be compared. Any change to a program of
/// `Workloads.cpp` makes a new one.
constexpr unsigned workloadVersion = 1;

/// Every size is a multiple of this many ops.
constexpr unsigned sizeStep = 40;

/// A program that grows by repeating one piece, each using the one before. So
/// it has the same mix of ops at every size, and a pass that slows down on it
/// does so for the size alone.
struct RepeatedPiece {
  llvm::StringRef start;
  /// `$` stands for the piece's number, from 1, and `~` for the number before.
  llvm::StringRef piece;
  /// Here `$` is the number of the last piece.
  llvm::StringRef end;
  /// About how many ops a piece has. It divides `sizeStep`.
  unsigned opsPerPiece;
};

struct Workload {
  llvm::StringRef name;
  const RepeatedPiece *shape;
  /// The passes that turn the shape's program into the workload.
  llvm::StringRef preparation = {};

  /// One `module` of about `size` ops, before the preparation.
  std::string write(unsigned size) const;
};

llvm::ArrayRef<Workload> allWorkloads();

} // namespace phifuzz::timing
