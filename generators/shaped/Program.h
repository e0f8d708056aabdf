#pragma once

#include "core/Case.h"
#include "generators/Writer.h"
#include "generators/shaped/Shaped.h"

namespace phifuzz::gen::shaped {

/// An SSA value.
struct Item {
  std::string name;
  Shaped type;

  /// `%v1 : type`.
  std::string typed() const { return cat(name, " : ", type.str()); }
};
using Items = std::vector<Item>;

/// `%a, %b`; `i32, f32`; and `%a, %b : i32, f32`, or nothing.
std::string namesOf(ArrayRef<Item> items);
std::string typesOf(ArrayRef<Item> items);
std::string typed(ArrayRef<Item> items);

/// One function, `@main`. Whatever an op needs and nothing has made becomes an
/// argument or a constant, and what nothing uses becomes a result.
class Program {
public:
  /// What is decided before the first op.
  struct Plan {
    /// The types of its data. The first is the usual one.
    std::vector<Element> elements = {word};
    /// The extents that are drawn.
    Shape extents = {1, 1, 2, 2, 3, 4, 4, 5};
    unsigned dynamicPercent = 0;
    unsigned constantPercent = 15;
    unsigned controlPercent = 8;
    /// What holds data in memory.
    std::vector<Shaped::Kind> memories = {Shaped::Tensor};
    unsigned mostRank = 4;
    /// Whether constant tensors are `tosa.const`.
    bool isTosa = false;
    /// Whether most buffers are allocated, filled from arguments and returned
    /// by rows, for a pass that cannot change an argument's type. Their rank is
    /// 2 at most, and no region is open.
    bool ownsBuffers = false;
    /// A factor on how many elements a value may have, and trips an op.
    int64_t scale = 1;
    /// Whether it is as a model's: only tensors go in and out, and open sizes
    /// are those of its arguments.
    bool isModel = false;
  };
  using Filter = llvm::function_ref<bool(const Shaped &)>;

  Program(Choices &choices, Plan plan)
      : choices(choices), plan(std::move(plan)) {}

  Element drawElement();
  int64_t drawExtent() { return choices.pick(plan.extents); }
  Shaped::Kind drawMemory() { return choices.pick(plan.memories); }
  Shaped drawType(Shaped::Kind kind, size_t leastRank = 0, size_t mostRank = 3);
  /// Leaves some extents of a tensor or a memref open.
  Shaped loosened(Shaped type);

  /// A value in scope, most often a recent one.
  std::optional<Item> find(Filter filter);
  /// Such a value of that kind, or else a new one.
  Item source(Shaped::Kind kind, size_t leastRank = 0, size_t mostRank = 3);
  Item obtain(const Shaped &type);
  /// A constant or an argument.
  Item fresh(const Shaped &type);
  Item argument(const Shaped &type);
  Item constant(const Shaped &type, StringRef value);
  /// All elements are `number`.
  Item splat(const Shaped &type, int64_t number);

  std::string index(int64_t number);
  /// The same where the compiler cannot see it.
  std::string hidden(int64_t number);
  /// An index from 0 to `highest`: a constant, or one that an input chooses.
  std::string upTo(int64_t highest);
  /// The `?` of a type, as values.
  std::string dynamicSizes(const Shaped &type);
  /// An `i1` vector from any of the ops that make masks.
  Item mask(const Shape &shape);

  /// Writes an op with one result, which later ops may use.
  template <typename... Parts>
  Item define(const Shaped &type, const Parts &...parts) {
    return add({out.define(parts...), type});
  }
  Item add(Item item);
  /// Writes a region's ops. The values that they make stay inside.
  void within(llvm::function_ref<void()> body);
  /// Notes a use that did not come from `find`.
  void use(const Item &item);

  Case finish();

  Choices &choices;
  Plan plan;
  Writer out;
  /// What stands before the function.
  std::string globals;
  /// How many regions are open.
  unsigned depth = 0;
  /// The induction variables of those that are loops.
  std::vector<std::string> counters;

private:
  struct Entry {
    Item item;
    bool isUsed = false;
  };

  Item allocate(const Shaped &type);
  /// Gives `access` the dialect that moves each row, and the row's place and
  /// type.
  void forEachRow(
      const Item &buffer,
      llvm::function_ref<void(StringRef, StringRef, const Shaped &)> access);

  std::vector<Entry> scope;
  Items ownBuffers;
  Items parameters;
  Inputs inputs;
};

} // namespace phifuzz::gen::shaped
