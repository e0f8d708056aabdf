#pragma once

// The inside of `Machine`. Interpreter.cpp has control flow, Access.cpp memory,
// Launch.cpp invocations, and Convergence.cpp whether they are in step.

#include "oracles/machine/Machine.h"
#include "oracles/machine/Races.h"

namespace phifuzz::machine {

struct Frame {
  const Function *function;
  /// Of the next instruction.
  uint32_t position;
  /// Of register 0 in `Thread::registers`.
  uint32_t base;
  /// How many of `Thread::stackMemory` belong to its callers.
  uint32_t stackMark;
};

/// How often an invocation has gone back to the start of a loop.
struct Trips {
  /// The number of frames, and the loop's code in the last of them.
  uint32_t depth, begin, end;
  uint32_t count = 0;

  bool operator==(const Trips &) const = default;
};

/// The host, or one invocation.
struct Thread {
  std::vector<Frame> frames;
  std::vector<Value> registers;
  std::vector<uint64_t> stackMemory;
  /// Pointers by `GlobalId`, 0 until first used.
  std::vector<uint64_t> privateGlobals;
  /// Ordered by depth and beginning. Only kept where invocations synchronize.
  std::vector<Trips> loops;
  uint32_t localIndex = 0;
  /// See `Step::invocation`.
  uint32_t serial = 0;

  bool done() const { return frames.empty(); }
  Value &reg(uint32_t id) { return registers[frames.back().base + id]; }
  /// The last instruction that it began.
  const Instruction &instruction() const {
    return frames.back().function->code[frames.back().position - 1];
  }
  void countTrip(const Instruction &jumpBack);
};

/// Whether all wait at one instruction, reached through the same calls.
bool waitAtOnePlace(llvm::ArrayRef<Thread> threads);
/// Whether those that do are also in the same trip of each loop around it.
bool areInOneTrip(llvm::ArrayRef<Thread> threads);
/// Both of those, for two.
bool areInStep(const Thread &a, const Thread &b);

class Interpreter {
public:
  Interpreter(Machine &machine, const Program &program)
      : machine(machine), program(program) {}

  void reset(const RunOptions &newOptions);
  Ending call(FunctionId function, llvm::ArrayRef<Value> arguments);
  Ending launch(FunctionId function, Dim3 grid, Dim3 block,
                llvm::ArrayRef<Value> arguments);
  uint64_t addressOf(GlobalId id, Thread &thread);

  Machine &machine;
  const Program &program;
  RunOptions options;
  Memory memory;
  Thread host;
  /// Pointers by `GlobalId`, 0 until first used.
  std::vector<uint64_t> sharedGlobals;
  std::vector<Value> results;
  std::vector<Event> events;

private:
  struct Launch {
    Dim3 grid = {1, 1, 1}, block = {1, 1, 1}, workgroup = {0, 0, 0};
    /// Of one workgroup; 0 outside a launch.
    uint32_t invocations = 0;
    /// Whether lanes of this workgroup have missed each other at an exchange.
    bool diverged = false;
    /// What its fences since the last barrier have named.
    Spaces fenced = 0;
    /// The origin of that barrier.
    uint32_t lastBarrier = 0;
  };
  using Threads = llvm::MutableArrayRef<Thread>;

  /// Ends the run, unless it has ended.
  void stop(Ending how);
  bool spend(uint64_t fuel);

  /// Goes on until the thread is done or waits, or the run ends.
  void run(Thread &thread);
  void runFrame(Thread &thread);
  Value evaluate(const Instruction &instruction, const Value &a, const Value &b,
                 const Value &c);
  Value evaluateRemainder(Instruction instruction, const Value &a,
                          const Value &b);
  void checkAssertion(const Value &condition);
  void enter(Thread &thread, const Function &function);
  void begin(FunctionId function, llvm::ArrayRef<Value> arguments);
  void callFunction(Thread &thread, const Instruction &instruction);
  void callExternal(Thread &thread, const Instruction &instruction);
  void callHost(Thread &thread, const Instruction &instruction);
  void leave(Thread &thread, llvm::ArrayRef<Reg> values);
  llvm::ArrayRef<Reg> listAt(const Thread &thread, uint32_t start) const;
  std::vector<TypedValue> valuesAt(Thread &thread, uint32_t list) const;

  uint64_t allocate(uint64_t size, Space space);
  Value allocate(Thread &thread, const Instruction &instruction);
  void free(const Value &pointer);
  bool canAccess(const Value &pointer, uint64_t size, bool writes);
  /// Also tells the race detector which space the next access is in.
  bool isShared(uint64_t pointer);
  void checkRead(uint64_t pointer, uint64_t size);
  /// Ends the run if any of `conflicts` is among those that `matter`.
  void checkRace(unsigned conflicts, unsigned matter = ~0U);
  Value load(const Value &pointer, Type type);
  void store(Thread &thread, const Instruction &instruction,
             const Value &pointer, const Value &value);
  void logStore(Thread &thread, const Instruction &instruction,
                uint64_t pointer, const Value &value);
  void copy(const Value &to, const Value &from, const Value &size);
  Value atomic(Thread &thread, const Instruction &instruction);
  Value updateAtomically(const Instruction &instruction, const Value &old,
                         const Value &operand, const Value &expected);

  void launchFrom(Thread &thread, const Instruction &instruction);
  void runGrid(Dim3 grid, Dim3 block);
  void start(Thread &thread, uint32_t localIndex, bool copyRegisters);
  void runWorkgroup(bool isFirst);
  bool takesTurns() const {
    return program.synchronizes || options.order == Order::Lockstep;
  }
  /// Which of `count` has the turn of that number.
  uint64_t inOrder(uint64_t turn, uint64_t count) const {
    return options.order == Order::Backward ? count - 1 - turn : turn;
  }
  void runInTurns(Threads threads);
  void serveWorkgroup(Threads threads, const Instruction &instruction);
  bool exchangeInSubgroups(Threads threads);
  void exchange(Threads lanes);
  Value reduce(Threads lanes, uint32_t lane);
  Value handOver(const Value &value, Type type);
  uint64_t builtin(const Thread &thread, Builtin which, unsigned axis) const;

  Ending ending;
  RaceDetector races;
  Launch current;
  std::vector<Thread> invocations;
  uint32_t serials = 0;
};

/// `Builder::element`.
Value elementPointer(const Instruction &instruction, const Value *registers);

} // namespace phifuzz::machine
