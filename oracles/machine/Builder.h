#pragma once

#include "oracles/machine/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace phifuzz::machine {

/// The scalars of a vector, a composite, a memref or a list of such values.
using Regs = llvm::SmallVector<Reg, 4>;

struct Label {
  uint32_t id = 0;
};

/// Writes the code of one function. Several may be at work on one program.
///
/// Whatever is built runs safely: a wrong type gives a wrong value and a wild
/// pointer undefined behaviour, never a crash. Only registers and labels must
/// be this builder's own.
class Builder {
public:
  Builder(Program &program, FunctionId function);
  /// Resolves the labels. Running off the end, or to a label that was never
  /// placed, is undefined behaviour.
  void finish();

  /// Tags the instructions that follow, and returns the previous tag.
  uint32_t setOrigin(uint32_t origin);

  // Registers.

  /// The next parameter.
  Reg parameter(Type type);
  /// A register to `move` into: a phi or a block argument.
  Reg variable(Type type);
  /// Costs no instruction, and is valid throughout the function.
  Reg constant(Type type, Value value);
  /// Truncates `bits` to the type.
  Reg constant(Type type, uint64_t bits);
  Reg floatConstant(Type type, double number);
  /// The sign-extended value of a known constant.
  std::optional<int64_t> constantOf(Reg reg) const;
  /// Assigns all at once, so phis may swap.
  void move(llvm::ArrayRef<Reg> to, llvm::ArrayRef<Reg> from);

  // Scalars.

  /// Any op before `Op::Move` that is no conversion. The result has the type of
  /// the first operand, or of a `Select`'s arms, or i1 for a test.
  Reg emit(Op op, llvm::ArrayRef<Reg> operands, Flags flags = 0);
  Reg convert(Op op, Reg operand, Type to, Flags flags = 0,
              Rounding rounding = Rounding::NearestEven);
  /// `relations` is a union of `Relation`s.
  Reg compareFloats(unsigned relations, Reg a, Reg b, Flags flags = 0);
  Reg select(Reg condition, Reg ifTrue, Reg ifFalse);
  /// Wrapping arithmetic for addresses and sizes. It folds constants.
  Reg add(Reg a, Reg b);
  Reg mul(Reg a, Reg b);
  /// Regroups bits into lanes of type `to`, the first lane lowest.
  Regs bitcast(llvm::ArrayRef<Reg> lanes, Type to);
  /// `lanes[index]`, or `otherwise` when the index is out of range.
  Reg pick(llvm::ArrayRef<Reg> lanes, Reg index, Value otherwise);

  // Control. To branch on what is poison or undefined is undefined behaviour.

  Label label();
  void place(Label label);
  /// Each trip of a loop must end in one of these, back to its start.
  void jump(Label target);
  void branch(Reg condition, Label ifTrue, Label ifFalse);
  /// Undefined behaviour, described by `otherwise`, unless `condition` holds.
  void require(Reg condition, llvm::StringRef otherwise);
  /// Aborts the run unless `condition` holds.
  void assertThat(Reg condition);
  void unreachable(llvm::StringRef why);
  Regs call(FunctionId callee, llvm::ArrayRef<Reg> arguments,
            llvm::ArrayRef<Type> results);
  /// An event that a compiler must keep, in order and with its arguments. The
  /// results depend on the name, the run's seed and the number of events so
  /// far.
  Regs callExternal(llvm::StringRef name, llvm::ArrayRef<Reg> arguments,
                    llvm::ArrayRef<Type> results);
  /// No event. The function must outlive the program.
  Regs callHost(const HostFunction &function, llvm::ArrayRef<Reg> arguments,
                llvm::ArrayRef<Type> results);
  /// An event too, which invocations may give in any order.
  void print(llvm::StringRef name, llvm::ArrayRef<Reg> arguments);
  void ret(llvm::ArrayRef<Reg> results = {});

  /// Both arms give values of the same types, which are the result.
  Regs ifElse(Reg condition, llvm::function_ref<Regs()> thenArm,
              llvm::function_ref<Regs()> elseArm);
  void ifThen(Reg condition, llvm::function_ref<void()> thenArm);

