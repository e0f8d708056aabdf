// The matrix instructions of nvvm and nvgpu, with the layouts of PTX.

#include "targets/llvm/semantics/Fragments.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr unsigned warp = 32;
constexpr machine::Type half = machine::Type::floating(16);

struct Extents {
  unsigned m, n, k;
};

// wmma leaves its layout open, so any serves: here each lane has a run of
// elements, and where there are too few they start again.

std::optional<machine::Type> elementAt(Operation *op, StringRef attribute) {
  return llvm::StringSwitch<std::optional<machine::Type>>(
             keywordAt(op, attribute))
      .Case("f16", half)
      .Case("f32", machine::Type::floating(32))
      .Case("f64", machine::Type::floating(64))
      .Cases({"s8", "u8"}, machine::Type::integer(8))
      .Case("s32", int32)
      .Default(std::nullopt);
}

Fragment opaque(Operation *op, char which, Regs elements) {
  unsigned rows = numberAt(op, which == 'b' ? "k" : "m");
  unsigned columns = numberAt(op, which == 'a' ? "k" : "n");
  unsigned count = elements.size();
  return {rows, columns,
          [=](unsigned lane, unsigned number) {
            unsigned position = (lane * count + number) % (rows * columns);
            return std::pair(position / columns, position % columns);
          },
          std::move(elements)};
}

/// The pointer comes first, and the stride last.
Regs addressesOf(Decoder &d, Operation *op, const Fragment &fragment) {
  Builder &b = d.builder();
  Reg start = d.reg(op->getOperand(0));
  Word stride = {b, d.reg(op->getOperands().back())};
  Reg bytes = b.constant(int32, fragment.elements.front().type.bytes());
  bool byColumns = keywordAt(op, "layout") == "col";
  Regs addresses;
  for (auto [row, column] : ownPlaces(d, fragment, warp))
    addresses.push_back(b.element(
        start, byColumns ? stride * column + row : stride * row + column,
        bytes));
  return addresses;
}

void loadOpaque(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  std::optional<machine::Type> type = elementAt(op, "eltype");
  if (!type)
    return d.unsupported(op);
  Types packed = d.typesOf(op->getResultTypes());
  Regs elements(packed.size() * packed[0].width / type->width, {0, *type});
  Fragment fragment = opaque(op, keywordAt(op, "frag").front(), elements);
  for (auto [element, address] :
       llvm::zip(elements, addressesOf(d, op, fragment)))
    element = b.load(*type, address);
  d.define(op, b.bitcast(elements, packed[0]));
}

void storeOpaque(Decoder &d, Operation *op) {
  Fragment fragment =
      opaque(op, 'c', d.regs(op->getOperands().drop_front().drop_back()));
  for (auto [element, address] :
       llvm::zip(fragment.elements, addressesOf(d, op, fragment)))
    d.builder().store(element, address);
}

void multiplyOpaque(Decoder &d, Operation *op) {
  std::optional<machine::Type> type = elementAt(op, "eltypeA");
  if (!type)
    return d.unsupported(op);
  Regs all = d.regs(op->getOperands());
  size_t sums = d.typesOf(op->getResultTypes()).size();
  Regs factors = d.builder().bitcast(ArrayRef(all).drop_back(sums), *type);
  size_t left = *type == half ? factors.size() / 2
                              : numberAt(op, "m") * numberAt(op, "k") / warp;
  d.define(op, multiplyFragments(
                   d, opaque(op, 'a', Regs(ArrayRef(factors).take_front(left))),
                   opaque(op, 'b', Regs(ArrayRef(factors).drop_front(left))),
                   opaque(op, 'c', Regs(ArrayRef(all).take_back(sums))), warp,
                   keywordAt(op, "eltypeA") != "u8"));
}

// mma.sync deals out tiles of eight rows, each to four lanes.

