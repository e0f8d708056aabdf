#include "harness/whole/Npy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using llvm::StringRef;

namespace phifuzz::npy {

using machine::Type;
using refinement::Array;

constexpr StringRef magic = "\x93NUMPY";

std::string descriptorOf(Type type) {
  if (type == Type::boolean())
    return "|b1";
  if (type.kind > Type::Float || type.width != 8 * type.bytes())
    return "";
  return llvm::formatv("{0}{1}{2}", type.width == 8 ? '|' : '<',
                       type.isFloat() ? 'f' : 'i', type.bytes());
}

std::string bytesOf(const Array &array) {
  std::string bytes;
  for (const machine::Value &value : array.values)
    bytes.append(reinterpret_cast<const char *>(&value.bits),
                 array.type.bytes());
  return bytes;
}

std::string write(const Array &array) {
  std::string header = "{'descr': '" + descriptorOf(array.type) +
                       "', 'fortran_order': False, 'shape': (";
  // Exactly as Python prints a tuple, which some readers rely on.
  header += llvm::formatv("{0:$[, ]}{1}), }", llvm::iterator_range(array.shape),
                          array.shape.size() == 1 ? "," : "");
  constexpr size_t prefix = magic.size() + 4;
  header.resize(llvm::alignTo(prefix + header.size() + 1, 64) - prefix, ' ');
  header.back() = '\n';
  return magic.str() +
         std::string{1, 0, char(header.size()), char(header.size() >> 8)} +
         header + bytesOf(array);
}

std::vector<machine::Value> valuesOf(StringRef bytes, Type type) {
  std::vector<machine::Value> values(bytes.size() / type.bytes());
  for (auto [i, value] : llvm::enumerate(values)) {
    std::memcpy(&value.bits, bytes.data() + i * type.bytes(), type.bytes());
    value.bits = type.width == 1 ? value.bits != 0 : value.bits & type.mask();
  }
  return values;
}

/// What follows `'key':` in a header.
static StringRef after(StringRef header, StringRef key) {
  return header.split(key).second.split(':').second.ltrim();
}

llvm::Expected<Array> read(StringRef file, Type type) {
  if (!file.consume_front(magic) || file.size() < 6)
    return llvm::createStringError("it is no .npy file");
  bool isFirstVersion = file[0] == 1;
  size_t length = isFirstVersion
                      ? llvm::support::endian::read16le(file.data() + 2)
                      : llvm::support::endian::read32le(file.data() + 2);
  file = file.drop_front(isFirstVersion ? 4 : 6);
  StringRef header = file.take_front(length), data = file.substr(length);

  std::string stated = after(header, "descr").substr(1, 3).str(),
              wanted = descriptorOf(type);
  // MLIR's integers have no sign.
  std::ranges::replace(stated, 'u', 'i');
  if (stated != wanted)
    return llvm::createStringError("its type is " + stated + ", not " + wanted);
  Array array = {type, {}, valuesOf(data, type)};
  uint64_t count = 1;
  for (StringRef extent :
       llvm::split(after(header, "shape").substr(1).split(')').first, ','))
    if (uint32_t number = 0; !extent.trim().getAsInteger(10, number)) {
      array.shape.push_back(number);
      count = llvm::SaturatingMultiply<uint64_t>(count, number);
    }
  if (count != array.values.size())
    return llvm::createStringError("its data do not fill its shape");
  if (!after(header, "fortran_order").starts_with("True"))
    return array;
  std::vector<machine::Value> byColumns = array.values;
  for (auto [i, value] : llvm::enumerate(array.values)) {
    uint64_t place = 0, rest = i;
    for (int64_t extent : llvm::reverse(array.shape)) {
      place = place * extent + rest % extent;
      rest /= extent;
    }
    value = byColumns[place];
  }
  return array;
}

} // namespace phifuzz::npy
