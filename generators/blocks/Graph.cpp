#include "generators/blocks/Graph.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen {

/// Breadth first, since a dominator is nearer to the entry.
static std::vector<unsigned> reachAvoiding(const Graph &graph,
                                           unsigned avoided) {
  std::vector<unsigned> order;
  std::vector<bool> seen(graph.size());
  auto visit = [&](unsigned block) {
    if (block != avoided && !seen[block])
      order.push_back(block);
    seen[block] = true;
  };
  visit(0);
  for (size_t next = 0; next < order.size();)
    llvm::for_each(graph[order[next++]].successors, visit);
  return order;
}

std::vector<unsigned> reachableBlocks(const Graph &graph) {
  return reachAvoiding(graph, graph.size());
}

bool dominates(const Graph &graph, unsigned dominator, unsigned block) {
  return !llvm::is_contained(reachAvoiding(graph, dominator), block);
}

unsigned countEdgesTo(const Graph &graph, unsigned block) {
  unsigned count = 0;
  for (const Node &node : graph)
    count += llvm::count(node.successors, block);
  return count;
}

namespace {

/// Lays down a chain of blocks with edges that skip ahead or go back, and then
/// copies some of the blocks.
class Planner {
public:
  Planner(Choices &choices, unsigned length, bool withInvokes)
      : choices(choices), length(length), withInvokes(withInvokes),
        padShape(choices.bits()) {}

  Graph plan();

private:
  void planExit(unsigned block);
  unsigned pickAhead(unsigned block);
  unsigned addLandingPad(unsigned block);
  unsigned addTwin(unsigned original);
  void addReachableTwin();
  bool addEdge(unsigned from, unsigned to);
  void addOrphans();

  Choices &choices;
  /// Of the chain, whose blocks come first and have their index as rank.
  unsigned length;
  bool withInvokes;
  uint64_t padShape;
  Graph graph;
};

unsigned Planner::pickAhead(unsigned block) {
  unsigned next = graph[block].rank + 1;
  if (next + 1 < length && !choices.take("blocks/two-edges-to-one-block"))
    ++next;
  return choices.between(next, length - 1);
}

unsigned Planner::addLandingPad(unsigned block) {
  // An earlier pad may serve again if it does not lead back.
  for (auto [index, node] : llvm::enumerate(graph))
    if (node.isLandingPad && node.successors[0] > block && choices.percent(50))
      return index;
  unsigned successor = pickAhead(block);
  graph.push_back({.exit = Node::Branch,
                   .successors = {successor},
                   .rank = successor - 1,
                   .shape = padShape,
                   .hasTwin = true,
                   .isLandingPad = true});
  return graph.size() - 1;
}

void Planner::planExit(unsigned block) {
  Choices::Scope regionDraws(choices, Part::Region);
  Node::Exit exit = Node::Branch;
  std::vector<unsigned> successors = {block + 1};
  if (withInvokes && choices.percent(40) && choices.take("llvm.invoke")) {
    exit = Node::Invoke;
    successors.push_back(addLandingPad(block));
  } else if (choices.percent(20) && choices.take("blocks/switch")) {
    exit = Node::Switch;
    for (int64_t cases = choices.between(1, 3); cases > 0; --cases)
      successors.push_back(pickAhead(block));
  } else if (choices.percent(45)) {
    exit = Node::Conditional;
    bool loops =
        block > 0 && choices.percent(40) && choices.takeCommon("blocks/loop");
    successors.insert(successors.begin(),
                      loops ? choices.between(1, block) : pickAhead(block));
  }
  graph[block].exit = exit;
  graph[block].successors = successors;
}

unsigned Planner::addTwin(unsigned original) {
  graph[original].hasTwin = true;
  graph.push_back(Node(graph[original]));
  return graph.size() - 1;
}

/// Adds an edge, or turns one, so that every block stays reachable.
bool Planner::addEdge(unsigned from, unsigned to) {
  Node &node = graph[from];
  bool goesBack = graph[to].rank <= node.rank;
  if (node.isLandingPad || node.exit == Node::Return)
    return false;
  if (node.exit == Node::Branch &&
      (!goesBack || choices.takeCommon("blocks/loop"))) {
    node.exit = Node::Conditional;
    node.successors.insert(node.successors.begin(), to);
    return true;
  }
  if (goesBack)
    return false;
  if (node.exit == Node::Switch) {
    node.successors.push_back(to);
    return true;
  }
  size_t before = reachableBlocks(graph).size();
  unsigned old = std::exchange(node.successors[0], to);
  if (reachableBlocks(graph).size() > before)
    return true;
  node.successors[0] = old;
  return false;
}

void Planner::addReachableTwin() {
  unsigned original = choices.between(1, length - 1);
  // Only the block after an invoke can differ from its twin in a terminator's
  // result, so that one gets a second chance.
  if (withInvokes && graph[original - 1].exit != Node::Invoke)
    original = choices.between(1, length - 1);
  unsigned twin = addTwin(original);
  // A twin that is entered from further down runs after its original has.
  if (original + 1 < length && choices.percent(50) &&
      addEdge(choices.between(original + 1, length - 1), twin))
    return;
  for (unsigned attempt = 0; attempt < 6; ++attempt)
    if (unsigned from = choices.below(twin);
        from != original && addEdge(from, twin))
      return;
  graph.pop_back();
}

/// Unreachable blocks: twins, or blocks that jump anywhere.
void Planner::addOrphans() {
  do {
    unsigned target = choices.between(1, length - 1);
    if (choices.percent(40))
      addTwin(target);
    else
      graph.push_back({Node::Branch, {target}, target - 1, choices.bits()});
  } while (choices.percent(40));
}

Graph Planner::plan() {
  for (unsigned block = 0; block < length; ++block)
    graph.push_back({.rank = block, .shape = choices.bits()});
  for (unsigned block = 0; block + 1 < length; ++block)
    planExit(block);
  for (int64_t twins = choices.between(1, length); twins > 0; --twins)
    addReachableTwin();
  if (choices.percent(50) && choices.take("blocks/unreachable"))
    addOrphans();
  return std::move(graph);
}

} // namespace

Graph planGraph(Choices &choices, unsigned size, bool withInvokes) {
  Choices::Scope planDraws(choices, Part::Plan);
  return Planner(choices, std::max(2U, size * 2 / 3), withInvokes).plan();
}

} // namespace phifuzz::gen
