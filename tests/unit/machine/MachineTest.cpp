#include "oracles/machine/Machine.h"
#include "oracles/machine/Builder.h"

#include <gtest/gtest.h>

using namespace phifuzz::machine;

namespace {

constexpr Type i8 = Type::integer(8), i32 = Type::integer(32);

/// Builds one function, which gets a buffer of 16 zeroed words.
class MachineTest : public testing::Test {
protected:
  Reg number(uint64_t value) { return b.constant(i32, value); }
  Reg word(Reg index) { return b.element(buffer, index, number(4)); }
  Reg word(uint64_t index) { return word(number(index)); }
  Reg id(Builtin which = Builtin::LocalId) { return b.builtin(which, 0, i32); }

  /// Gives why the run ended early, or nothing.
  std::string run(uint32_t workgroups = 1, uint32_t size = 1,
                  const RunOptions &options = {}) {
    if (!machine) {
      b.ret();
      b.finish();
      machine.emplace(program);
    }
    machine->reset(options);
    pointer = machine->memory().allocate(64);
    machine->memory().storeAll(pointer, i32, std::vector<Value>(16));
    return machine
        ->launch(function, {workgroups, 1, 1}, {size, 1, 1}, Value::of(pointer))
        .why.str();
  }

  std::string words(unsigned count) {
    std::string text;
    for (unsigned i = 0; i < count; ++i)
      text += (i ? " " : "") +
              format(machine->memory().load(pointer + 4 * i, i32), i32);
    return text;
  }

  /// Each invocation stores its id, and then reads its neighbour's.
  void passRound(bool withBarrier) {
    Reg shared = b.addressOf(
        program.addGlobal({.space = Space::Workgroup, .bytes = 16}));
    b.store(id(Builtin::GlobalId), b.element(shared, id(), number(4)));
    if (withBarrier)
      b.barrier();
    Reg neighbour = b.emit(Op::Xor, {id(), number(1)});
    Reg theirs = b.load(i32, b.element(shared, neighbour, number(4)));
    b.store(theirs, word(id(Builtin::GlobalId)));
  }

