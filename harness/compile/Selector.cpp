#include "harness/compile/Selector.h"

#include "core/Errors.h"
#include "harness/compile/DeadCode.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"

#include "mlir/IR/RegionGraphTraits.h"

#include <fnmatch.h>

using namespace mlir;

namespace phifuzz {
namespace {

using Ops = SmallVector<Operation *>;

/// An op's operands, or only the one at `position`.
ValueRange operandsOf(Operation *op, std::optional<unsigned> position) {
  ValueRange all = op->getOperands();
  if (!position)
    return all;
  return *position < all.size() ? all.slice(*position, 1) : ValueRange();
}

Operation *ownerOf(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument ? argument.getOwner()->getParentOp() : nullptr;
}

/// The ops that stand in some relation to an op, by way of `operands`.
struct Relation {
  StringRef name;
  void (*collect)(Operation *op, ValueRange operands, Ops &ops);
};

constexpr Relation relations[] = {
    {"is", [](Operation *op, ValueRange, Ops &ops) { ops.push_back(op); }},
    {"parent", [](Operation *op, ValueRange,
                  Ops &ops) { ops.push_back(op->getParentOp()); }},
    {"in",
     [](Operation *op, ValueRange, Ops &ops) {
       while ((op = op->getParentOp()))
         ops.push_back(op);
     }},
    {"child",
     [](Operation *op, ValueRange, Ops &ops) {
       for (Region &region : op->getRegions())
         llvm::append_range(ops, llvm::make_pointer_range(region.getOps()));
     }},
    {"holds",
     [](Operation *op, ValueRange, Ops &ops) {
       op->walk([&](Operation *inner) { ops.push_back(inner); });
       ops.pop_back();
     }},
    {"after",
     [](Operation *op, ValueRange, Ops &ops) {
       while (op->getBlock() && (op = op->getPrevNode()))
         ops.push_back(op);
     }},
    {"before",
     [](Operation *op, ValueRange, Ops &ops) {
       while (op->getBlock() && (op = op->getNextNode()))
         ops.push_back(op);
     }},
    {"from",
     [](Operation *, ValueRange operands, Ops &ops) {
       for (Value operand : operands)
         ops.push_back(operand.getDefiningOp());
     }},
    {"carried",
     [](Operation *, ValueRange operands, Ops &ops) {
       for (Value operand : operands)
         if (ownerOf(operand) &&
             cast<BlockArgument>(operand).getArgNumber() > 0)
           ops.push_back(ownerOf(operand));
     }},
    {"argument",
     [](Operation *, ValueRange operands, Ops &ops) {
       llvm::append_range(ops, llvm::map_range(operands, ownerOf));
     }},
    {"needs",
     [](Operation *, ValueRange operands, Ops &ops) {
       llvm::SetVector<Value> values(operands.begin(), operands.end());
       for (size_t i = 0; i < values.size(); ++i) {
         Operation *maker = values[i].getDefiningOp();
         ops.push_back(maker ? maker : ownerOf(values[i]));
         if (maker)
           values.insert_range(maker->getOperands());
       }
     }},
    {"feeds", [](Operation *op, ValueRange,
                 Ops &ops) { llvm::append_range(ops, op->getUsers()); }},
    {"shares",
     [](Operation *op, ValueRange operands, Ops &ops) {
       for (Value operand : operands)
         if (isa<ShapedType>(operand.getType()))
           llvm::copy_if(operand.getUsers(), std::back_inserter(ops),
                         [op](Operation *user) { return user != op; });
     }},
};

template <typename Range>
bool hasRepeats(Range items) {
  return llvm::DenseSet<llvm::detail::ValueOfRange<Range>>(items.begin(),
                                                           items.end())
             .size() < items.size();
}

constexpr std::pair<StringRef, bool (*)(Operation *)> properties[] = {
    {"results", [](Operation *op) { return op->getNumResults() > 0; }},
    {"used", [](Operation *op) { return !op->use_empty(); }},
    {"repeats", [](Operation *op) { return hasRepeats(op->getOperands()); }},
    {"rejoins", [](Operation *op) { return hasRepeats(op->getSuccessors()); }},
    {"blocks",
     [](Operation *op) {
       return llvm::any_of(op->getRegions(), [](Region &region) {
         return llvm::hasNItemsOrMore(region, 2);
       });
     }},
    {"last-argument",
     [](Operation *op) {
       return op->getNumRegions() > 0 &&
              op->getRegion(0).getNumArguments() > 0 &&
              !op->getRegion(0).getArguments().back().use_empty();
     }},
    {"dead-code", holdsDeadCode},
    {"second-region",
     [](Operation *op) {
       Region *region = op->getParentRegion();
       return region && region->getRegionNumber() == 1;
     }},
    {"unreachable",
     [](Operation *op) {
       Region *region = op->getParentRegion();
       return region && !llvm::is_contained(llvm::depth_first(&region->front()),
                                            op->getBlock());
     }},
};

/// Its attributes and types, much as its generic form has them.
std::string textOf(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << op->getAttrDictionary() << " : (";
  llvm::interleaveComma(op->getOperandTypes(), stream);
  stream << ") -> (";
  llvm::interleaveComma(op->getResultTypes(), stream);
  stream << ")";
  return text;
}

} // namespace

bool Wildcards::match(StringRef name) const {
  return llvm::any_of(llvm::split(text, '|'), [&](StringRef wildcard) {
    return fnmatch(wildcard.str().c_str(), name.str().c_str(), 0) == 0;
  });
}

StringRef Scanner::peek() const {
  return rest.ltrim().take_until([](char c) {
    return llvm::isSpace(c) || StringRef("();:/").contains(c);
  });
}

StringRef Scanner::word() {
  StringRef next = peek();
  rest = rest.ltrim().drop_front(next.size());
  return next;
}

bool Scanner::takeWord(StringRef expected) {
  return peek() == expected && !word().empty();
}

bool Scanner::takeMark(char expected) {
  rest = rest.ltrim();
  return rest.consume_front(StringRef(&expected, 1));
}

llvm::Expected<std::string> Scanner::slashed() {
  if (!takeMark('/'))
    return expected("'/'");
  std::string text;
  while (!rest.consume_front("/")) {
    if (rest.empty())
      return expected("a closing '/'");
    rest = rest.drop_front(rest.starts_with("\\/"));
    text += rest.front();
    rest = rest.drop_front();
  }
  return text;
}

llvm::Expected<std::shared_ptr<llvm::Regex>> Scanner::expression() {
  llvm::Expected<std::string> text = slashed();
  if (!text)
    return text.takeError();
  auto expression = std::make_shared<llvm::Regex>(*text);
  if (std::string problem; !expression->isValid(problem))
    return badInput("/" + *text + "/: " + problem);
  return expression;
}

llvm::Error Scanner::expected(const llvm::Twine &what) const {
  return badInput("expected " + what + (isAtEnd() ? " at the end" : " at '") +
                  (isAtEnd() ? "" : rest.ltrim().take_front(30) + "'"));
}

llvm::Expected<Selector::Test> Selector::readTest(Scanner &scanner) {
  if (scanner.isAtSlash()) {
    auto expression = scanner.expression();
    if (!expression)
      return expression.takeError();
    return [expression = *expression](Operation *op) {
      return expression->match(textOf(op));
    };
  }
  if (scanner.takeWord("not")) {
    llvm::Expected<Test> test = readTest(scanner);
    if (test && !*test)
      return scanner.expected("a test");
    return test ? llvm::Expected<Test>(std::not_fn(*test)) : test.takeError();
  }
  for (auto [name, holds] : properties)
    if (scanner.takeWord(name))
      return holds;

  StringRef name = scanner.peek().take_until(llvm::isDigit);
  const Relation *relation =
      std::ranges::find(relations, name, &Relation::name);
  if (relation == std::end(relations))
    return nullptr;
  std::optional<unsigned> position;
  StringRef digits = scanner.word().drop_front(name.size());
  if ((!digits.empty() && digits.getAsInteger(10, position.emplace())) ||
      !scanner.takeMark('('))
    return scanner.expected("'('");
  std::vector<Selector> choices;
  do {
    llvm::Expected<Selector> inner = read(scanner);
    if (!inner)
      return inner.takeError();
    choices.push_back(std::move(*inner));
  } while (scanner.takeWord("or"));
  if (!scanner.takeMark(')'))
    return scanner.expected("a test or ')'");
  return [=](Operation *op) {
    Ops related;
    relation->collect(op, operandsOf(op, position), related);
    return llvm::any_of(related, [&](Operation *other) {
      return other && llvm::any_of(choices, [&](const Selector &choice) {
               return choice.matches(other);
             });
    });
  };
}

llvm::Expected<Selector> Selector::read(Scanner &scanner) {
  StringRef start = scanner.rest;
  if (scanner.peek().find_first_of(".*") == StringRef::npos)
    return scanner.expected("an op's name");
  Selector selector;
  selector.names = Wildcards(scanner.word());
  while (true) {
    llvm::Expected<Test> test = readTest(scanner);
    if (!test)
      return test.takeError();
    if (!*test)
      break;
    selector.tests.push_back(std::move(*test));
  }
  selector.text = start.drop_back(scanner.rest.size()).trim();
  return selector;
}

llvm::Expected<Selector> Selector::parse(StringRef text) {
  Scanner scanner(text);
  llvm::Expected<Selector> selector = read(scanner);
  if (selector && !scanner.isAtEnd())
    return scanner.expected("a test");
  return selector;
}

bool Selector::matches(Operation *op) const {
  return names.match(op->getName().getStringRef()) &&
         llvm::all_of(tests, [&](const Test &test) { return test(op); });
}

std::vector<Operation *> Selector::findIn(Operation *root) const {
  std::vector<Operation *> found;
  root->walk([&](Operation *op) {
    if (matches(op))
      found.push_back(op);
  });
  return found;
}

} // namespace phifuzz
