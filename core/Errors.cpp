#include "core/Errors.h"

namespace phifuzz {
namespace {

class BadInputError : public llvm::ErrorInfo<BadInputError, llvm::StringError> {
public:
  using ErrorInfo::ErrorInfo;
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's ErrorInfo names it.
  static inline char ID = 0;
};

} // namespace

llvm::Error badInput(const llvm::Twine &message) {
  return llvm::make_error<BadInputError>(message,
                                         llvm::inconvertibleErrorCode());
}

llvm::Error broken(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

Problem takeProblem(llvm::Error error) {
  ExitStatus status = error.isA<BadInputError>() ? ExitBadInput : ExitBroken;
  return {status, llvm::toString(std::move(error))};
}

} // namespace phifuzz