  Program program;
  FunctionId function = program.addFunction();
  Builder b{program, function};
  Reg buffer = b.parameter(Type::pointer());
  std::optional<Machine> machine;
  uint64_t pointer = 0;
};

TEST_F(MachineTest, MovesAreSimultaneous) {
  Regs last =
      b.loop(number(0), number(3), number(1), {number(1), number(2)},
             [](Reg, llvm::ArrayRef<Reg> x) { return Regs{x[1], x[0]}; });
  b.store(last[0], word(0));
  b.store(last[1], word(1));
  EXPECT_EQ(run(), "");
  EXPECT_EQ(words(2), "2 1");
}

TEST_F(MachineTest, AnEndlessLoopRunsOutOfFuel) {
  Label top = b.label();
  b.place(top);
  b.jump(top);
  EXPECT_EQ(run(), "out of fuel");
}

TEST_F(MachineTest, EndlessRecursionRunsOutOfFuel) {
  b.call(function, buffer, {});
  EXPECT_EQ(run(), "calls nest deeper than the limit of 256");
}

TEST_F(MachineTest, ABranchOnPoisonIsUndefined) {
  b.ifThen(b.constant(Type::boolean(), Value::poison()), [] {});
  EXPECT_EQ(run(), "a branch on poison");
}

TEST_F(MachineTest, APointerNeverReachesAnotherAllocation) {
  b.allocate(number(64), Space::Device);
  b.load(i32, word(16));
  EXPECT_EQ(run(), "an access out of bounds");
}

TEST_F(MachineTest, FreedMemoryIsGone) {
  Reg memory = b.allocate(number(4), Space::Device);
  b.free(memory);
  b.store(number(1), memory);
  EXPECT_EQ(run(), "an access to memory that is not allocated");
}

TEST_F(MachineTest, AByteCanBeMaskedIntoAnUninitialisedWord) {
  Reg memory = b.allocate(number(4), Space::Private);
  b.atomic(Op::And, memory, number(0xffff00ff));
  b.atomic(Op::Or, memory, number(0x2a00));
  b.store(b.convert(Op::ResizeU, b.load(i8, b.offset(memory, 1)), i32),
          word(0));
  b.store(b.load(i32, memory), word(1));
  EXPECT_EQ(run(), "");
  EXPECT_EQ(words(2), "42 undefined");
}

TEST_F(MachineTest, MemoryKeepsAnErrorBound) {
  Type f32 = Type::floating(32);
  b.store(b.emit(Op::Exp, b.floatConstant(f32, 1)), word(0));
  b.copy(word(1), word(0), number(4));
  EXPECT_EQ(run(), "");
  EXPECT_GT(machine->memory().load(pointer + 4, f32).error(), 0);
  EXPECT_EQ(machine->memory().load(pointer + 4, i8).state, State::Undecided);
}

TEST_F(MachineTest, ABarrierOrdersAWorkgroup) {
  passRound(/*withBarrier=*/true);
  EXPECT_EQ(run(2, 4), "");
  EXPECT_EQ(words(8), "1 0 3 2 5 4 7 6");
}

TEST_F(MachineTest, AMissingBarrierIsARace) {
  passRound(/*withBarrier=*/false);
  EXPECT_EQ(run(1, 4), "a data race");
}

TEST_F(MachineTest, ABarrierDoesNotOrderWorkgroups) {
  b.load(i32, word(0));
  b.barrier();
  b.store(id(Builtin::GlobalId), word(id(Builtin::GlobalId)));
  EXPECT_EQ(run(1, 2), "");
  EXPECT_EQ(run(2, 2), "a data race");
}

TEST_F(MachineTest, AStoreRacesWithAnEarlierReaderAcrossAnExchange) {
  b.load(i32, word(0));
  b.shuffle(Scope::Subgroup, id(), number(0));
  b.ifThen(b.emit(Op::Eq, {id(), number(0)}),
           [&] { b.store(number(1), word(0)); });
  EXPECT_EQ(run(1, 2), "a data race");
}

TEST_F(MachineTest, EqualStoresRaceUnlessAllowed) {
  b.store(number(5), word(0));
  EXPECT_EQ(run(1, 2), "a data race");
  EXPECT_EQ(run(1, 2, {.benignRaces = true}), "");
}

TEST_F(MachineTest, IterationsOfAParallelLoopRace) {
  b.parallelLoop(number(0), number(4), number(1), {},
                 [&](Reg i, llvm::ArrayRef<Reg>) {
                   b.store(i, word(b.emit(Op::DivU, {i, number(3)})));
                   return Regs();
                 });
  EXPECT_EQ(run(), "a data race");
}

TEST_F(MachineTest, ADivergentBarrierIsUndefined) {
  b.ifThen(b.emit(Op::Ne, {id(), number(2)}), [&] { b.barrier(); });
  EXPECT_EQ(run(1, 2), "");
  EXPECT_EQ(run(1, 3), "a barrier that not all invocations reach");
}

TEST_F(MachineTest, OnlyWhatEveryOrderOfAtomicsGivesIsDecided) {
  b.store(b.atomic(Op::Add, word(0), number(2)), word(b.add(id(), number(3))));
  b.atomic(Op::Move, word(1), id());
  b.atomic(Op::Add, word(2), number(1));
  b.atomic(Op::Mul, word(2), number(2));
  EXPECT_EQ(run(1, 4), "");
  EXPECT_EQ(words(4), "8 undecided undecided undecided");
  EXPECT_EQ(run(1, 1), "");
  EXPECT_EQ(words(4), "2 0 2 0");
}

TEST_F(MachineTest, InvocationsMayMaskTheirOwnBytesIntoOneWord) {
  Reg shift = b.mul(id(), number(8));
  b.atomic(
      Op::And, word(0),
      b.emit(Op::Xor, {b.emit(Op::Shl, {number(255), shift}), number(-1)}));
  b.atomic(Op::Or, word(0), b.emit(Op::Shl, {id(), shift}));
  EXPECT_EQ(run(1, 4), "");
  EXPECT_EQ(words(1), std::to_string(0x03020100));
}

TEST_F(MachineTest, ReductionsFollowTheSubgroupSize) {
  b.store(b.reduce(Scope::Subgroup, Op::Add, id()), word(id()));
  b.store(b.reduce(Scope::Workgroup, Op::Add, id(), Scan::Exclusive),
          word(b.add(id(), number(6))));
  EXPECT_EQ(run(1, 6, {.subgroupSize = 4}), "");
  EXPECT_EQ(words(12), "6 6 6 6 9 9 0 0 1 3 6 10");
}

TEST_F(MachineTest, ClustersMayBeStrided) {
  b.store(b.reduce(Scope::Subgroup, Op::Add, id(), Scan::All, 2, 2),
          word(id()));
  EXPECT_EQ(run(1, 8), "");
  EXPECT_EQ(words(8), "2 4 2 4 10 12 10 12");
}

TEST_F(MachineTest, LanesInDifferentTripsOfALoopAreNotTogether) {
  b.loop(number(0), number(4), number(1), {}, [&](Reg i, llvm::ArrayRef<Reg>) {
    b.ifThen(b.emit(Op::Eq, {i, id()}), [&] {
      b.store(b.reduce(Scope::Subgroup, Op::Add, id()), word(id()));
    });
    return Regs();
  });
  EXPECT_EQ(run(1, 2), "");
  EXPECT_EQ(words(2), "undecided undecided");
}

TEST_F(MachineTest, LanesMeetAgainAfterAnInnerLoop) {
  b.loop(number(0), number(2), number(1), {}, [&](Reg i, llvm::ArrayRef<Reg>) {
    b.loop(number(0), id(), number(1), {},
           [](Reg, llvm::ArrayRef<Reg>) { return Regs(); });
    b.store(b.reduce(Scope::Subgroup, Op::Add, b.add(i, id())), word(id()));
    return Regs();
  });
  EXPECT_EQ(run(1, 3), "");
  EXPECT_EQ(words(3), "6 6 6");
}

TEST_F(MachineTest, ADriverMayFlushADenormalInAReductionOfOneLane) {
  Reg denormal = b.constant(Type::floating(32), 1000);
  b.store(b.reduce(Scope::Subgroup, Op::FAdd, denormal), word(0));
  EXPECT_EQ(run(1, 1, {.driverFloats = true}), "");
  Value sum = machine->memory().load(pointer, Type::floating(32));
  EXPECT_GE(sum.error(), toDouble(1000, Type::floating(32)));
}

TEST_F(MachineTest, TermsThatCancelStillWidenASum) {
  Type f32 = Type::floating(32);
  Regs terms = {b.floatConstant(f32, 1000), b.floatConstant(f32, -1000),
                b.floatConstant(f32, 0.1)};
  b.store(b.reduce(Scope::Subgroup, Op::FAdd, b.pick(terms, id(), {})),
          word(id()));
  EXPECT_EQ(run(1, 3), "");
  EXPECT_GE(machine->memory().load(pointer, f32).error(),
            std::abs((1000.0F + 0.1F) - 1000.0F - 0.1F));
}

TEST_F(MachineTest, TheOrderOfAtomicsCanBeChosen) {
  b.atomic(Op::Move, word(0), id());
  EXPECT_EQ(run(1, 4, {.choice = Choice::First}), "");
  EXPECT_EQ(words(1), "3");
}

TEST_F(MachineTest, AWorkgroupsAtomicRacesWithAnotherWorkgroup) {
  b.atomic(Op::Add, word(0), number(1), 0, Scope::Workgroup);
  EXPECT_EQ(run(1, 64), "");
  EXPECT_EQ(run(2, 1), "a data race");
  EXPECT_EQ(run(2, 4), "a data race");
}

TEST_F(MachineTest, ASubgroupsAtomicRacesWithAnotherSubgroup) {
  b.atomic(Op::Add, word(0), number(1), 0, Scope::Subgroup);
  EXPECT_EQ(run(1, 4, {.subgroupSize = 4}), "");
  EXPECT_EQ(run(1, 5, {.subgroupSize = 4}), "a data race");
}

TEST_F(MachineTest, AnExchangeThatSomeLanesSkipIsUndecided) {
  b.ifThen(b.emit(Op::LtU, {id(), number(2)}), [&] {
    b.store(b.shuffle(Scope::Subgroup, id(), number(1)), word(id()));
  });
  EXPECT_EQ(run(1, 2), "");
  EXPECT_EQ(words(2), "1 1");
  EXPECT_EQ(run(1, 3), "");
  EXPECT_EQ(words(2), "undecided undecided");
}

TEST_F(MachineTest, UnderAnOrderARaceHasItsEffect) {
  b.store(
      b.add(b.mul(b.load(i32, word(0)), number(10)), b.add(id(), number(1))),
      word(0));
  EXPECT_NE(run(1, 3), "");
  for (auto [order, digits] : {std::pair(Order::Forward, "123"),
                               {Order::Backward, "321"},
                               {Order::Lockstep, "3"}}) {
    EXPECT_EQ(run(1, 3, {.order = order}), "");
    EXPECT_EQ(words(1), digits);
  }
}

} // namespace
