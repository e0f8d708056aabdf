#include "generators/kernel/Body.h"

namespace phifuzz::gen::kernel {
namespace {

/// A buffer of `type`'s elements. With `whole`, its extent is cut to the places
/// that have room for all lanes.
std::optional<Memory> findBuffer(const Body &body, Type type, bool written,
                                 bool whole) {
  // The entry's buffers come first.
  for (Memory memory : body.memories) {
    if (!memory.isBuffer)
      break;
    // A vector packs elements of other widths differently from a memref.
    if (memory.element != type.element() || type.width % 8 ||
        (written && !memory.writable) ||
        (whole && memory.extents[0] < type.lanes))
      continue;
    if (whole)
      memory.extents[0] -= type.lanes - 1;
    return memory;
  }
  return std::nullopt;
}

Value pickMask(Body &body, Type type) {
  Type mask = type.withElement(i1);
  switch (body.choices.below(3)) {
  case 0:
    return {body.out.define("vector.constant_mask [",
                            body.choices.below(type.lanes + 1),
                            "] : ", mask.str()),
            mask};
  case 1:
    return {
        body.out.define("vector.create_mask ",
                        body.builder.pickBelow(indexType, type.lanes + 1).name,
                        " : ", mask.str()),
        mask};
  default:
    return body.builder.pick(mask);
  }
}

void emitVectorLoad(Body &body, Type type) {
  if (std::optional<Memory> memory = findBuffer(body, type, false, true))
    body.builder.add(
        {body.out.define("vector.load ", pickElement(body, *memory), " : ",
                         memory->type, ", ", type.str()),
         type});
}

void emitVectorStore(Body &body, Type type) {
  std::optional<Memory> memory = findBuffer(body, type, true, true);
  if (!memory)
    return;
  Value vector = body.builder.pick(type);
  body.out.line("vector.store ", vector.name, ", ", pickElement(body, *memory),
                " : ", memory->type, ", ", type.str());
}

/// What the masked loads and stores share: a place, a mask, a vector, and the
/// types of those.
std::optional<std::string> pickMaskedOperands(Body &body, Type type,
                                              bool written) {
  std::optional<Memory> memory = findBuffer(body, type, written, true);
  if (!memory)
    return std::nullopt;
  std::vector<Value> operands = {pickMask(body, type), body.builder.pick(type)};
  return cat(pickElement(body, *memory), ", ", joinNames(operands), " : ",
             memory->type, ", ", joinTypes(operands));
}

template <bool Packed>
void emitMaskedLoad(Body &body, Type type) {
  if (std::optional<std::string> operands =
          pickMaskedOperands(body, type, false))
    body.builder.add(
        {body.out.define(Packed ? "vector.expandload " : "vector.maskedload ",
                         *operands, " into ", type.str()),
         type});
}

template <bool Packed>
void emitMaskedStore(Body &body, Type type) {
  if (std::optional<std::string> operands =
          pickMaskedOperands(body, type, true))
    body.out.line(Packed ? "vector.compressstore " : "vector.maskedstore ",
                  *operands);
}

/// Lanes past the end of the buffer get the padding.
void emitTransferRead(Body &body, Type type) {
  std::optional<Memory> memory = findBuffer(body, type, false, false);
  if (!memory)
    return;
  bool readsRows = memory->row.empty() && body.choices.percent(50) &&
                   body.choices.take("vector.transfer_read/rows");
  if (readsRows)
    memory = expandShape(body, *memory);
  Value padding = body.builder.pick(type.element());
  std::string readType = readsRows ? matrixOf(2, type) : type.str();
  std::string read =
      body.out.define("vector.transfer_read ", pickElement(body, *memory), ", ",
                      padding.name, " : ", memory->type, ", ", readType);
  if (readsRows)
    read = body.out.define("vector.extract ", read, '[', body.choices.below(2),
                           "] : ", type.str(), " from ", readType);
  body.builder.add({read, type});
}

/// Lanes past the end of the invocation's row are dropped.
void emitTransferWrite(Body &body, Type type) {
  std::optional<Memory> memory = findBuffer(body, type, true, false);
  if (!memory)
    return;
  Value vector = body.builder.pick(type);
  body.out.line("vector.transfer_write ", vector.name, ", ",
                pickElement(body, *memory), " : ", type.str(), ", ",
                memory->type);
}

} // namespace

llvm::ArrayRef<VectorRow> vectorAccessRows() {
  static constexpr VectorRow rows[] = {
      {"vector.load", emitVectorLoad},
      {"vector.store", emitVectorStore},
      {"vector.maskedload", emitMaskedLoad<false>, 0, false},
      {"vector.expandload", emitMaskedLoad<true>, 0, false},
      {"vector.maskedstore", emitMaskedStore<false>, 0, false},
      {"vector.compressstore", emitMaskedStore<true>, 0, false},
      {"vector.transfer_read", emitTransferRead, 0, false},
      {"vector.transfer_write", emitTransferWrite, 0, false},
  };
  return rows;
}

} // namespace phifuzz::gen::kernel
