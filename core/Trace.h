#pragma once

#include "core/Finding.h"

#include <cstdint>
#include <memory>
#include <optional>

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz {

/// A top-level `builtin.module`. It lives no longer than its toolchain's
/// context.
using Ir = std::shared_ptr<mlir::Operation>;

/// One serialized `spirv.module`.
struct Binary {
  /// The module's symbol, which may be empty.
  std::string name;
  std::vector<uint32_t> words;
};

/// Why a compilation stopped early.
struct Failure {
  enum Type {
    /// The source does not parse or verify.
    Rejected,
    /// A pass or the serializer declined, or left ops unconverted.
    Refused,
    /// A pass succeeded, and its output does not verify.
    InvalidOutput,
    /// An external tool's output is not IR that the linked MLIR reads.
    Unreadable,
    /// An external tool died, or ran out of time.
    Crashed,
    Hung,
  };
  Type type;
  /// A pass's name, or parse, verify or serialize.
  std::string pass;
  /// The first diagnostic without its location, or all that a dying tool wrote.
  std::string message;
  /// Where the diagnostic points in the source; 0 where unknown.
  unsigned line = 0;
  unsigned column = 0;
  /// Where in the pipeline it was.
  PassRange passes = {};
};

/// A program, and what came back after writing it out and reading it in.
struct RoundTrip {
  /// print (custom and generic text), bytecode or deserialize.
  std::string pass;
  Ir original;
  /// Null when reading failed, with the diagnostic in `error`.
  Ir copy;
  std::string error;
  /// Whether `error` is a writer or the deserializer declining, which is no
  /// bug.
  bool refused = false;
  /// Rather than of the result.
  bool isOfSource = false;
};

/// What the compiler under test did to one case.
struct Trace {
  /// The passes that were to run.
  Pipeline pipeline;
  /// Null when the source was rejected.
  Ir source;
  /// `stages[i]` is the valid IR after `pipeline[i]`. Kept only on request.
  std::vector<Ir> stages;
  /// One for each pass that succeeded. An external tool tells them only along
  /// with the stages.
  std::optional<std::vector<PassEffect>> effects;
  /// The IR after the last pass. Null when a pass failed.
  Ir result;
  /// One for each `spirv.module` in `result`, in order.
  std::vector<Binary> binaries;
  std::optional<Failure> failure;
  std::vector<RoundTrip> roundTrips;
};

} // namespace phifuzz
