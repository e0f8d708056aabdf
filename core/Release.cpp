#include "core/Release.h"

namespace phifuzz {

constexpr unsigned minorsPerMajor = 1000;

std::optional<unsigned> parseRelease(llvm::StringRef text) {
  auto [first, second] = text.split('.');
  unsigned major = 0, minor = 0;
  if (first.getAsInteger(10, major))
    return std::nullopt;
  if (first == text)
    return major;
  if (second.getAsInteger(10, minor) || major == 0 || major >= minorsPerMajor ||
      minor >= minorsPerMajor)
    return std::nullopt;
  return major * minorsPerMajor + minor;
}

std::string formatRelease(unsigned release) {
  if (release < minorsPerMajor)
    return std::to_string(release);
  return std::to_string(release / minorsPerMajor) + '.' +
         std::to_string(release % minorsPerMajor);
}

} // namespace phifuzz
