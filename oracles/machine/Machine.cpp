#include "oracles/machine/Machine.h"

#include "oracles/machine/Interpreter.h"

namespace phifuzz::machine {

Machine::Machine(const Program &program)
    : interpreter(std::make_unique<Interpreter>(*this, program)) {
  reset();
}

Machine::~Machine() = default;

void Machine::reset(const RunOptions &options) { interpreter->reset(options); }

Memory &Machine::memory() { return interpreter->memory; }

void Machine::bind(GlobalId global, uint64_t pointer) {
  interpreter->sharedGlobals[global] = pointer;
}

uint64_t Machine::addressOf(GlobalId global) {
  return interpreter->addressOf(global, interpreter->host);
}

Ending Machine::call(FunctionId function, llvm::ArrayRef<Value> arguments) {
  return interpreter->call(function, arguments);
}

Ending Machine::launch(FunctionId function, Dim3 grid, Dim3 block,
                       llvm::ArrayRef<Value> arguments) {
  return interpreter->launch(function, grid, block, arguments);
}

llvm::ArrayRef<Value> Machine::results() const { return interpreter->results; }

llvm::ArrayRef<Event> Machine::events() const { return interpreter->events; }

RunOptions &Machine::options() { return interpreter->options; }

} // namespace phifuzz::machine
