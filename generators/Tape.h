#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace phifuzz {

/// What a generator writes within one `Choices::Scope`. The numbers are stored
/// in tapes, so a new kind goes at the end.
enum class Part : uint8_t { Plan, Function, Region, Statement, Pipeline, Step };
constexpr unsigned partCount = static_cast<unsigned>(Part::Step) + 1;

/// A generator's choices, in a form that can be stored and changed. Every tape
/// gives a valid program, since a generator may be told anything.
struct Tape {
  struct Draw {
    uint64_t value;
    /// What the value was drawn below. 0 stands for 2^64.
    uint64_t bound;

    bool operator==(const Draw &) const = default;
  };

  /// What was drawn in one scope, and the scopes that were opened in it.
  struct Node {
    Part part = Part::Plan;
    std::vector<Draw> draws;
    std::vector<Node> children;

    bool operator==(const Node &) const = default;
  };

  /// Which features a case may use, before steering.
  struct Swarm {
    uint64_t salt = 0;
    uint8_t percent = 50;
    /// Features fall into 64 groups by their hash. In the groups whose bit is
    /// set, those that were the least likely to be used are the most likely.
    uint64_t flippedGroups = 0;

    bool operator==(const Swarm &) const = default;
  };

  /// Of the stream that answers where a node has run out.
  uint64_t seed = 0;
  Swarm swarm;
  /// The sorted hashes of the requests for a feature that steering denied.
  std::vector<uint64_t> denied;
  Node root;

  bool operator==(const Tape &) const = default;
};

/// About two bytes for each draw.
std::string encode(const Tape &tape);

/// Any bytes give some tape, and those of `encode` give the same one back.
Tape decode(llvm::StringRef bytes);

/// Fails for a tape that a newer phifuzz encoded, which `decode` would take for
/// arbitrary bytes.
llvm::Error checkTapeVersion(llvm::StringRef bytes);

} // namespace phifuzz
