#include "harness/compile/RoundTrips.h"

#include "harness/compile/Ir.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/SPIRV/Deserialization.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace phifuzz {

/// Shares an op that the caller keeps alive.
static Ir borrow(Operation *op) { return {Ir(), op}; }

/// The op that starts on, or last before, a line of printed IR. A parser's
/// message often names none.
static StringRef opAtLine(StringRef text, unsigned line) {
  static const llvm::Regex opening(
      R"(^ *(%[^=]*= )?"?([a-z_0-9]+\.[A-Za-z_0-9.]+))");
  StringRef name;
  for (; line; --line) {
    auto [first, rest] = text.split('\n');
    if (SmallVector<StringRef> groups; opening.match(first, &groups))
      name = groups[2];
    text = rest;
  }
  return name;
}

static StringRef fromLine(StringRef text, unsigned line) {
  for (; line > 1; --line)
    text = text.split('\n').second;
  return text;
}

/// The keyword before the innermost parenthesis that is open at a position:
/// `wait` within `wait(...)`. Empty if there is none.
static StringRef clauseAt(StringRef text, unsigned line, unsigned column) {
  text = fromLine(text, line).take_front(column ? column - 1 : 0);
  for (int depth = 0; !text.empty() && depth >= 0; text = text.drop_back())
    depth += (text.back() == ')') - (text.back() == '(');
  StringRef word = text.substr(text.rfind(' ') + 1);
  auto isLetter = [](char each) { return llvm::isAlpha(each) || each == '_'; };
  return llvm::all_of(word, isLetter) ? word : "";
}

/// Where printed IR stops parsing. The ops of a dialect share the parser of a
/// clause, so a clause says more than its op does.
static std::string placeOf(const FirstError &error, StringRef text) {
  StringRef op = opAtLine(text, error.line);
  StringRef clause = clauseAt(text, error.line, error.column);
  if (clause.empty())
    return op.str();
  return (op.split('.').first + " clause " + clause).str();
}

static std::string messageOf(const FirstError &error) {
  return error.asFailure(Failure::Rejected, "").message;
}

/// One parser reads the subscripts of all affine ops, and what it misses at the
/// `#` of `%0#1` depends only on the expression around.
static std::string syntaxErrorOf(const FirstError &error, StringRef text) {
  if (opAtLine(text, error.line).starts_with("affine.") &&
      fromLine(text, error.line).substr(error.column - 1).starts_with('#'))
    return "affine subscript: unexpected result number";
  return placeOf(error, text) + ": " + messageOf(error);
}

static RoundTrip readBack(StringRef pass, Operation *module,
                          StringRef written) {
  RoundTrip trip{.pass = pass.str(), .original = borrow(module)};
  FirstError error(*module->getContext());
  Ir copy = parseUnverified(written, *module->getContext());
  if (copy && succeeded(verify(copy.get()))) {
    trip.copy = std::move(copy);
    return trip;
  }
  trip.error = !copy && pass == "print" ? syntaxErrorOf(error, written)
                                        : messageOf(error);
  return trip;
}

static RoundTrip throughBytecode(Operation *module) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  if (FirstError error(*module->getContext());
      failed(writeBytecodeToFile(module, stream)))
    return {.pass = "bytecode",
            .original = borrow(module),
            .error = messageOf(error),
            .refused = true};
  return readBack("bytecode", module, bytes);
}

static RoundTrip throughBinary(spirv::ModuleOp module, const Binary &binary) {
  RoundTrip trip{.pass = "deserialize",
                 .original = wrapInModule(module->clone())};
  FirstError error(*module.getContext());
  OwningOpRef<spirv::ModuleOp> read =
      spirv::deserialize(binary.words, module.getContext());
  if (!read) {
    trip.error = messageOf(error);
    trip.refused = true;
    return trip;
  }
  // A binary does not hold its module's name, and a launch needs it.
  read->setSymName(module.getSymName());
  Ir copy = wrapInModule(read.release());
  if (succeeded(verify(copy.get())))
    trip.copy = std::move(copy);
  else
    trip.error = messageOf(error);
  return trip;
}

std::vector<RoundTrip>
runRoundTrips(Operation *module, ArrayRef<Binary> binaries,
              function_ref<void(StringRef pass)> entering) {
  std::vector<RoundTrip> trips;
  entering("print");
  trips.push_back(readBack("print", module, printCustom(module)));
  trips.push_back(readBack("print", module, printGeneric(module)));
  entering("bytecode");
  trips.push_back(throughBytecode(module));

  SmallVector<spirv::ModuleOp> serialized;
  module->walk([&](spirv::ModuleOp op) { serialized.push_back(op); });
  for (auto [op, binary] : llvm::zip(serialized, binaries)) {
    entering("deserialize");
    trips.push_back(throughBinary(op, binary));
  }
  return trips;
}

} // namespace phifuzz
