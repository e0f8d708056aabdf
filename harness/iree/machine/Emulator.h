#pragma once

#include "harness/whole/Source.h"

namespace phifuzz::iree {

/// Reads what IREE has printed in generic form. The error's message is the
/// reason.
llvm::Expected<Ir> readStage(llvm::StringRef text, mlir::MLIRContext &context);

/// What a stage means, beyond what its IR says.
struct Reading {
  /// A shader is taken from these if one of them has it.
  llvm::ArrayRef<Binary> binaries;
  /// Whether an op on a stream resource overwrites the operand that its result
  /// is tied to. It does once the copies that keep other users safe are made.
  bool changesInPlace = false;
  /// The compiler counts on a runtime that rounds each binding of a shader up
  /// to whole words. With this, the machine is one that does not.
  bool bindsExactly = false;
};

/// One function of a program that IREE has begun to compile, on the machine:
/// its host code, and each dispatch at whatever level that has reached.
class Emulator {
public:
  /// `stage` must outlive the result. The error says what the machine lacks.
  static llvm::Expected<std::unique_ptr<Emulator>>
  load(mlir::Operation *stage, const refinement::Subject &source,
       const Reading &reading);
  virtual ~Emulator() = default;

  virtual refinement::Run run(const whole::Call &call,
                              machine::Order order) = 0;
};

} // namespace phifuzz::iree
