#include "runner/bundle/Allowed.h"

#include "runner/job/Tolerance.h"

#include <charconv>
#include <cstdio>

namespace phifuzz::bundle {
namespace {

/// The bits of a double that `Allowed::errors` leaves out.
constexpr unsigned droppedBits = 48;

/// Zero past the end.
uint64_t elementOf(const Bytes &bytes, size_t index, size_t size) {
  uint64_t bits = 0;
  if ((index + 1) * size <= bytes.size())
    std::memcpy(&bits, &bytes[index * size], size);
  return bits;
}

double errorOf(const Allowed &allowed, size_t index) {
  if (allowed.errors.empty())
    return 0;
  return std::bit_cast<double>(uint64_t{allowed.errors[index]} << droppedBits);
}

double numberOf(const Allowed &type, uint64_t bits) {
  if (type.kind == Allowed::BFloat)
    return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
  if (type.size == sizeof(double))
    return std::bit_cast<double>(bits);
  return type.size == sizeof(float)
             ? std::bit_cast<float>(static_cast<uint32_t>(bits))
             : job::fromHalf(bits);
}

bool allows(const Allowed &allowed, size_t index, uint64_t actual) {
  uint64_t expected = elementOf(allowed.values, index, allowed.size);
  uint64_t open = elementOf(allowed.open, index, allowed.size);
  if (allowed.kind == Allowed::Integer || open != 0)
    return ((expected ^ actual) & ~open) == 0;
  return job::allowsFloat(numberOf(allowed, expected),
                          numberOf(allowed, actual), errorOf(allowed, index));
}

std::string formatElement(const Allowed &type, uint64_t bits) {
  if (type.kind == Allowed::Integer) {
    unsigned unused = 64 - 8 * type.size;
    return std::to_string(static_cast<int64_t>(bits << unused) >> unused);
  }
  double number = numberOf(type, bits);
  char text[32];
  std::to_chars_result end =
      type.size == sizeof(double)
          ? std::to_chars(text, std::end(text), number)
          : std::to_chars(text, std::end(text), static_cast<float>(number));
  return {text, end.ptr};
}

std::string formatAllowed(const Allowed &allowed, size_t index) {
  char note[48] = "";
  // Smaller errors stand for the sign of a zero.
  if (double error = errorOf(allowed, index); error > 0x1p-1000)
    std::snprintf(note, sizeof note, " +/- %.1e", error);
  if (uint64_t open = elementOf(allowed.open, index, allowed.size))
    std::snprintf(note, sizeof note, " but for the bits %#llx",
                  static_cast<unsigned long long>(open));
  return formatElement(allowed,
                       elementOf(allowed.values, index, allowed.size)) +
         note;
}

} // namespace

uint16_t packError(double error) {
  constexpr uint64_t dropped = (uint64_t{1} << droppedBits) - 1;
  return (std::bit_cast<uint64_t>(error) + dropped) >> droppedBits;
}

std::optional<Mismatch>
findMismatch(const Launch &launch, const std::vector<job::BufferSet> &outputs) {
  for (size_t set = 0; set < launch.allowed.size(); ++set)
    for (size_t slot = 0; slot < launch.allowed[set].size(); ++slot) {
      const Allowed &allowed = launch.allowed[set][slot];
      const Bytes &buffer = outputs.at(set).at(slot);
      for (size_t i = 0; i < allowed.values.size() / allowed.size; ++i)
        if (uint64_t actual = elementOf(buffer, i, allowed.size);
            !allows(allowed, i, actual))
          return Mismatch{set, slot, i, formatAllowed(allowed, i),
                          formatElement(allowed, actual)};
    }
  return std::nullopt;
}

std::string formatBuffer(const Allowed &type, const Bytes &buffer) {
  constexpr size_t shownElements = 8;
  size_t count = buffer.size() / type.size;
  std::string text;
  for (size_t i = 0; i < std::min(count, shownElements); ++i)
    text +=
        (i ? ", " : "") + formatElement(type, elementOf(buffer, i, type.size));
  return "[" + text + (count > shownElements ? ", ...]" : "]");
}

} // namespace phifuzz::bundle
