// How values of the llvm dialect lie in memory.

#include "targets/llvm/semantics/Llvm.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace phifuzz::reference {

/// A larger array has a size, but no pieces.
constexpr uint64_t maxPieces = 1 << 16;

static void appendAt(uint64_t offset, const Layout &part, Layout &whole) {
  for (Layout::Piece piece : part.pieces) {
    piece.offset += offset;
    whole.pieces.push_back(piece);
  }
}

static void layOutVector(Decoder &d, const Types &lanes, Layout &layout) {
  machine::Type type = lanes.front();
  uint64_t count = lanes.size();
  if (count > 1 && type.width == 1)
    for (uint64_t first = 0; first < count; first += 8) {
      unsigned packed = std::min<uint64_t>(count - first, 8);
      layout.pieces.push_back(
          {first / 8, machine::Type::integer(packed), packed});
    }
  else if (count == 1 || type.width == 8 * type.bytes())
    for (uint64_t i = 0; i < count; ++i)
      layout.pieces.push_back({i * type.bytes(), type});
  else
    d.unsupported("vectors in memory whose lanes are not whole bytes");
  layout.size = layout.alignment =
      llvm::PowerOf2Ceil(llvm::divideCeil(count * type.width, 8));
}

Layout::Layout(Decoder &d, Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    Layout element(d, array.getElementType());
    uint64_t count = array.getNumElements();
    if (count <= maxPieces && count * element.pieces.size() <= maxPieces)
      for (uint64_t i = 0; i < count; ++i)
        appendAt(i * element.size, element, *this);
    size = llvm::SaturatingMultiply(count, element.size);
    alignment = element.alignment;
  } else if (auto record = dyn_cast<LLVM::LLVMStructType>(type)) {
    for (Type memberType : record.getBody()) {
      Layout member(d, memberType);
      uint64_t needed = record.isPacked() ? 1 : member.alignment;
      memberOffsets.push_back(llvm::alignTo(size, needed));
      appendAt(memberOffsets.back(), member, *this);
      size = memberOffsets.back() + member.size;
      alignment = std::max(alignment, needed);
    }
    size = llvm::alignTo(size, alignment);
  } else if (Types lanes = d.typesOf(type); !lanes.empty()) {
    layOutVector(d, lanes, *this);
  }
}

Regs loadValue(Decoder &d, Type type, Reg pointer) {
  Builder &b = d.builder();
  Regs regs;
  for (const Layout::Piece &piece : Layout(d, type).pieces) {
    Reg loaded = b.load(piece.type, b.offset(pointer, piece.offset));
    regs.append(piece.packed ? b.bitcast(loaded, int1) : Regs{loaded});
  }
  return regs;
}

void storeValue(Decoder &d, Value value, Reg pointer) {
  Builder &b = d.builder();
  ArrayRef<Reg> regs = d.regs(value);
  for (const Layout::Piece &piece : Layout(d, value.getType()).pieces) {
    ArrayRef<Reg> own = regs.take_front(std::max(piece.packed, 1U));
    regs = regs.drop_front(own.size());
    b.store(piece.packed ? b.bitcast(own, piece.type).front() : own.front(),
            b.offset(pointer, piece.offset));
  }
}

} // namespace phifuzz::reference
