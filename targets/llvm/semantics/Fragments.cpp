#include "targets/llvm/semantics/Fragments.h"

#include "oracles/reference/Matrices.h"
#include "oracles/reference/Shared.h"

#include "llvm/ADT/DenseSet.h"

namespace phifuzz::reference {

static void expectLanes(Builder &b, unsigned lanes) {
  Word present = {
      b, b.reduce(machine::Scope::Subgroup, Op::Add, b.constant(int32, 1))};
  decideOnlyIf(b, present.with(Op::Eq, lanes));
}

llvm::SmallVector<std::pair<Reg, Reg>>
ownPlaces(Decoder &d, const Fragment &fragment, unsigned lanes) {
  Builder &b = d.builder();
  expectLanes(b, lanes);
  unsigned count = fragment.elements.size();
  llvm::SmallVector<machine::Value> table;
  for (unsigned lane = 0; lane < lanes; ++lane)
    for (unsigned i = 0; i < count; ++i) {
      auto [row, column] = fragment.place(lane, i);
      table.append({machine::Value::of(row), machine::Value::of(column)});
    }
  Reg own =
      b.element(b.addressOf(d.program.addGlobal(globalWith(table, int32))),
                Word::laneOf(b), b.constant(int32, 8 * count));
  llvm::SmallVector<std::pair<Reg, Reg>> places;
  for (int64_t i = 0; i < count; ++i)
    places.emplace_back(b.load(int32, b.offset(own, 8 * i)),
                        b.load(int32, b.offset(own, 8 * i + 4)));
  return places;
}

/// The whole matrix, in row-major order in the lane's own memory.
static Reg gather(Builder &b, const Fragment &fragment, unsigned lanes,
                  machine::Type type, bool isSigned) {
  int64_t bytes = type.bytes();
  Reg whole =
      b.allocate(b.constant(int64, bytes * fragment.rows * fragment.columns),
                 machine::Space::Private);
  llvm::DenseSet<unsigned> done;
  for (auto [i, element] : llvm::enumerate(fragment.elements)) {
    Reg wide = widen(b, element, type, isSigned);
    for (unsigned lane = 0; lane < lanes; ++lane) {
      auto [row, column] = fragment.place(lane, i);
      if (unsigned position = row * fragment.columns + column;
          done.insert(position).second)
        b.store(b.shuffleAmongActive(wide, b.constant(int32, lane)),
                b.offset(whole, position * bytes));
    }
  }
  return whole;
}

Regs multiplyFragments(Decoder &d, const Fragment &x, const Fragment &y,
                       const Fragment &z, unsigned lanes, bool isSigned) {
  Builder &b = d.builder();
  Regs sums = z.elements;
  machine::Type type = sums.front().type;
  int64_t bytes = type.bytes();
  auto places = ownPlaces(d, z, lanes);
  Reg left = gather(b, x, lanes, type, isSigned);
  Reg right = gather(b, y, lanes, type, isSigned);
  for (auto [sum, place] : llvm::zip(sums, places)) {
    Reg row =
        b.element(left, place.first, b.constant(int64, x.columns * bytes));
    Reg column = b.element(right, place.second, b.constant(int64, bytes));
    for (int64_t k = 0; k < x.columns; ++k) {
      Reg factor = b.load(type, b.offset(row, k * bytes));
      sum = accumulate(b, sum, factor,
                       b.load(type, b.offset(column, k * y.columns * bytes)));
    }
  }
  return sums;
}

} // namespace phifuzz::reference
