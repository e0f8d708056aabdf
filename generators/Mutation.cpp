#include "generators/Mutation.h"

#include "generators/Choices.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz {
namespace {

using Node = Tape::Node;

/// Where a node stands in its tape.
struct Site {
  Node *parent;
  size_t index;

  Node &node() const { return parent->children[index]; }
  auto position() const { return parent->children.begin() + index; }
};

void collectSites(Node &node, std::vector<Site> &sites) {
  for (auto [index, child] : llvm::enumerate(node.children)) {
    sites.push_back({&node, index});
    collectSites(child, sites);
  }
}

/// One of the nodes below `root`, or of those of one kind.
std::optional<Site> pickSite(Choices &choices, Node &root,
                             std::optional<Part> part = std::nullopt) {
  std::vector<Site> sites;
  collectSites(root, sites);
  if (part)
    llvm::erase_if(sites, [&](Site site) { return site.node().part != part; });
  if (sites.empty())
    return std::nullopt;
  return choices.pick(sites);
}

// Each mutation says whether the tape had what it needs.

bool changeDraw(Choices &choices, Tape &tape) {
  std::vector<Site> sites;
  collectSites(tape.root, sites);
  std::vector<Tape::Draw *> draws;
  auto collect = [&](Node &node) {
    for (Tape::Draw &draw : node.draws)
      if (draw.bound != 1)
        draws.push_back(&draw);
  };
  collect(tape.root);
  for (Site site : sites)
    collect(site.node());
  if (draws.empty())
    return false;
  Tape::Draw &draw = *choices.pick(draws);
  draw.value =
      draw.bound ? (draw.value + 1 + choices.below(draw.bound - 1)) % draw.bound
                 : choices.bits();
  return true;
}

bool redrawAt(std::optional<Site> site) {
  if (site)
    site->node() = {.part = site->node().part};
  return site.has_value();
}

bool redraw(Choices &choices, Tape &tape) {
  return redrawAt(pickSite(choices, tape.root));
}

bool redrawPipeline(Choices &choices, Tape &tape) {
  return redrawAt(pickSite(choices, tape.root, Part::Pipeline));
}

/// The first draws of a scope say what it is, so this keeps a statement's op
/// and changes its operands.
bool redrawEnd(Choices &choices, Tape &tape) {
  std::optional<Site> site = pickSite(choices, tape.root);
  if (!site || site->node().draws.empty())
    return false;
  site->node().draws.resize(choices.below(site->node().draws.size()));
  return true;
}

bool erase(Choices &choices, Tape &tape) {
  std::optional<Site> site = pickSite(choices, tape.root);
  if (site)
    site->parent->children.erase(site->position());
  return site.has_value();
}

/// Puts `node` in front of another of its kind.
bool insert(Choices &choices, Tape &tape, Node node) {
  std::optional<Site> site = pickSite(choices, tape.root, node.part);
  if (site)
    site->parent->children.insert(site->position(), std::move(node));
  return site.has_value();
}

/// Puts `node` in the place of another of its kind.
bool replace(Choices &choices, Tape &tape, Node node) {
  std::optional<Site> site = pickSite(choices, tape.root, node.part);
  if (site)
    site->node() = std::move(node);
  return site.has_value();
}

bool insertFresh(Choices &choices, Tape &tape) {
  return insert(choices, tape,
                {.part = choices.pick({Part::Statement, Part::Step})});
}

bool duplicate(Choices &choices, Tape &tape) {
  std::optional<Site> site = pickSite(choices, tape.root);
  if (!site)
    return false;
  Node copy = site->node();
  site->parent->children.insert(site->position(), std::move(copy));
  return true;
}

bool moveElsewhere(Choices &choices, Tape &tape) {
  std::optional<Site> site = pickSite(choices, tape.root);
  if (!site)
    return false;
  Node moved = std::move(site->node());
  site->parent->children.erase(site->position());
  // The only one of its kind has nowhere to go, and is drawn anew.
  insert(choices, tape, std::move(moved));
  return true;
}

bool splice(Choices &choices, Tape &tape) {
  std::optional<Site> site = pickSite(choices, tape.root);
  return site && replace(choices, tape, site->node());
}

bool flipFeatures(Choices &choices, Tape &tape) {
  if (!tape.denied.empty() && choices.percent(25)) {
    tape.denied.erase(tape.denied.begin() + choices.below(tape.denied.size()));
    return true;
  }
  for (int64_t groups = choices.between(1, 4); groups; --groups)
    tape.swarm.flippedGroups ^= uint64_t{1} << choices.below(64);
  return true;
}

struct Mutation {
  bool (*apply)(Choices &, Tape &);
  unsigned weight;
};

constexpr Mutation mutations[] = {
    {changeDraw, 6},   {redraw, 3}, {redrawEnd, 3}, {redrawPipeline, 4},
    {insertFresh, 3},  {erase, 2},  {duplicate, 2}, {moveElsewhere, 1},
    {flipFeatures, 2}, {splice, 1},
};

void applyOne(Choices &choices, Tape &tape) {
  std::vector<const Mutation *> urn;
  for (const Mutation &mutation : mutations)
    urn.insert(urn.end(), mutation.weight, &mutation);
  // It ends, since features can always be flipped.
  while (!choices.pick(urn)->apply(choices, tape))
    ;
}

} // namespace

Tape mutate(const Tape &tape, uint64_t seed) {
  Choices choices(seed);
  Tape mutant = tape;
  mutant.seed = choices.bits();
  for (int count = choices.pick({1, 1, 2, 2, 3, 4}); count; --count)
    applyOne(choices, mutant);
  return mutant;
}

Tape crossOver(const Tape &tape, const Tape &donor, uint64_t seed) {
  Choices choices(seed);
  Tape child = tape;
  child.seed = choices.bits();
  Node spare = donor.root;
  // There is one pipeline among many statements, and it matters as much.
  std::optional<Site> site = choices.percent(25)
                                 ? pickSite(choices, spare, Part::Pipeline)
                                 : pickSite(choices, spare);
  auto graft = choices.percent(50) ? insert : replace;
  if (!site || !graft(choices, child, std::move(site->node())))
    applyOne(choices, child);
  return child;
}

} // namespace phifuzz
