#include "oracles/machine/Builder.h"

#include "llvm/ADT/STLExtras.h"

#include <utility>

using llvm::ArrayRef;

namespace phifuzz::machine {

constexpr uint32_t unplaced = UINT32_MAX;

Builder::Builder(Program &program, FunctionId function)
    : program(program), function(program.functions[function]) {
  // Register 0 stands in for the operands that an instruction does not have.
  constant(Type::integer(64), 0);
}

void Builder::finish() {
  uint32_t end = function.code.size();
  unreachable("control that runs off the end of a block");
  auto resolve = [&](uint32_t &target) {
    target = labels[target] == unplaced ? end : labels[target];
  };
  for (Instruction &instruction : function.code) {
    Op op = instruction.op;
    if (op == Op::Jump || op == Op::Branch || op == Op::Launch)
      resolve(instruction.b);
    if (op == Op::Branch)
      resolve(instruction.c);
  }
  // A jump back learns where its loop ends: after the last jump to its target.
  llvm::SmallDenseMap<uint32_t, uint32_t> loopEnds;
  for (uint32_t position = end; position-- > 0;)
    if (Instruction &jump = function.code[position];
        jump.op == Op::Jump && jump.b <= position)
      jump.d = loopEnds.try_emplace(jump.b, position + 1).first->second;
}

uint32_t Builder::setOrigin(uint32_t newOrigin) {
  return std::exchange(origin, newOrigin);
}

Instruction &Builder::append(Op op) {
  function.code.push_back({.op = op, .origin = origin});
  return function.code.back();
}

Reg Builder::define(Instruction &instruction, Type type) {
  Reg result = variable(type);
  instruction.type = type;
  instruction.result = result.id;
  return result;
}

/// A list is its length, in the place of a register, and then its registers.
uint32_t Builder::addList(ArrayRef<Reg> regs) {
  uint32_t start = function.lists.size();
  function.lists.push_back({static_cast<uint32_t>(regs.size()), {}});
  llvm::append_range(function.lists, regs);
  return start;
}

uint32_t Builder::addString(llvm::StringRef text) {
  auto found = llvm::find(program.strings, text);
  if (found != program.strings.end())
    return found - program.strings.begin();
  program.strings.push_back(text.str());
  return program.strings.size() - 1;
}

Reg Builder::parameter(Type type) {
  Reg reg = variable(type);
  function.parameters.push_back(reg.id);
  return reg;
}

Reg Builder::variable(Type type) {
  constantSlots.push_back(0);
  return {function.registers++, type};
}

Regs Builder::variablesLike(ArrayRef<Reg> regs) {
  Regs variables;
  for (Reg reg : regs)
    variables.push_back(variable(reg.type));
  return variables;
}

Reg Builder::constant(Type type, Value value) {
  if (value.isKnown()) {
    auto [place, isNew] = knownConstants.try_emplace({type.width, value.bits},
                                                     function.registers);
    if (!isNew)
      return {place->second, type};
  }
  Reg reg = variable(type);
  function.constants.push_back({reg.id, value});
  constantSlots[reg.id] = function.constants.size();
  return reg;
}

Reg Builder::constant(Type type, uint64_t bits) {
  return constant(type, Value::of(bits & type.mask()));
}

Reg Builder::floatConstant(Type type, double number) {
  return constant(type, fromDouble(number, type));
}

std::optional<int64_t> Builder::constantOf(Reg reg) const {
  uint32_t slot = constantSlots[reg.id];
  if (slot == 0 || !function.constants[slot - 1].value.isKnown())
    return std::nullopt;
  return reg.type.signExtend(function.constants[slot - 1].value.bits);
}

void Builder::move(ArrayRef<Reg> to, ArrayRef<Reg> from) {
  auto assign = [&](Reg target, Reg source) {
    if (target.id == source.id)
      return;
    Instruction &instruction = append(Op::Move);
    instruction.result = target.id;
    instruction.a = source.id;
  };
  // A source that an earlier move overwrites is saved first.
  Regs sources(from.take_front(to.size()));
  for (size_t i = 0; i < sources.size(); ++i)
    if (llvm::any_of(to.take_front(i),
                     [&](Reg target) { return target.id == from[i].id; })) {
      sources[i] = variable(from[i].type);
      assign(sources[i], from[i]);
    }
  for (auto [target, source] : llvm::zip(to, sources))
    assign(target, source);
}

Reg Builder::emit(Op op, ArrayRef<Reg> operands, Flags flags) {
  auto operand = [&](size_t i) {
    return operands[i < operands.size() ? i : 0];
  };
  Instruction &instruction = append(op);
  instruction.flags = flags;
  instruction.from = operand(0).type;
  instruction.a = operand(0).id;
  instruction.b = operand(1).id;
  instruction.c = operand(2).id;
  bool isTest = (op >= Op::Eq && op <= Op::GeU) ||
                (op >= Op::IsNaN && op <= Op::FCompare);
  return define(instruction,
                isTest ? Type::boolean() : operand(op == Op::Select).type);
}

Reg Builder::convert(Op op, Reg operand, Type to, Flags flags,
                     Rounding rounding) {
  Reg result = emit(op, operand, flags);
  function.code.back().type = to;
  function.code.back().mode = static_cast<uint8_t>(rounding);
  return result.as(to);
}

Reg Builder::compareFloats(unsigned relations, Reg a, Reg b, Flags flags) {
  Reg result = emit(Op::FCompare, {a, b}, flags);
  function.code.back().mode = relations;
  return result;
}

Reg Builder::select(Reg condition, Reg ifTrue, Reg ifFalse) {
  return emit(Op::Select, {condition, ifTrue, ifFalse});
}

Reg Builder::add(Reg a, Reg b) {
  std::optional<int64_t> x = constantOf(a), y = constantOf(b);
  if (x && y)
    return constant(a.type, static_cast<uint64_t>(*x) + *y);
  if (x == 0 || y == 0)
    return x == 0 ? b : a;
  return emit(Op::Add, {a, b});
}

Reg Builder::mul(Reg a, Reg b) {
  std::optional<int64_t> x = constantOf(a), y = constantOf(b);
  if (x && y)
    return constant(a.type, static_cast<uint64_t>(*x) * *y);
  if (x == 1 || y == 1)
    return x == 1 ? b : a;
  return emit(Op::Mul, {a, b});
}

Regs Builder::bitcast(ArrayRef<Reg> lanes, Type to) {
  Regs results;
  Type word = Type::integer(to.width);
  unsigned filled = 0;
  for (Reg lane : lanes) {
    // An error bound means nothing in another type, so a float is resized too.
    if (lane.type == to ||
        (lane.type.width == to.width && filled == 0 && !lane.type.isFloat())) {
      results.push_back(lane.as(to));
      continue;
    }
    Reg source = lane.as(Type::integer(lane.type.width));
    for (unsigned taken = 0; taken < source.type.width;) {
      Reg piece = source;
      if (taken != 0)
        piece = emit(Op::ShrU, {source, constant(Type::integer(8), taken)});
      piece = convert(Op::ResizeU, piece, word);
      if (filled != 0) {
        piece = emit(Op::Shl, {piece, constant(Type::integer(8), filled)});
        piece = emit(Op::Or, {piece, results.pop_back_val()});
      }
      results.push_back(piece.as(to));
      unsigned size = std::min(source.type.width - taken, to.width - filled);
      taken += size;
      filled = (filled + size) % to.width;
    }
  }
  return results;
}

Reg Builder::pick(ArrayRef<Reg> lanes, Reg index, Value otherwise) {
  Reg result = constant(lanes.front().type, otherwise);
  if (std::optional<int64_t> known = constantOf(index))
    return static_cast<uint64_t>(*known) < lanes.size() ? lanes[*known]
                                                        : result;
  for (size_t i = 0; i < lanes.size() && i <= index.type.mask(); ++i)
    result = select(emit(Op::Eq, {index, constant(index.type, i)}), lanes[i],
                    result);
  return result;
}

Label Builder::label() {
  labels.push_back(unplaced);
  return {static_cast<uint32_t>(labels.size() - 1)};
}

void Builder::place(Label label) { labels[label.id] = function.code.size(); }

void Builder::jump(Label target) { append(Op::Jump).b = target.id; }

void Builder::branch(Reg condition, Label ifTrue, Label ifFalse) {
  Instruction &instruction = append(Op::Branch);
  instruction.a = condition.id;
  instruction.b = ifTrue.id;
  instruction.c = ifFalse.id;
}

void Builder::require(Reg condition, llvm::StringRef otherwise) {
  if (constantOf(condition).value_or(0) != 0)
    return;
  Instruction &instruction = append(Op::Require);
  instruction.a = condition.id;
  instruction.b = addString(otherwise);
}

void Builder::assertThat(Reg condition) { append(Op::Assert).a = condition.id; }

void Builder::unreachable(llvm::StringRef why) {
  require(constant(Type::boolean(), 0), why);
}

Regs Builder::emitCall(Op op, uint32_t callee, ArrayRef<Reg> arguments,
                       ArrayRef<Type> results) {
  Regs regs;
  for (Type type : results)
    regs.push_back(variable(type));
  Instruction &instruction = append(op);
  instruction.b = addList(arguments);
  instruction.c = addList(regs);
  instruction.d = callee;
  return regs;
}

Regs Builder::call(FunctionId callee, ArrayRef<Reg> arguments,
                   ArrayRef<Type> results) {
  return emitCall(Op::Call, callee, arguments, results);
}

Regs Builder::callExternal(llvm::StringRef name, ArrayRef<Reg> arguments,
                           ArrayRef<Type> results) {
  return emitCall(Op::CallExternal, addString(name), arguments, results);
}

Regs Builder::callHost(const HostFunction &function, ArrayRef<Reg> arguments,
                       ArrayRef<Type> results) {
  program.hostFunctions.push_back(&function);
  return emitCall(Op::CallHost, program.hostFunctions.size() - 1, arguments,
                  results);
}

void Builder::print(llvm::StringRef name, ArrayRef<Reg> arguments) {
  emitCall(Op::Print, addString(name), arguments, {});
}

void Builder::ret(ArrayRef<Reg> results) {
  append(Op::Return).b = addList(results);
}

Regs Builder::ifElse(Reg condition, llvm::function_ref<Regs()> thenArm,
                     llvm::function_ref<Regs()> elseArm) {
  Label thenLabel = label(), elseLabel = label(), end = label();
  branch(condition, thenLabel, elseLabel);
  place(thenLabel);
  Regs values = thenArm();
  Regs results = variablesLike(values);
  move(results, values);
  jump(end);
  place(elseLabel);
  move(results, elseArm());
  place(end);
  return results;
}

void Builder::ifThen(Reg condition, llvm::function_ref<void()> thenArm) {
  Label thenLabel = label(), end = label();
  branch(condition, thenLabel, end);
  place(thenLabel);
  thenArm();
  place(end);
}

Regs Builder::loop(Reg lower, Reg upper, Reg step, ArrayRef<Reg> initial,
                   LoopBody body, bool isUnsigned) {
  if (constantOf(step).value_or(0) <= 0)
    require(
        emit(isUnsigned ? Op::GtU : Op::GtS, {step, constant(step.type, 0)}),
        "a loop whose step is not positive");
  Reg counter = variable(lower.type);
  Regs carried = variablesLike(initial);
  move(counter, lower);
  move(carried, initial);

  Label header = label(), inside = label(), end = label();
  place(header);
  branch(emit(isUnsigned ? Op::LtU : Op::LtS, {counter, upper}), inside, end);
  place(inside);
  move(carried, body(counter, carried));
  // An overflow gives poison, on which the header then branches.
  emit(Op::Add, {counter, step}, isUnsigned ? NoUnsignedWrap : NoSignedWrap);
  function.code.back().result = counter.id;
  jump(header);
  place(end);
  return carried;
}

Regs Builder::parallelLoop(Reg lower, Reg upper, Reg step,
                           ArrayRef<Reg> initial, LoopBody body) {
  append(Op::Fork);
  Regs results = loop(lower, upper, step, initial,
                      [&](Reg counter, ArrayRef<Reg> carried) {
                        append(Op::NextIteration);
                        return body(counter, carried);
                      });
  append(Op::Join);
  return results;
}

Reg Builder::allocate(Reg bytes, Space space) {
  Instruction &instruction = append(Op::Allocate);
  instruction.mode = static_cast<uint8_t>(space);
  instruction.from = bytes.type;
  instruction.a = bytes.id;
  return define(instruction, Type::pointer());
}

void Builder::free(Reg pointer) { append(Op::Free).a = pointer.id; }

Reg Builder::addressOf(GlobalId global) {
  Instruction &instruction = append(Op::AddressOf);
  instruction.d = global;
  return define(instruction, Type::pointer());
}

Reg Builder::element(Reg pointer, Reg index, Reg stride,
                     std::optional<Reg> bound) {
  std::optional<int64_t> known = constantOf(index);
  if (known == 0 && (!bound || constantOf(*bound).value_or(0) > 0))
    return pointer;
  Instruction &instruction = append(Op::Element);
  Reg result = define(instruction, Type::pointer());
  // The result is always a pointer, which frees `type` for the stride's.
  instruction.type = stride.type;
  instruction.from = index.type;
  instruction.mode = bound.has_value();
  instruction.a = pointer.id;
  instruction.b = index.id;
  instruction.c = stride.id;
  instruction.d = bound ? bound->id : 0;
  return result;
}

Reg Builder::offset(Reg pointer, int64_t bytes) {
  Type i64 = Type::integer(64);
  return element(pointer, constant(i64, bytes), constant(i64, 1));
}

Reg Builder::bytesLeft(Reg pointer) {
  return convert(Op::BytesLeft, pointer, Type::integer(64));
}

Reg Builder::load(Type type, Reg pointer) {
  return convert(Op::Load, pointer, type);
}

void Builder::store(Reg value, Reg pointer) {
  Instruction &instruction = append(Op::Store);
  instruction.type = value.type;
  instruction.a = pointer.id;
  instruction.b = value.id;
}

void Builder::copy(Reg to, Reg from, Reg bytes) {
  emit(Op::Copy, {to, from, bytes});
}

Reg Builder::atomic(Op op, Reg pointer, Reg operand, Flags flags, Scope scope) {
  Reg result = emit(Op::Atomic, {pointer, operand}, flags);
  function.code.back().d = static_cast<uint32_t>(scope);
  function.code.back().mode = static_cast<uint8_t>(op);
  function.code.back().type = operand.type;
  return result.as(operand.type);
}

Reg Builder::atomicLoad(Type type, Reg pointer) {
  return atomic(Op::Load, pointer, constant(type, 0));
}

Reg Builder::compareExchange(Reg pointer, Reg expected, Reg desired,
                             Scope scope) {
  Reg result = atomic(Op::CompareExchange, pointer, desired, 0, scope);
  function.code.back().c = expected.id;
  return result;
}

void Builder::launch(ArrayRef<Reg> sizes, llvm::function_ref<void()> body) {
  Label end = label();
  Instruction &instruction = append(Op::Launch);
  instruction.b = end.id;
  instruction.c = addList(sizes);
  body();
  append(Op::Exit);
  place(end);
}

void Builder::dispatch(uint32_t kernel, ArrayRef<Reg> sizes,
                       ArrayRef<Reg> arguments) {
  Instruction &instruction = append(Op::Dispatch);
  instruction.b = addList(arguments);
  instruction.c = addList(sizes);
  instruction.d = kernel;
}

Reg Builder::builtin(Builtin which, unsigned dimension, Type type) {
  Instruction &instruction = append(Op::Builtin);
  instruction.mode = static_cast<uint8_t>(which);
  instruction.d = dimension % 3;
  return define(instruction, type);
}

void Builder::barrier(Spaces ordered) {
  program.synchronizes = true;
  Instruction &instruction = append(Op::Barrier);
  instruction.mode = static_cast<uint8_t>(Scope::Workgroup);
  instruction.d = ordered;
}

void Builder::fence(Spaces ordered) { append(Op::Fence).d = ordered; }

Reg Builder::shuffle(Scope scope, Reg value, Reg lane) {
  program.synchronizes = true;
  Reg result = emit(Op::Shuffle, {value, lane});
  function.code.back().mode = static_cast<uint8_t>(scope);
  return result;
}

Reg Builder::shuffleAmongActive(Reg value, Reg lane) {
  Reg result = shuffle(Scope::Subgroup, value, lane);
  function.code.back().d = 1;
  return result;
}

Reg Builder::reduce(Scope scope, Op op, Reg value, Scan scan,
                    unsigned clusterSize, unsigned clusterStride, Flags flags) {
  program.synchronizes = true;
  Reg result = emit(Op::Reduce, value, flags);
  Instruction &instruction = function.code.back();
  instruction.mode = static_cast<uint8_t>(scope);
  instruction.b = static_cast<uint32_t>(op) | static_cast<uint32_t>(scan) << 8;
  instruction.c = clusterSize;
  instruction.d = std::max(clusterStride, 1U);
  return result;
}

void Builder::observe(Reg value, unsigned position) {
  Instruction &instruction = append(Op::Observe);
  instruction.type = value.type;
  instruction.a = value.id;
  instruction.d = position;
}

} // namespace phifuzz::machine
