#include "generators/loops/Index.h"

#include "generators/Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>

using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

constexpr StringRef symbolPrefix = "symbol(";

bool isCompound(const Index &index) {
  return index.text.find(' ') != std::string::npos;
}

std::string asOperand(const Index &index) {
  return isCompound(index) ? cat('(', index.text, ')') : index.text;
}

/// For an operation that is monotonic in each operand while the other is fixed.
Index combine(const Index &lhs, StringRef op, const Index &rhs,
              int64_t (*evaluate)(int64_t, int64_t)) {
  auto [low, high] =
      std::minmax({evaluate(lhs.low, rhs.low), evaluate(lhs.low, rhs.high),
                   evaluate(lhs.high, rhs.low), evaluate(lhs.high, rhs.high)});
  if (lhs.isConstant() && rhs.isConstant())
    return Index::constant(low);
  return {cat(asOperand(lhs), op, asOperand(rhs)), low, high};
}

/// The operands of a map or a set, each once.
struct Operands {
  char letter;
  std::vector<std::string> values = {};

  std::string identifierOf(StringRef value) {
    size_t position = llvm::find(values, value) - values.begin();
    if (position == values.size())
      values.emplace_back(value);
    return cat(letter, position);
  }

  std::string identifiers() const {
    std::string text;
    for (size_t i = 0; i < values.size(); ++i)
      text += cat(i ? ", " : "", letter, i);
    return text;
  }
};

/// Replaces the values in `body` by identifiers, and binds them after it.
std::string applied(StringRef keyword, StringRef separator, StringRef body) {
  Operands dims{'d'};
  Operands symbols{'s'};
  std::string abstracted;
  while (!body.empty()) {
    bool isSymbol = body.consume_front(symbolPrefix);
    if (body.front() != '%') {
      abstracted += body.front();
      body = body.drop_front();
      continue;
    }
    StringRef value = body.substr(0, body.find_first_of(" ,)"));
    abstracted += (isSymbol ? symbols : dims).identifierOf(value);
    body = body.drop_front(value.size() + isSymbol);
  }
  return cat(keyword, "<(", dims.identifiers(), ")[", symbols.identifiers(),
             ']', separator, '(', abstracted, ")>(",
             llvm::join(dims.values, ", "), ")[",
             llvm::join(symbols.values, ", "), ']');
}

} // namespace

Index Index::constant(int64_t number) { return {cat(number), number, number}; }

Index Index::symbol(StringRef value, int64_t low, int64_t high) {
  return {cat(symbolPrefix, value, ')'), low, high};
}

bool Index::isSymbol() const {
  return !isCompound(*this) && text.starts_with(symbolPrefix);
}

StringRef Index::value() const {
  if (isCompound(*this) || isConstant())
    return "";
  StringRef name = text;
  return name.consume_front(symbolPrefix) ? name.drop_back() : name;
}

Index operator+(const Index &lhs, const Index &rhs) {
  return combine(lhs, " + ", rhs, [](int64_t a, int64_t b) { return a + b; });
}

Index operator+(const Index &lhs, int64_t rhs) {
  return rhs == 0 ? lhs : lhs + Index::constant(rhs);
}

Index operator*(const Index &lhs, const Index &rhs) {
  return combine(lhs, " * ", rhs, [](int64_t a, int64_t b) { return a * b; });
}

Index operator*(const Index &lhs, int64_t rhs) {
  return rhs == 1 ? lhs : lhs * Index::constant(rhs);
}

Index floorDiv(const Index &dividend, const Index &divisor) {
  return combine(dividend, " floordiv ", divisor, [](int64_t a, int64_t b) {
    return llvm::divideFloorSigned(a, b);
  });
}

Index ceilDiv(const Index &dividend, const Index &divisor) {
  return combine(dividend, " ceildiv ", divisor, [](int64_t a, int64_t b) {
    return llvm::divideCeilSigned(a, b);
  });
}

Index mod(const Index &dividend, const Index &divisor) {
  if (dividend.isConstant() && divisor.isConstant())
    return Index::constant(llvm::mod(dividend.low, divisor.low));
  return {cat(asOperand(dividend), " mod ", asOperand(divisor)), 0,
          divisor.high - 1};
}

std::string joinTexts(llvm::ArrayRef<Index> indices) {
  return llvm::join(
      llvm::map_range(indices, [](const Index &index) { return index.text; }),
      ", ");
}

std::string appliedMap(llvm::ArrayRef<Index> results) {
  return applied("affine_map", " -> ", joinTexts(results));
}

std::string appliedSet(StringRef constraints) {
  return applied("affine_set", " : ", constraints);
}

} // namespace phifuzz::gen::loops
