#include "oracles/refinement/Difference.h"

#include "oracles/refinement/Halves.h"
#include "runner/job/Tolerance.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

namespace phifuzz::refinement {

using llvm::ArrayRef;
using machine::State;
using machine::TypedValue;
using machine::Value;

static bool allowsFloat(TypedValue expected, TypedValue actual) {
  if (expected.value.state > State::Inexact)
    return true;
  if (actual.value.state > State::Inexact)
    return actual.value.state == State::Undecided;
  return job::allowsFloat(toDouble(expected.value.bits, expected.type),
                          toDouble(actual.value.bits, actual.type),
                          expected.value.error() + actual.value.error());
}

bool allows(TypedValue expected, TypedValue actual) {
  if (expected.type.isFloat() && actual.type.isFloat())
    return allowsFloat(expected, actual);
  const Value &want = expected.value, &have = actual.value;
  uint64_t known = expected.type.mask() & actual.type.mask() & ~want.unknown();
  // What is undecided may be poison, which allows anything.
  if (have.state == State::Poison)
    return known == 0 || want.state == State::Undecided;
  if (have.state == State::Undefined && (have.unknown() & known))
    return false;
  return ((want.bits ^ have.bits) & known & ~have.unknown()) == 0;
}

std::string formatArray(const Array &array, bool asList, size_t limit) {
  std::vector<std::string> texts;
  for (const Value &value : llvm::ArrayRef(array.values).take_front(limit))
    texts.push_back(format(value, array.type));
  if (array.values.size() > limit)
    texts.emplace_back("...");
  std::string joined = llvm::join(texts, ", ");
  return asList ? "[" + joined + "]" : joined;
}

static const Array &arrayAt(const Place &place, const Run &run) {
  if (place.kind == Place::Global)
    return run.globals.at(place.global);
  return (place.kind == Place::Buffer ? run.buffers
                                      : run.results)[place.number];
}

std::string Place::name(const Run &run) const {
  if (kind == Event)
    return llvm::formatv("external call {0}", number + 1);
  std::string whole = kind == Global ? "@" + global
                                     : (kind == Buffer ? "arg" : "result") +
                                           std::to_string(number);
  if (!element)
    return "the shape of " + whole;
  const Array &array = arrayAt(*this, run);
  if (kind == Result && array.shape.empty() && array.values.size() == 1)
    return whole;
  return llvm::formatv("{0}[{1}]", whole, *element);
}

static std::string formatEvent(const machine::Event &event) {
  llvm::SmallVector<std::string> arguments;
  for (const TypedValue &argument : event.arguments)
    arguments.push_back(format(argument.value, argument.type));
  return llvm::formatv("@{0}({1})", event.name, llvm::join(arguments, ", "));
}

std::string Place::valueIn(const Run &run) const {
  if (kind == Event)
    return number < run.events.size() ? formatEvent(run.events[number])
                                      : "none";
  const Array &array = arrayAt(*this, run);
  if (!element)
    return llvm::formatv("[{0:$[, ]}]", llvm::make_range(array.shape.begin(),
                                                         array.shape.end()));
  return *element < array.values.size()
             ? format(array.values[*element], array.type)
             : "absent";
}

std::string Place::describe(const Run &run) const {
  std::string text = name(run) + " = " + valueIn(run);
  if (kind == Event || !element ||
      *element >= arrayAt(*this, run).values.size())
    return text;
  const Value &value = arrayAt(*this, run).values[*element];
  if (value.state > State::Inexact)
    return llvm::formatv("{0} ({1})", text, machine::describe(value.cause));
  // Smaller errors stand for the sign of a zero or the payload of a NaN.
  if (std::isnormal(value.error()))
    return llvm::formatv("{0} +/- {1:e1}", text, value.error());
  return text;
}

/// Whether the arrays differ; if so, `place` says where.
static bool differs(const Array &expected, const Array &actual, Place &place) {
  // A memref whose descriptor is not known is one such value, without a shape.
  bool sameShape = expected.shape == actual.shape;
  if (!sameShape && !expected.shape.empty() && !actual.shape.empty())
    return true;
  size_t count = std::min(expected.values.size(), actual.values.size());
  for (size_t i = 0; i < count; ++i) {
    const Value &want = expected.values[i], &have = actual.values[i];
    if (want != have && !allows({expected.type, want}, {actual.type, have})) {
      place.element = i;
      return true;
    }
  }
  return false;
}

static bool allowsEvent(const machine::Event &expected,
                        const machine::Event &actual) {
  return expected.name == actual.name &&
         llvm::equal(expected.arguments, actual.arguments, allows);
}

bool callsDifferently(const Run &expected, const Run &actual) {
  auto keepsWidth = [](TypedValue whole, TypedValue passed) {
    return !isHalfOf(passed.type, whole.type);
  };
  for (auto [want, have] : llvm::zip(expected.events, actual.events)) {
    if (want.name == have.name &&
        !llvm::equal(want.arguments, have.arguments, keepsWidth))
      return true;
    if (!allowsEvent(want, have))
      return false;
  }
  return false;
}

/// The first of `expected` that nothing in `actual` stands for, in any order.
static std::optional<size_t> findUnmatched(ArrayRef<machine::Event> expected,
                                           ArrayRef<machine::Event> actual) {
  if (llvm::equal(expected, actual, allowsEvent))
    return std::nullopt;
  auto isKnown = [](const machine::Event &event) {
    return llvm::all_of(event.arguments, [](const TypedValue &argument) {
      return argument.value.isKnown();
    });
  };
  llvm::StringMap<size_t> spare;
  std::vector<const machine::Event *> vague;
  for (const machine::Event &event : actual)
    if (isKnown(event))
      ++spare[formatEvent(event)];
    else
      vague.push_back(&event);
  std::vector<size_t> unmatched;
  for (auto [i, event] : llvm::enumerate(expected))
    if (size_t &count = spare[formatEvent(event)]; count && isKnown(event))
      --count;
    else
      unmatched.push_back(i);
  // A value with a bound may stand for several, so the rest are not paired off.
  for (const machine::Event &event : actual)
    if (isKnown(event) && std::exchange(spare[formatEvent(event)], 0))
      vague.push_back(&event);
  for (size_t i : unmatched)
    if (llvm::none_of(vague, [&](const machine::Event *event) {
          return allowsEvent(expected[i], *event);
        }))
      return i;
  return std::nullopt;
}

static std::optional<size_t> findWrongEvent(ArrayRef<machine::Event> expected,
                                            ArrayRef<machine::Event> actual) {
  size_t common = std::min(expected.size(), actual.size());
  for (size_t first = 0, end = 0; first < common; first = end) {
    for (end = first + 1; end < expected.size(); ++end)
      if (!expected[first].isUnordered || !expected[end].isUnordered)
        break;
    if (end > common)
      break;
    if (auto wrong = findUnmatched(expected.slice(first, end - first),
                                   actual.slice(first, end - first)))
      return first + *wrong;
  }
  if (expected.size() == actual.size())
    return std::nullopt;
  return common;
}

std::optional<Place> findDifference(const Run &expected, const Run &actual) {
  if (std::optional<size_t> i = findWrongEvent(expected.events, actual.events))
    return Place{Place::Event, *i};
  for (auto [i, buffer] : llvm::enumerate(expected.buffers))
    if (Place place = {Place::Buffer, i};
        !buffer.values.empty() && differs(buffer, actual.buffers[i], place))
      return place;
  for (auto [i, result] : llvm::enumerate(expected.results))
    if (Place place = {Place::Result, i};
        differs(result, actual.results[i], place))
      return place;
  for (const auto &[name, global] : expected.globals)
    if (Place place = {Place::Global, 0, name};
        actual.globals.contains(name) &&
        differs(global, actual.globals.at(name), place))
      return place;
  return std::nullopt;
}

std::vector<uint64_t> hashWrongOutputs(const Run &expected, const Run &actual) {
  std::vector<uint64_t> hashes;
  bool isWhole = findWrongEvent(expected.events, actual.events).has_value();
  auto add = [&](const llvm::Twine &name, const Array &wanted,
                 const Array &got) {
    Place first;
    if (wanted.values.empty() || !differs(wanted, got, first))
      return;
    isWhole |= !first.element;
    uint64_t base = llvm::xxh3_64bits(name.str());
    for (auto [i, pair] : llvm::enumerate(llvm::zip(wanted.values, got.values)))
      if (auto [want, have] = pair;
          !allows({wanted.type, want}, {got.type, have}))
        hashes.push_back(base + i);
  };
  for (auto [i, buffer] : llvm::enumerate(expected.buffers))
    add("arg" + llvm::Twine(i), buffer, actual.buffers[i]);
  for (auto [i, result] : llvm::enumerate(expected.results))
    add("result" + llvm::Twine(i), result, actual.results[i]);
  for (const auto &[name, global] : expected.globals)
    if (auto got = actual.globals.find(name); got != actual.globals.end())
      add("@" + llvm::Twine(name), global, got->second);
  if (isWhole)
    return {};
  llvm::sort(hashes);
  return hashes;
}

static bool leavesOpen(TypedValue expected, TypedValue actual) {
  const Value &want = expected.value, &have = actual.value;
  if (expected.type.isFloat() && actual.type.isFloat())
    return have.state == State::Undecided && want.state <= State::Inexact;
  uint64_t known = expected.type.mask() & actual.type.mask() & ~want.unknown();
  return have.unknown() & known;
}

std::optional<machine::Cause> findUndecided(const Run &expected,
                                            const Run &actual) {
  std::optional<machine::Cause> cause;
  auto check = [&](TypedValue want, TypedValue have) {
    if (!cause && !have.value.isKnown() && leavesOpen(want, have))
      cause = have.value.cause;
  };
  auto checkAll = [&](const Array &wanted, const Array &got) {
    for (auto [want, have] : llvm::zip(wanted.values, got.values))
      check({wanted.type, want}, {got.type, have});
  };
  for (auto [wanted, got] : llvm::zip(expected.events, actual.events))
    for (auto [want, have] : llvm::zip(wanted.arguments, got.arguments))
      check(want, have);
  for (auto [wanted, got] : llvm::zip(expected.buffers, actual.buffers))
    checkAll(wanted, got);
  for (auto [wanted, got] : llvm::zip(expected.results, actual.results))
    checkAll(wanted, got);
  for (const auto &[name, global] : expected.globals)
    if (auto got = actual.globals.find(name); got != actual.globals.end())
      checkAll(global, got->second);
  return cause;
}

static Symptom symptomOf(TypedValue expected, TypedValue actual) {
  if (actual.value.state == State::Poison)
    return Comparison::Poison;
  if (actual.value.state == State::Undefined)
    return Comparison::UndefinedValue;
  auto isZero = [](TypedValue number) {
    return number.type.isFloat() &&
           toDouble(number.value.bits, number.type) == 0;
  };
  return isZero(expected) && isZero(actual) ? Comparison::SignOfZero
                                            : Comparison::WrongNumber;
}

static Symptom symptomOfEvent(size_t number, const Run &expected,
                              const Run &actual) {
  if (actual.events.size() < expected.events.size())
    return Comparison::LostEffect;
  if (actual.events.size() > expected.events.size() ||
      expected.events[number].name != actual.events[number].name)
    return Comparison::WrongEffect;
  for (auto [want, have] : llvm::zip(expected.events[number].arguments,
                                     actual.events[number].arguments))
    if (!allows(want, have))
      return symptomOf(want, have);
  return Comparison::WrongEffect;
}

Symptom symptomAt(const Place &place, const Run &expected, const Run &actual) {
  if (place.kind == Place::Event)
    return symptomOfEvent(place.number, expected, actual);
  if (!place.element)
    return Comparison::WrongShape;
  const Array &want = arrayAt(place, expected), &have = arrayAt(place, actual);
  return symptomOf({want.type, want.values[*place.element]},
                   {have.type, have.values[*place.element]});
}

} // namespace phifuzz::refinement
