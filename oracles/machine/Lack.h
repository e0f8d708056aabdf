#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace phifuzz::machine {

/// The error of a decoder that meets what it has no rule for.
class Lack : public llvm::ErrorInfo<Lack> {
public:
  explicit Lack(const llvm::Twine &what, llvm::StringRef op = "")
      : what(what.str()), op(op) {}

  void log(llvm::raw_ostream &out) const override {
    out << "the reference lacks " << what;
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  /// In words that many cases share.
  std::string what;
  /// The name of the MLIR op that needs it, if there is one.
  std::string op;

  // NOLINTNEXTLINE(readability-identifier-naming): `ErrorInfo` fixes the name.
  static inline char ID = 0;
};

} // namespace phifuzz::machine