  /// Takes the induction variable and the carried values; gives the next ones.
  using LoopBody = llvm::function_ref<Regs(Reg, llvm::ArrayRef<Reg>)>;
  /// Counts from `lower` to below `upper`, and gives the last carried values. A
  /// step that is not positive, or a counter that overflows, is undefined.
  Regs loop(Reg lower, Reg upper, Reg step, llvm::ArrayRef<Reg> initial,
            LoopBody body, bool isUnsigned = false);
  /// The same, where a conflict in memory between two iterations is a race.
  Regs parallelLoop(Reg lower, Reg upper, Reg step, llvm::ArrayRef<Reg> initial,
                    LoopBody body);

  // Memory. It is little-endian, and counted in bytes.

  /// Uninitialised memory.
  Reg allocate(Reg bytes, Space space);
  void free(Reg pointer);
  Reg addressOf(GlobalId global);
  /// `pointer + index * stride`, both signed. With a `bound`, the result is
  /// poison unless `0 <= index < bound`.
  Reg element(Reg pointer, Reg index, Reg stride,
              std::optional<Reg> bound = std::nullopt);
  Reg offset(Reg pointer, int64_t bytes);
  /// From `pointer` to the end of its allocation, as an i64.
  Reg bytesLeft(Reg pointer);
  Reg load(Type type, Reg pointer);
  void store(Reg value, Reg pointer);
  void copy(Reg to, Reg from, Reg bytes);
  /// Stores `op(old, operand)` and gives `old`. An atomic store is `Op::Move`.
  /// It races with the atomics of invocations outside its `scope`.
  Reg atomic(Op op, Reg pointer, Reg operand, Flags flags = 0,
             Scope scope = Scope::Device);
  Reg atomicLoad(Type type, Reg pointer);
  /// Gives the old value.
  Reg compareExchange(Reg pointer, Reg expected, Reg desired,
                      Scope scope = Scope::Device);

  // Invocations.

  /// Runs `body` once for each invocation. `sizes` holds three extents of the
  /// grid, then three of a workgroup. The body may read earlier registers.
  void launch(llvm::ArrayRef<Reg> sizes, llvm::function_ref<void()> body);
  /// The same for a kernel of another program; see `Dispatcher`.
  void dispatch(uint32_t kernel, llvm::ArrayRef<Reg> sizes,
                llvm::ArrayRef<Reg> arguments);
  Reg builtin(Builtin which, unsigned dimension, Type type);
  /// Waits for the whole workgroup, and orders its accesses to `ordered`.
  void barrier(Spaces ordered = AllMemory);
  /// Makes the next barrier order these as well.
  void fence(Spaces ordered);
  /// The `value` of another lane: undefined if there is no such lane. This and
  /// `reduce` are undecided unless all the scope's lanes arrive together.
  Reg shuffle(Scope scope, Reg value, Reg lane);
  /// A `shuffle` in the subgroup that also works among some of its lanes, while
  /// the others are done or wait at a barrier. Any other lane's is undecided.
  Reg shuffleAmongActive(Reg value, Reg lane);
  /// Combines the lanes' values with a binary `op`, in no particular order.
  /// With a `clusterSize`, only those of the lane's own cluster.
  Reg reduce(Scope scope, Op op, Reg value, Scan scan = Scan::All,
             unsigned clusterSize = 0, unsigned clusterStride = 1,
             Flags flags = 0);

  /// Logs a register, for blame.
  void observe(Reg value, unsigned position);

private:
  Instruction &append(Op op);
  Reg define(Instruction &instruction, Type type);
  uint32_t addList(llvm::ArrayRef<Reg> regs);
  uint32_t addString(llvm::StringRef text);
  Regs variablesLike(llvm::ArrayRef<Reg> regs);
  Regs emitCall(Op op, uint32_t callee, llvm::ArrayRef<Reg> arguments,
                llvm::ArrayRef<Type> results);

  Program &program;
  Function &function;
  uint32_t origin = 0;
  /// The position of each label.
  std::vector<uint32_t> labels;
  /// For each register, one more than its place among the constants, or 0.
  std::vector<uint32_t> constantSlots;
  llvm::DenseMap<std::pair<uint32_t, uint64_t>, uint32_t> knownConstants;
};

} // namespace phifuzz::machine
