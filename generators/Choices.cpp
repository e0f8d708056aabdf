#include "generators/Choices.h"

#include "generators/Vocabulary.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

#include <algorithm>

namespace phifuzz {

// SplitMix64. The standard library's distributions differ between
// implementations, so they cannot keep a seed's promise.
static constexpr uint64_t goldenGamma = 0x9e3779b97f4a7c15;

static uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

uint64_t mixSeed(uint64_t first, uint64_t second) {
  return scramble(scramble(first + goldenGamma) + second);
}

Choices::Choices(uint64_t seed, const FeatureWeights *weights)
    : seed(seed), state(scramble(seed)), weights(weights) {
  swarm.salt = bits();
  swarm.percent = pick({25, 50, 50, 80});
}

Choices::Choices(const Tape &tape, const FeatureWeights *weights)
    : seed(tape.seed), state(scramble(seed)), swarm(tape.swarm),
      weights(weights), replayed(&tape), cursors{{&tape.root}} {}

const Tape::Node *Choices::Cursor::takeChild(Part part) {
  size_t &next = nextChild[static_cast<unsigned>(part)];
  while (node && next < node->children.size())
    if (const Tape::Node &child = node->children[next++]; child.part == part)
      return &child;
  return nullptr;
}

Choices::Scope::Scope(Choices &choices, Part part) : choices(choices) {
  if (choices.replayed)
    choices.cursors.push_back({choices.cursors.back().takeChild(part)});
  if (choices.isRecording)
    choices.marks.push_back({choices.drawn.size(), part});
}

Choices::Scope::~Scope() {
  if (choices.replayed)
    choices.cursors.pop_back();
  if (choices.isRecording)
    choices.marks.push_back({choices.drawn.size(), std::nullopt});
}

Tape Choices::tape() const {
  Tape result = {.seed = seed, .swarm = swarm, .denied = denied};
  std::ranges::sort(result.denied);
  result.denied.erase(llvm::unique(result.denied), result.denied.end());

  std::vector<Tape::Node *> open = {&result.root};
  size_t position = 0;
  auto copyDrawsUpTo = [&](size_t end) {
    llvm::append_range(open.back()->draws,
                       llvm::ArrayRef(drawn).slice(position, end - position));
    position = end;
  };
  for (const Mark &mark : marks) {
    copyDrawsUpTo(mark.position);
    if (mark.part)
      open.push_back(
          &open.back()->children.emplace_back(Tape::Node{.part = *mark.part}));
    else
      open.pop_back();
  }
  copyDrawsUpTo(drawn.size());
  return result;
}

uint64_t Choices::nextInStream() { return scramble(state += goldenGamma); }

/// A value below `bound` that lies as far up as `old` does below its own bound.
/// A remainder would be simpler, but each generation of mutants would then have
/// smaller values than the last. `random` fills in what `old` does not say.
static uint64_t rescale(Tape::Draw old, uint64_t bound, uint64_t random) {
  using Wide = unsigned __int128;
  auto widen = [](uint64_t limit) { return limit ? limit : Wide{1} << 64; };
  Wide value = old.value % widen(old.bound);
  return (value * widen(bound) + random % widen(bound)) / widen(old.bound);
}

uint64_t Choices::draw(uint64_t bound) {
  uint64_t value = nextInStream();
  Cursor *cursor = replayed ? &cursors.back() : nullptr;
  if (cursor && cursor->node && cursor->nextDraw < cursor->node->draws.size())
    value = rescale(cursor->node->draws[cursor->nextDraw++], bound, value);
  else if (bound)
    value %= bound;
  if (isRecording)
    drawn.push_back({value, bound});
  return value;
}

int64_t Choices::between(int64_t low, int64_t high) {
  uint64_t count = static_cast<uint64_t>(high) - low + 1;
  return low + (count ? below(count) : bits());
}

bool Choices::take(llvm::StringRef feature) {
  return request(feature, /*isCommon=*/false);
}

bool Choices::takeCommon(llvm::StringRef feature) {
  return request(feature, /*isCommon=*/true);
}

bool Choices::wants(llvm::StringRef feature) const {
  return llvm::any_of(wanted, [&](llvm::StringRef each) {
    return each == feature || each == feature.split('/').first;
  });
}

bool Choices::request(llvm::StringRef feature, bool isCommon) {
  uint64_t hash = llvm::xxh3_64bits(feature);
  uint64_t rank = scramble(hash ^ swarm.salt);
  if (swarm.flippedGroups >> (hash % 64) & 1)
    rank = ~rank;
  double fraction = (rank >> 11) * 0x1p-53;
  double chance = isCommon || wants(feature) ? 1 : swarm.percent / 100.0;
  if (fraction >= chance ||
      (vocabulary && vocabulary->lacks && vocabulary->lacks(feature, isCommon)))
    return false;

  if (weights && (wanted.empty() || wanted.front() != feature))
    if (auto weight = weights->find(feature); weight != weights->end())
      chance *= weight->second;
  // One weight may deny `take` and still allow `takeCommon`.
  uint64_t key = hash + isCommon;
  if (fraction >= chance ||
      (replayed && std::ranges::binary_search(replayed->denied, key))) {
    if (isRecording)
      denied.push_back(key);
    return false;
  }
  taken.insert(feature);
  return true;
}

std::vector<std::string> Choices::features() const {
  std::vector<std::string> names(taken.keys().begin(), taken.keys().end());
  std::ranges::sort(names);
  return names;
}

} // namespace phifuzz