/// The operands are the three fragments, of f16, bf16 or f64.
void multiplyTiles(Decoder &d, Operation *op, Extents size) {
  auto [m, n, k] = size;
  Regs all = d.regs(op->getOperands());
  unsigned left = m * k / warp, right = k * n / warp, sums = m * n / warp;
  constexpr machine::Type brain = machine::Type::bfloat();
  // The instruction takes those two to a word.
  if (op->hasAttr("multiplicandAPtxType") && all.size() > sums &&
      keywordAt(op, "multiplicandAPtxType") == "bf16") {
    Regs factors = d.builder().bitcast(ArrayRef(all).drop_back(sums), brain);
    factors.append(all.end() - sums, all.end());
    all = factors;
  }
  machine::Type type = all.front().type;
  if ((type != half && type != brain && type != machine::Type::floating(64)) ||
      n != 8 || m % 8 != 0 || all.size() != left + right + sums)
    return d.unsupported(op);
  unsigned each = type.width == 16 ? 2 : 1, tiles = m / 8;
  auto part = [&](unsigned first, unsigned count) {
    return Regs(ArrayRef(all).slice(first, count));
  };
  auto along = [=](unsigned lane, unsigned number, unsigned tile) {
    return (4 * tile + lane % 4) * each + number % each;
  };
  Fragment a = {m, k,
                [=](unsigned lane, unsigned i) {
                  return std::pair(lane / 4 + i / each % tiles * 8,
                                   along(lane, i, i / each / tiles));
                },
                part(0, left)};
  Fragment b = {k, n,
                [=](unsigned lane, unsigned i) {
                  return std::pair(along(lane, i, i / each), lane / 4);
                },
                part(left, right)};
  Fragment c = {m, n,
                [](unsigned lane, unsigned i) {
                  return std::pair(lane / 4 + i / 2 * 8, lane % 4 * 2 + i % 2);
                },
                part(left + right, sums)};
  if (d.typesOf(op->getResultTypes()).front() != c.elements.front().type)
    return d.unsupported(op);
  d.define(op, multiplyFragments(d, a, b, c, warp));
}

void multiplyInNvgpu(Decoder &d, Operation *op) {
  ArrayAttr shape = op->getAttrOfType<ArrayAttr>("mmaShape");
  auto extent = [&](unsigned i) -> unsigned {
    return cast<IntegerAttr>(shape[i]).getInt();
  };
  multiplyTiles(d, op, {extent(0), extent(1), extent(2)});
}

void multiplyInNvvm(Decoder &d, Operation *op) {
  std::string text;
  llvm::raw_string_ostream(text) << op->getAttr("shape");
  SmallVector<StringRef> numbers;
  Extents size{};
  if (!llvm::Regex("m = ([0-9]+), n = ([0-9]+), k = ([0-9]+)")
           .match(text, &numbers) ||
      numbers[1].getAsInteger(10, size.m) ||
      numbers[2].getAsInteger(10, size.n) ||
      numbers[3].getAsInteger(10, size.k) ||
      keywordAt(op, "layoutA") != "row" || keywordAt(op, "layoutB") != "col")
    return d.unsupported(op);
  multiplyTiles(d, op, size);
}

/// Each lane gives the address of a row of eight halves, and gets two halves of
/// each tile.
void loadTiles(Decoder &d, Operation *op, Reg ownRow, unsigned tiles,
               bool transposes) {
  Builder &b = d.builder();
  Word lane = Word::laneOf(b);
  Regs halves;
  for (unsigned tile = 0; tile < tiles; ++tile)
    for (unsigned i : {0, 1}) {
      Word group = lane >> 2, within = (lane & 3) * 2 + i;
      Reg row = b.shuffleAmongActive(ownRow,
                                     (transposes ? within : group) + 8 * tile);
      halves.push_back(b.load(
          machine::Type::integer(16),
          b.element(row, transposes ? group : within, b.constant(int32, 2))));
    }
  d.define(op, b.bitcast(halves, d.typesOf(op->getResultTypes()).front()));
}

} // namespace

void addTensorCoreRules(Rules &rules) {
  rules.add("nvvm.wmma.load", loadOpaque);
  rules.add("nvvm.wmma.store", storeOpaque);
  rules.add("nvvm.wmma.mma", multiplyOpaque);
  rules.add("nvgpu.mma.sync", multiplyInNvgpu);
  rules.add("nvvm.mma.sync", multiplyInNvvm);
  rules.add("nvgpu.ldmatrix", [](Decoder &d, Operation *op) {
    Reg row = d.address(d.memref(op->getOperand(0)),
                        d.regs(op->getOperands().drop_front()));
    loadTiles(d, op, row, numberAt(op, "numTiles"), numberAt(op, "transpose"));
  });
  rules.add("nvvm.ldmatrix", [](Decoder &d, Operation *op) {
    if (keywordAt(op, "eltType") != "b16")
      return d.unsupported(op);
    loadTiles(d, op, d.reg(op->getOperand(0)), numberAt(op, "num"),
              keywordAt(op, "layout") == "col");
  });
}

} // namespace phifuzz::reference
