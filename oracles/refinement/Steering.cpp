#include "oracles/refinement/Steering.h"

#include "oracles/machine/FloatFormat.h"

#include "llvm/ADT/APInt.h"

#include <cmath>

namespace phifuzz::refinement {

using machine::Compared;
using machine::ComparisonLog;
using Slot = InputSpace::Slot;

constexpr size_t slotsPerTarget = 48;
constexpr size_t maxSolutions = 32;
constexpr unsigned secantSteps = 16;

/// The gap of one comparison as a function of one scalar.
class Steering::Line {
public:
  Line(Steering &steering, Probe probe, const machine::Instruction *site,
       const Target &target, Slot slot)
      : steering(steering), probe(probe), site(site), met(target.met),
        inputs(*target.inputs), slot(slot), start(slot.in(inputs)) {}

  /// False if the search is over.
  bool follow() {
    std::optional<uint64_t> root = met.gap == 0 ? start : findRoot();
    if (root) {
      gapAt(*root - 1);
      gapAt(*root + 1);
    }
    return !isOver;
  }

private:
  long double numberOf(uint64_t bits) const {
    if (slot.type.isFloat())
      return toDouble(bits, slot.type);
    return slot.type.signExtend(bits);
  }

  uint64_t bitsOf(long double number) const {
    if (slot.type.isFloat())
      return fromDouble(static_cast<double>(number), slot.type);
    return static_cast<__int128>(
               std::round(std::clamp(number, -0x1p64L, 0x1p64L))) &
           slot.type.mask();
  }

  /// Not finite if the run does not reach the comparison.
  long double gapAt(uint64_t bits) {
    slot.set(inputs, bits);
    ComparisonLog log;
    isOver = isOver || !probe(inputs, log);
    steering.note(inputs, log);
    auto *reached = log.sites.find(site);
    return reached == log.sites.end() ? INFINITY : reached->second.gap;
  }

  /// What solves it if the operand is the scalar under a mask, or an odd
  /// multiple of it that wraps.
  std::optional<uint64_t> solveBitwise(long double slope) {
    if (uint64_t flipped = start ^ met.left ^ met.right; gapAt(flipped) == 0)
      return flipped;
    auto wrapped = [](long double number) {
      return static_cast<uint64_t>(static_cast<__int128>(number));
    };
    if (!std::isfinite(slope) || wrapped(slope) % 2 == 0)
      return std::nullopt;
    uint64_t inverse =
        llvm::APInt(64, wrapped(slope)).multiplicativeInverse().getZExtValue();
    uint64_t solved = start - wrapped(met.gap) * inverse;
    return gapAt(solved) == 0 ? std::optional(solved) : std::nullopt;
  }

  /// The secant method. It gives where it ends, even if a gap remains.
  std::optional<uint64_t> findRoot() {
    long double before = numberOf(start), gapBefore = met.gap;
    // No slope leads away from a NaN or an infinity, or from beside one.
    if (slot.type.isFloat() &&
        !(std::abs(before) < machine::FloatFormat(slot.type).largest() / 2)) {
      before = 1;
      gapBefore = gapAt(bitsOf(before));
    }
    if (!std::isfinite(gapBefore))
      return std::nullopt;
    uint64_t bits =
        bitsOf(before + (slot.type.isFloat() ? 1 + std::abs(before) / 16 : 1));
    long double gap = gapAt(bits);
    if (gap != 0 && !slot.type.isFloat() && !met.type.isFloat())
      if (std::optional<uint64_t> root = solveBitwise(gap - gapBefore))
        return root;
    // A shift or a division hides small steps.
    for (unsigned width = 4; gap == gapBefore && width < slot.type.width;
         width += slot.type.width / 4) {
      bits = bitsOf(before + std::ldexp(1.0L, width));
      gap = gapAt(bits);
    }
    if (gap == gapBefore)
      return std::nullopt;
    for (unsigned i = 0; i < secantSteps && gap != 0 && gap != gapBefore; ++i) {
      long double here = numberOf(bits);
      long double next = here - gap * (here - before) / (gap - gapBefore);
      if (!std::isfinite(next))
        return std::nullopt;
      before = here;
      gapBefore = gap;
      bits = bitsOf(next);
      gap = gapAt(bits);
    }
    return bits;
  }

  Steering &steering;
  Probe probe;
  const machine::Instruction *site;
  Compared met;
  InputSet inputs;
  Slot slot;
  uint64_t start;
  bool isOver = false;
};

void Steering::note(const InputSet &inputs, const ComparisonLog &log) {
  std::shared_ptr<const InputSet> copy;
  for (const auto &[site, met] : log.sites) {
    Target &target = targets[site];
    if (!target.met.merge(met))
      continue;
    if (!copy)
      copy = std::make_shared<InputSet>(inputs);
    target.inputs = copy;
  }
}

/// Of many, those that hold an operand are the likeliest to be behind it.
std::vector<Slot> Steering::slotsFor(const Target &target) const {
  std::vector<Slot> alike, others;
  space.forEachSlot(*target.inputs, [&](const Slot &slot) {
    uint64_t bits = slot.in(*target.inputs);
    bool isOperand = bits == target.met.left || bits == target.met.right;
    (isOperand ? alike : others).push_back(slot);
  });
  // The first elements of every argument, before the rest of any.
  for (std::vector<Slot> *slots : {&alike, &others}) {
    std::ranges::sort(*slots, {}, [](const Slot &slot) {
      return std::pair(slot.element, slot.argument);
    });
    slots->resize(std::min(slots->size(), slotsPerTarget));
  }
  llvm::append_range(alike, others);
  return alike;
}

/// Each half of `a == 37 && b == 91` goes both ways without the whole doing so.
void Steering::joinSolutions(Probe probe) {
  struct Solution {
    Slot slot;
    uint64_t bits;
    std::shared_ptr<const InputSet> inputs;
  };
  auto isSame = [](const Slot &a, const Slot &b) {
    return a.argument == b.argument && a.element == b.element;
  };
  std::vector<Solution> solutions;
  for (const auto &[site, target] : targets) {
    if (!target.inputs || target.met.gap != 0)
      continue;
    space.forEachSlot(*target.inputs, [&](const Slot &slot) {
      uint64_t bits = slot.in(*target.inputs);
      // The scalar may have been extended on its way.
      if (solutions.size() < maxSolutions &&
          bits == (target.met.left & slot.type.mask()) &&
          llvm::none_of(solutions, [&](const Solution &other) {
            return isSame(other.slot, slot) && other.bits == bits;
          }))
        solutions.push_back({slot, bits, target.inputs});
    });
  }
  for (auto [i, first] : llvm::enumerate(solutions))
    for (const Solution &second : llvm::drop_begin(solutions, i + 1)) {
      InputSet inputs = *first.inputs;
      if (isSame(first.slot, second.slot) ||
          second.slot.element >=
              inputs.arguments[second.slot.argument].values.size())
        continue;
      second.slot.set(inputs, second.bits);
      if (ComparisonLog log; !probe(inputs, log))
        return;
    }
}

void Steering::search(Probe probe) {
  // A comparison that only a new input reaches joins the end.
  for (size_t i = 0; i < targets.size(); ++i) {
    auto isDone = [&] {
      return targets.begin()[i].second.met.outcomes == Compared::Everything;
    };
    if (isDone())
      continue;
    for (const Slot &slot : slotsFor(targets.begin()[i].second)) {
      const auto &[site, target] = targets.begin()[i];
      if (isDone())
        break;
      if (!Line(*this, probe, site, target, slot).follow())
        return;
    }
  }
  joinSolutions(probe);
}

} // namespace phifuzz::refinement
