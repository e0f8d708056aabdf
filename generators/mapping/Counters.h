#pragma once

#include "generators/Generator.h"
#include "generators/Writer.h"

namespace phifuzz::gen {

/// One dimension of a loop: its induction variable, and a bound on its values.
struct LoopIndex {
  std::string name;
  int64_t limit;
};

/// Writes the body of `@main`, in which each iteration adds one to an element
/// of its own. One that runs twice, or never, or out of range, then shows in
/// the buffer.
class Counters {
public:
  /// Writes the code for one iteration of the loops around it.
  void count(llvm::ArrayRef<LoopIndex> indices);

  std::string constant(int64_t number);
  /// The same number as an argument, which passes cannot know.
  std::string argument(int64_t number);

  /// The case, without its pipeline. `script` is the body of a transform
  /// sequence on `%root`, if any.
  Case finish(llvm::ArrayRef<std::string> script);

  Writer out;

private:
  std::vector<int64_t> arguments;
  std::vector<int64_t> constants;
  int64_t elements = 0;
};

/// `scf.forall` nests, with a transform script.
Case generateForallNest(Choices &choices, unsigned release);
/// `scf.parallel` nests, with passes.
Case generateParallelNest(Choices &choices, unsigned release);

} // namespace phifuzz::gen
