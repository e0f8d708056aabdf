#pragma once

#include "generators/common/Builder.h"
#include "generators/loops/Index.h"
#include "generators/loops/LoopPlan.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz::gen::loops {

/// One element of an array.
struct Cell {
  Array array;
  std::vector<Index> subscripts = {};
};

/// What the iterations of a parallel loop may touch, so that they do not race.
/// They write only their own cell and what they allocate.
struct Independence {
  /// The memory that the loop writes. Of this an iteration reads only its cell.
  std::string root;
  /// Arrays that are deeper than this are private to an iteration.
  unsigned depth = 0;
  /// Absent until every loop of the nest has been entered.
  std::optional<Cell> cell;
};

/// The host function being written: what is in scope, and its signature, which
/// grows whenever the body wants an array that it does not have.
class Function {
public:
  Function(Choices &choices, Writer &out, const LoopPlan &plan);

  /// Stands for a region: what is defined while it lives ends with it.
  class Scope {
  public:
    explicit Scope(Function &function, int64_t trips = 1);
    Scope(const Scope &) = delete;
    ~Scope();

  private:
    Function &function;
    Builder::Scope values;
    size_t variableCount;
    int64_t outerTrips;
    std::optional<Independence> outerIndependence;
  };

  bool isEmpty() const { return out.size() == linesBefore; }

  /// One of this program's few extents, so that shapes often agree.
  int64_t randomExtent() { return choices.pick(extents); }
  Extents randomShape(size_t minRank = 0);
  /// An array of this program's kind, with a fresh name. Nothing defines it
  /// yet.
  Array newArray(Extents shape);
  /// The same, of the type of the tensor `model`.
  Array newArrayLike(const Array &model);
  /// Hides some extents of `array`, if this case has dynamic shapes.
  void hideSomeDims(Array &array);

  /// Puts `array`, whose elements are all initialised, in scope.
  Array add(Array array);
  /// A new memref argument, which is not put in scope.
  Array addBuffer(Extents shape);
  /// A new argument as an array of this program's kind, in scope.
  Array addInput(Extents shape);

  /// An array in scope, by preference a recent one.
  std::optional<Array> find(llvm::function_ref<bool(const Array &)> fits);
  /// An array to read, from the scope if it can be. It counts as read.
  Array read();
  Array read(const Extents &shape);
  void markRead(const Array &array);
  void markWritten(const Array &array);
  std::vector<Array> unreadArrays() const;
  bool mayRead(const Array &array) const;
  bool mayWrite(const Array &array) const;

  /// The value of one extent, as `dim` gives it.
  std::string writeDim(const Array &array, size_t dim);
  /// A value equal to `extent` that, if possible, the compiler cannot know.
  std::string writeOpaque(int64_t extent);
  /// The operands that allocate `array`: `%n, %m`.
  std::string writeHiddenExtents(const Array &array);
  /// The SSA value of an expression.
  std::string materialize(const Index &index);
  /// `%a[%i, %j]`, for an op that takes values.
  std::string writeAccess(const Cell &cell);

  /// Lets the scalar ops that follow use an index value.
  void addIndexValue(const std::string &name);
  /// Writes a few scalar ops over the values in scope.
  void compute();
  /// An element that depends on all that this region has not used yet.
  Value collect();

  Choices &choices;
  Writer &out;
  const LoopPlan &plan;
  Builder builder;
  Traits traits;

  /// The arguments: an i32 and an element, then the arrays.
  const Value seed;
  const Value scalar;
  std::vector<Array> parameters;

  /// The induction variables and symbols in scope.
  std::vector<Index> variables;
  /// Present inside a parallel loop.
  std::optional<Independence> independence;
  /// While set, arrays with hidden extents are neither found nor made.
  bool wantsStaticShapes = false;
  /// How deep the current region is, and how often it runs at most.
  unsigned depth = 0;
  int64_t trips = 1;

private:
  void setUnread(const Array &array, bool isUnread);

  unsigned linesBefore;
  Extents extents;
  std::vector<Array> arrays;
};

/// One kind of statement.
struct Statement {
  /// Empty for one that every case may use.
  llvm::StringRef feature;
  unsigned weight;
  void (*emit)(Function &);
  /// Null if it may stand anywhere.
  bool (*fits)(const Function &) = nullptr;
};

/// Writes one of `statements`, of which one at least needs no feature.
void emitOneOf(Function &function, llvm::ArrayRef<Statement> statements);

inline bool isNotLowered(const Function &function) {
  return function.plan.goal != LoopPlan::Spirv;
}

} // namespace phifuzz::gen::loops
