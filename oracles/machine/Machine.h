#pragma once

#include "oracles/machine/Kernel.h"
#include "oracles/machine/Memory.h"

#include "llvm/ADT/ArrayRef.h"

#include <memory>

namespace phifuzz::machine {

/// How a run ended.
struct Ending {
  enum Status {
    Finished,
    /// Undefined behaviour, races and divergent barriers included.
    Undefined,
    /// It took a turn that depends on an undecided value.
    Undecided,
    /// It met a limit: that of fuel, or the one in `why`.
    OutOfFuel,
    /// An assertion failed, which is as observable as an event.
    Aborted,
  };
  Status status = Finished;
  /// In words that many runs share: "a division by zero".
  llvm::StringRef why;
  /// Of the last instruction.
  uint32_t origin = 0;
  /// For `Aborted`: other invocations or iterations might have gone first.
  bool isConcurrent = false;

  bool finished() const { return status == Finished; }
};

// The reasons of endings that callers tell apart.
constexpr llvm::StringLiteral dataRace = "a data race";
constexpr llvm::StringLiteral divisionByZero = "a division by zero";
constexpr llvm::StringLiteral outOfFuel = "out of fuel";
constexpr llvm::StringLiteral outOfMemory = "out of memory";

struct TypedValue {
  Type type;
  Value value;
};

/// A call of an external function, or printed output.
struct Event {
  llvm::StringRef name;
  std::vector<TypedValue> arguments;
  /// It may change places with its neighbours that are so too.
  bool isUnordered = false;
};

/// One entry of a run's log.
struct Step {
  enum Kind : uint8_t { Observed, Stored };
  Kind kind;
  uint32_t origin;
  /// Counted through all launches; 0 on the host.
  uint32_t invocation;
  /// What was given to `observe`, or the offset of a store in its allocation.
  uint32_t position;
  Type type;
  Value value;
};

class ComparisonLog;
class Machine;

/// Carries out `Builder::dispatch`.
class Dispatcher {
public:
  virtual ~Dispatcher() = default;
  virtual Ending dispatch(Machine &host, uint32_t kernel, Dim3 grid, Dim3 block,
                          llvm::ArrayRef<TypedValue> arguments) = 0;
};

/// What a run does where a definition allows a few results: `FMax` of a NaN,
/// `Round` of a tie, the order of atomics.
enum class Choice : uint8_t {
  /// The result is undecided.
  Open,
  /// These act as two implementations that are both right, so a wrong output
  /// of either is the program's fault.
  First,
  Second,
};

/// How the invocations of a launch take turns between their barriers.
enum class Order : uint8_t {
  /// Any, so a race is undefined behaviour.
  Open,
  /// Each runs as far as it can, from the first on or from the last. A race has
  /// whatever effect it has then.
  Forward,
  Backward,
  /// Those of a workgroup each do one load in turn.
  Lockstep,
};

struct RunOptions {
  /// About one unit for each instruction.
  uint64_t fuel = 1'000'000;
  unsigned subgroupSize = 32;
  /// For the results of external functions.
  uint64_t seed = 0;
  /// A result is undecided unless it is the same with an index of 32 bits.
  bool narrowIndex = false;
  /// Floats have every freedom that Vulkan gives a driver.
  bool driverFloats = false;
  /// Floats narrower than this may be computed in a wider type, and not rounded
  /// after each op.
  unsigned emulatedFloatsBelow = 0;
  /// Any sum or product of floats may be part of a reordered reduction.
  bool reassociatesFloats = false;
  /// Every op on floats promises that it meets no NaN and no infinity.
  bool finiteFloats = false;
  /// A load of nothing but uninitialised bits gives poison.
  bool uninitialisedIsPoison = false;
  /// Lets pass the races that correct lowerings bring in: two stores of one
  /// value, and a load of a word while an atomic masks another byte into it.
  bool benignRaces = false;
  /// Receives what is observed and what is stored outside private memory.
  std::vector<Step> *log = nullptr;
  Dispatcher *dispatcher = nullptr;
  /// What it may allocate in all.
  uint64_t memoryBytes = Memory::usualCapacity;
  Choice choice = Choice::Open;
  /// `RemS` and `ModS` of SPIR-V take negative operands, as they do outside
  /// Vulkan.
  bool negativeRemainders = false;
  /// Receives what its comparisons meet.
  ComparisonLog *comparisons = nullptr;
  /// The functions of math may be polynomials that fit only a moderate range.
  bool approximatesMath = false;
  /// Despite `driverFloats`, the maximum of a number and minus infinity is that
  /// number, and likewise the minimum.
  bool extremaStartAtInfinity = false;
  Order order = Order::Open;
};

/// Runs a program any number of times. A run is `reset`, then setting up
/// memory, then `call` or `launch`.
class Machine {
public:
  /// The program must outlive the machine.
  explicit Machine(const Program &program);
  ~Machine();

  void reset(const RunOptions &options = {});
  Memory &memory();
  /// Puts a global at `pointer`, in place of its own memory.
  void bind(GlobalId global, uint64_t pointer);
  /// The pointer to a `Space::Device` global.
  uint64_t addressOf(GlobalId global);

  Ending call(FunctionId function, llvm::ArrayRef<Value> arguments = {});
  Ending launch(FunctionId function, Dim3 grid, Dim3 block,
                llvm::ArrayRef<Value> arguments = {});

  /// What the function given to `call` returned.
  llvm::ArrayRef<Value> results() const;
  llvm::ArrayRef<Event> events() const;
  /// The run's options, with the fuel that is left.
  RunOptions &options();

private:
  std::unique_ptr<class Interpreter> interpreter;
};

} // namespace phifuzz::machine
