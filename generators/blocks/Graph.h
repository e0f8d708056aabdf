#pragma once

#include "generators/Choices.h"

namespace phifuzz::gen {

/// One block of a planned function.
struct Node {
  enum Exit { Return, Branch, Conditional, Switch, Invoke };
  Exit exit = Return;
  /// An invoke's are its normal and its unwind destination.
  std::vector<unsigned> successors;
  /// Every edge goes to a higher rank, but that the first edge of a
  /// `Conditional` may go back. Taking such an edge costs fuel.
  unsigned rank = 0;
  /// Decides the ops and the arguments. Blocks that share it look alike.
  uint64_t shape = 0;
  bool hasTwin = false;
  bool isLandingPad = false;
};

/// Block 0 is the entry.
using Graph = std::vector<Node>;

/// A graph of about `size` blocks. Only the llvm dialect has invokes.
Graph planGraph(Choices &choices, unsigned size, bool withInvokes);

/// The blocks that the entry reaches, each after those that dominate it.
std::vector<unsigned> reachableBlocks(const Graph &graph);

/// Whether every way from the entry to `block` passes through `dominator`.
bool dominates(const Graph &graph, unsigned dominator, unsigned block);

/// The number of edges that lead to `block`.
unsigned countEdgesTo(const Graph &graph, unsigned block);

} // namespace phifuzz::gen
