#pragma once

#include "generators/kernel/KernelPlan.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz::gen::kernel {

/// Memory whose elements all hold defined values.
struct Memory {
  std::string name;
  std::string type;
  Type element;
  /// The extents of the dimensions that a statement may index freely.
  std::vector<int64_t> extents;
  /// The first subscript, if each invocation has a row to itself.
  std::string row = {};
  bool writable = true;
  /// Whether it is an argument of the entry.
  bool isBuffer = false;
  /// How often an access has constant subscripts.
  unsigned constantPercent = 55;
};

/// A buffer in which each observed value has a slot of its own.
struct Output {
  std::string name;
  Type element;
  unsigned slots = 0;

  /// The alias that stands for its type, since the size is known last.
  std::string alias() const { return "!out_" + element.str(); }
};

struct Callee {
  std::string name;
  std::vector<Type> parameters;
  std::vector<Type> results;
};

/// The function being written, and where in it the next statement goes.
struct Body {
  Body(const KernelPlan &plan, Choices &choices, Writer &out)
      : plan(plan), choices(choices), out(out),
        builder(choices, out, plan.palette) {}

  const KernelPlan &plan;
  Choices &choices;
  Writer &out;
  Builder builder;

  std::vector<Callee> callees;
  std::vector<Memory> memories;
  /// Empty in a function other than the entry.
  std::vector<Output> outputs;

  /// The invocation's number among all, if there are several, and within its
  /// workgroup, if there is `shared` memory.
  std::string invocation;
  std::string localInvocation;
  /// An element for each invocation of a workgroup.
  std::optional<Memory> shared;
  /// A buffer that all invocations update, each element by one kind of atomic.
  std::optional<Memory> counters;

  /// The regions around this point, and at most how often it is reached.
  unsigned depth = 0;
  unsigned repeats = 1;
  /// The depth at which no further region is opened.
  unsigned maxDepth = 3;
  /// Whether all invocations of a workgroup get here together.
  bool uniform = true;
  /// The size of `out` at which the innermost region has enough statements.
  unsigned limit = 0;

  bool isEntry() const { return !outputs.empty(); }
  /// With `percent` chance, whether this case may use `feature`.
  bool draw(unsigned percent, llvm::StringRef feature) {
    return choices.percent(percent) &&
           choices.takeCommon(builder.feature(feature));
  }
  std::string indexConstant(int64_t number) {
    return builder.constant(indexType, number).name;
  }
};

/// Stands for a nested region while it lives.
class Region {
public:
  /// It runs at most `trips` times for each time that its parent does.
  Region(Body &body, unsigned trips, bool uniform);
  Region(const Region &) = delete;
  ~Region();

private:
  Body &body;
  Builder::Scope scope;
  unsigned repeats;
  bool uniform;
  unsigned limit;
  size_t memoryCount;
};

/// Writes random statements up to the body's limit.
void emitStatements(Body &body);

/// Writes a statement, or nothing if it does not fit here or is denied.
using Statement = void(Body &);

// ControlFlow.cpp
Statement emitIf, emitGuardedDivision, emitSwitch, emitExecuteRegion, emitCall;
/// Up to `most` types for the results of the region op `op`.
std::vector<Type> drawCarriedTypes(Body &body, llvm::StringRef op,
                                   unsigned most);
/// Fresh names for values of `types`.
std::vector<Value> nameValues(Body &body, llvm::ArrayRef<Type> types);
std::vector<Value> pickValues(Body &body, llvm::ArrayRef<Type> types);
/// `%a, %b = `, or nothing for no values.
std::string assignTo(llvm::ArrayRef<Value> results);
/// ` %a, %b : i32, f32`, or nothing for no values.
std::string typedOperands(llvm::ArrayRef<Value> values);
/// `%a: i32, %b: f32`.
std::string declareAll(llvm::ArrayRef<Value> values);
void addAll(Body &body, llvm::ArrayRef<Value> values);
/// Observes what is still unused in the region, and ends it.
void emitYield(Body &body, llvm::ArrayRef<Value> values);

// Loops.cpp
Statement emitFor, emitWhile;

// Memory.cpp
Statement emitLoad, emitStore, emitAlloca, emitScratch, emitView,
    emitPrivateAtomic;
std::string memrefType(llvm::ArrayRef<int64_t> extents, Type element,
                       llvm::StringRef suffix);
/// A view of the one-dimensional `memory` with its elements in two rows.
Memory expandShape(Body &body, Memory memory);
/// `%name[%i, %j]` for a random element.
std::string pickElement(Body &body, const Memory &memory);
/// Stores the values of the innermost scope that nothing has used to outputs.
/// Outside the entry it does nothing.
void observeUnused(Body &body);

/// One way to use a vector type.
struct VectorRow {
  llvm::StringRef name;
  void (*emit)(Body &, Type);
  /// The first release that has it, and lowers it if any does.
  unsigned since = 0;
  /// Whether it has a lowering to SPIR-V.
  bool lowers = true;
};

// VectorAccess.cpp
llvm::ArrayRef<VectorRow> vectorAccessRows();

// Vectors.cpp
Statement emitVectorOp;
/// A way to combine values, as reductions of vector and gpu spell it.
struct Reduction {
  llvm::StringRef kind;
  /// Whether every order gives one result, so that later ops may use it.
  bool isExact = true;
};
Reduction drawReduction(Body &body, Type type);
void addReduced(Body &body, Reduction reduction, const Value &result);
/// The type of `rows` vectors of type `row`.
std::string matrixOf(unsigned rows, Type row);
/// A vector made of scalars in scope.
Value buildVector(Body &body, Type type);
Value extractLane(Body &body, const Value &vector, unsigned lane);
std::vector<std::string> vectorOpNames();

// Partial.cpp
Statement emitTable, emitComplex, emitBranches;

// Parallel.cpp
Statement emitId, emitBarrier, emitExchange, emitCounterUpdate, emitShuffle,
    emitRotate, emitReduce;
/// Sets the body's `invocation` and `localInvocation`.
void numberInvocations(Body &body);
/// The kinds of `memref.atomic_rmw` on integers whose order does not matter.
llvm::ArrayRef<llvm::StringRef> commutingAtomics();
std::vector<std::string> idOpNames();

} // namespace phifuzz::gen::kernel
