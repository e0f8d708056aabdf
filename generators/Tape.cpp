// The encoding is the magic and a version byte, and then LEB128 numbers:
//
//   tape = seed salt percent flippedGroups count denied... node
//   node = part count (bound value)... count node...

#include "generators/Tape.h"

#include "core/Errors.h"

#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <algorithm>

using llvm::StringRef;

namespace phifuzz {

static constexpr llvm::StringLiteral magic = "PFT";
static constexpr uint8_t version = 1;

static void encodeNode(const Tape::Node &node, llvm::raw_ostream &out) {
  llvm::encodeULEB128(static_cast<uint64_t>(node.part), out);
  llvm::encodeULEB128(node.draws.size(), out);
  for (const Tape::Draw &draw : node.draws) {
    llvm::encodeULEB128(draw.bound, out);
    llvm::encodeULEB128(draw.value, out);
  }
  llvm::encodeULEB128(node.children.size(), out);
  for (const Tape::Node &child : node.children)
    encodeNode(child, out);
}

std::string encode(const Tape &tape) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  out << magic << static_cast<char>(version);
  for (uint64_t number :
       {tape.seed, tape.swarm.salt, uint64_t{tape.swarm.percent},
        tape.swarm.flippedGroups, uint64_t{tape.denied.size()}})
    llvm::encodeULEB128(number, out);
  for (uint64_t request : tape.denied)
    llvm::encodeULEB128(request, out);
  encodeNode(tape.root, out);
  return bytes;
}

namespace {

/// Reads whatever it is given: a list ends where the bytes do, and a number
/// that is out of range wraps around.
class Reader {
public:
  explicit Reader(StringRef bytes) : rest(bytes) {}

  uint64_t number() {
    uint64_t result = 0;
    for (unsigned shift = 0; shift < 64 && !rest.empty(); shift += 7) {
      uint8_t byte = rest.front();
      rest = rest.drop_front();
      result |= static_cast<uint64_t>(byte & 0x7f) << shift;
      if (byte < 0x80)
        break;
    }
    return result;
  }

  template <typename Read>
  auto list(Read read) {
    std::vector<decltype(read())> items;
    for (uint64_t count = number(); count && !rest.empty(); --count)
      items.push_back(read());
    return items;
  }

  Tape::Draw draw() {
    uint64_t bound = number();
    uint64_t value = number();
    return {bound ? value % bound : value, bound};
  }

  Tape::Node node(unsigned depth) {
    // Far more than any generator nests, and far less than a stack holds.
    constexpr unsigned deepest = 200;
    Tape::Node result = {.part = static_cast<Part>(number() % partCount)};
    result.draws = list([&] { return draw(); });
    if (depth < deepest)
      result.children = list([&] { return node(depth + 1); });
    return result;
  }

private:
  StringRef rest;
};

} // namespace

/// 0 for bytes that do not begin as a tape does.
static unsigned versionOf(StringRef bytes) {
  return bytes.consume_front(magic) && !bytes.empty() ? *bytes.bytes_begin()
                                                      : 0;
}

Tape decode(StringRef bytes) {
  Tape tape;
  if (versionOf(bytes) != version) {
    tape.seed = tape.swarm.salt = llvm::xxh3_64bits(bytes);
    tape.root = Reader(bytes).node(0);
    return tape;
  }
  Reader reader(bytes.drop_front(magic.size() + 1));
  tape.seed = reader.number();
  tape.swarm.salt = reader.number();
  tape.swarm.percent = reader.number() % 101;
  tape.swarm.flippedGroups = reader.number();
  tape.denied = reader.list([&] { return reader.number(); });
  std::ranges::sort(tape.denied);
  tape.root = reader.node(0);
  return tape;
}

llvm::Error checkTapeVersion(StringRef bytes) {
  if (versionOf(bytes) <= version)
    return llvm::Error::success();
  return badInput("the tape has format " + llvm::Twine(versionOf(bytes)) +
                  ", and this phifuzz reads format " +
                  llvm::Twine(unsigned{version}) + "; use a newer phifuzz");
}

} // namespace phifuzz
