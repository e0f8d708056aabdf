#pragma once

#include "oracles/refinement/InputChooser.h"

namespace phifuzz::refinement {

/// The scalars of an input set that the case leaves open and the program reads.
class InputSpace {
public:
  struct Slot {
    unsigned argument;
    size_t element;
    /// See `rangeOf`.
    machine::Type type;

    uint64_t in(const InputSet &inputs) const;
    void set(InputSet &inputs, uint64_t bits) const;
  };

  InputSpace(const Signature &signature, const Given &given, bool narrowIndex);

  bool empty() const { return open.empty(); }
  void forEachSlot(const InputSet &inputs,
                   llvm::function_ref<void(const Slot &)> visit) const;

  /// How many input sets there are like `inputs`, if that is at most `limit`
  /// and no other shapes are possible.
  std::optional<uint64_t> sizeWithin(uint64_t limit,
                                     const InputSet &inputs) const;
  /// Makes `inputs` set `number` of those.
  void enumerate(uint64_t number, InputSet &inputs) const;

private:
  friend class Crossing;

  /// The position of each open argument, and its range.
  std::vector<std::pair<unsigned, machine::Type>> open;
  bool hasOpenShape = false;
};

/// Every pair or triple of boundary values, each spread over an input set so
/// that it meets in neighbouring elements and in neighbouring arguments.
class Crossing {
public:
  Crossing(const InputSpace &space, const Constants &constants,
           unsigned length);

  uint64_t size() const { return count; }
  /// Any first few numbers are a fair sample of all.
  void apply(uint64_t number, InputSet &inputs) const;

private:
  const InputSpace &space;
  unsigned length;
  /// For each open argument.
  std::vector<std::vector<uint64_t>> boundaries;
  uint64_t radix = 1, count = 1;
};

} // namespace phifuzz::refinement
