#include "generators/async/Async.h"

#include "generators/Writer.h"
#include "generators/pipeline/PipelineBuilder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace phifuzz::gen {
namespace {

constexpr llvm::StringLiteral bufferType = "memref<4xi32>";
constexpr llvm::StringLiteral tokenType = "!gpu.async.token";
constexpr llvm::StringLiteral wrappedTokenType =
    "!async.value<!gpu.async.token>";
constexpr llvm::StringLiteral wrappedNumberType = "!async.value<i32>";
constexpr unsigned maxDepth = 3;

/// A buffer, and what its next user must wait for. Every user does, so the
/// program has no race.
struct Buffer {
  enum State { Idle, GpuToken, AsyncToken, WrappedToken, WrappedNumber };
  std::string name;
  State state = Idle;
  std::string token = {};
};

/// What the ops of one region may use.
struct Scope {
  std::vector<Buffer> buffers;
  /// Every GPU token so far. Waiting for one again is harmless.
  std::vector<std::string> tokens = {};
  /// Tokens of `async.execute` that no buffer holds, to await at the end.
  std::vector<std::string> tasks = {};
  unsigned depth = 0;
};

class HostWriter {
public:
  HostWriter(Choices &choices, unsigned size) : choices(choices), size(size) {}

  std::string write();

private:
  void writeKernel();
  void writeStatements(Scope &scope, unsigned count);
  void writeStatement(Scope &scope);

  void writeLaunchFunc(Scope &scope);
  void writeLaunch(Scope &scope);
  void writeCopy(Scope &scope);
  void writeFill(Scope &scope);
  void writeTemporary(Scope &scope);
  void writeWait(Scope &scope);
  void writeHostUpdate(Scope &scope);
  void writeExecute(Scope &scope);
  void writeGroup(Scope &scope);
  void writeIf(Scope &scope);
  void writeFor(Scope &scope);
  void writeDiamond(Scope &scope);

  void writeWork(Scope &scope, llvm::StringRef op,
                 llvm::ArrayRef<Buffer *> buffers, llvm::StringRef rest);
  std::string writeBody(const Scope &outer, std::optional<size_t> carried);
  void writeUpdate(llvm::StringRef buffer);
  std::string dependencies(Scope &scope, llvm::ArrayRef<Buffer *> buffers);
  std::string tokenOf(Buffer &buffer);
  std::optional<size_t> pickCarried(Scope &scope, llvm::StringRef feature);
  void awaitTask(Buffer &buffer);
  void settle(Buffer &buffer);
  void drain(Scope &scope, std::optional<size_t> except);

  Buffer &pickBuffer(Scope &scope) {
    return scope.buffers[choices.below(scope.buffers.size())];
  }
  const char *pickCondition() { return choices.pick({"%p", "%q"}); }

  Choices &choices;
  unsigned size;
  Writer out;
  /// The `async.execute` ops around the current statement.
  unsigned openTasks = 0;
  /// The buffers that the host may not touch.
  std::vector<std::string> deviceBuffers;
};

std::string HostWriter::write() {
  out.open("module attributes {gpu.container_module} {");
  writeKernel();
  out.open("func.func @main(%a: ", bufferType, ", %b: ", bufferType,
           ", %c: ", bufferType, ", %p: i1, %q: i1, %n: index) {");
  for (int number = 0; number < 4; ++number)
    out.line("%c", number, " = arith.constant ", number, " : index");
  out.line("%five = arith.constant 5 : i32");
  size += out.size();
  Scope scope{{{"%a"}, {"%b"}, {"%c"}}};
  writeLaunchFunc(scope);
  while (out.size() < size)
    writeStatement(scope);
  drain(scope, std::nullopt);
  out.line("func.return");
  out.close("}");
  out.close("}");
  return out.finish();
}

void HostWriter::writeKernel() {
  out.open("gpu.module @kernels {");
  out.open("gpu.func @update(%buffer: ", bufferType, ") kernel {");
  writeUpdate("%buffer");
  out.line("gpu.return");
  out.close("}");
  out.close("}");
}

void HostWriter::writeUpdate(llvm::StringRef buffer) {
  std::string index = out.define("arith.constant 0 : index");
  std::string element = cat(buffer, "[", index, "] : ", bufferType);
  std::string old = out.define("memref.load ", element);
  std::string twice = out.define("arith.addi ", old, ", ", old, " : i32");
  out.line("memref.store ", twice, ", ", element);
}

void HostWriter::writeStatements(Scope &scope, unsigned count) {
  Choices::Scope regionDraws(choices, Part::Region);
  for (unsigned i = 0; i < count; ++i)
    writeStatement(scope);
}

void HostWriter::writeStatement(Scope &scope) {
  Choices::Scope statementDraws(choices, Part::Statement);
  struct Row {
    llvm::StringLiteral feature;
    void (HostWriter::*write)(Scope &);
    /// The number of regions that it may stand in.
    unsigned deepest;
  };
  static constexpr Row rows[] = {
      {"gpu.launch_func", &HostWriter::writeLaunchFunc, maxDepth},
      {"gpu.launch", &HostWriter::writeLaunch, maxDepth},
      {"gpu.memcpy", &HostWriter::writeCopy, maxDepth},
      {"gpu.memset", &HostWriter::writeFill, maxDepth},
      {"gpu.alloc", &HostWriter::writeTemporary, maxDepth - 1},
      {"gpu.wait", &HostWriter::writeWait, maxDepth},
      {"async/host-access", &HostWriter::writeHostUpdate, maxDepth},
      {"async.execute", &HostWriter::writeExecute, maxDepth - 1},
      {"async.execute", &HostWriter::writeExecute, maxDepth - 1},
      {"async.await_all", &HostWriter::writeGroup, maxDepth},
      {"async/if", &HostWriter::writeIf, maxDepth - 1},
      {"async/for", &HostWriter::writeFor, maxDepth - 1},
      {"async/branches", &HostWriter::writeDiamond, 0},
  };
  for (unsigned attempt = 0; attempt < 8; ++attempt) {
    const Row &row = choices.pick(rows);
    if (scope.depth <= row.deepest && choices.take(row.feature))
      return (this->*row.write)(scope);
  }
  writeLaunchFunc(scope);
}

/// Writes a GPU op, blocking or not, after the pending users of its buffers.
void HostWriter::writeWork(Scope &scope, llvm::StringRef op,
                           llvm::ArrayRef<Buffer *> buffers,
                           llvm::StringRef rest) {
  bool isAsync = choices.percent(50) && choices.take("async/already-async");
  // The custom form of a blocking `gpu.launch` has no way to name a dependency.
  bool listsTokens =
      isAsync || op == "gpu.wait" ||
      (op != "gpu.launch" && choices.take("async/blocking-with-dependencies"));
  std::string list;
  if (listsTokens)
    list = dependencies(scope, buffers);
  else
    for (Buffer *buffer : buffers)
      settle(*buffer);
  std::string token;
  if (isAsync) {
    token = out.define(op, " async", list, " ", rest);
    scope.tokens.push_back(token);
  } else {
    out.line(op, list, " ", rest);
  }
  for (Buffer *buffer : buffers)
    *buffer = {buffer->name, isAsync ? Buffer::GpuToken : Buffer::Idle, token};
}

/// The tokens that the buffers need, and at times more.
std::string HostWriter::dependencies(Scope &scope,
                                     llvm::ArrayRef<Buffer *> buffers) {
  std::vector<std::string> tokens;
  auto add = [&](const std::string &token) {
    if (!llvm::is_contained(tokens, token) ||
        choices.take("async/repeated-dependency"))
      tokens.push_back(token);
  };
  for (Buffer *buffer : buffers) {
    awaitTask(*buffer);
    if (buffer->state == Buffer::GpuToken)
      add(buffer->token);
  }
  while (!scope.tokens.empty() && choices.percent(30) &&
         choices.take("async/extra-dependency"))
    add(choices.pick(scope.tokens));
  return tokens.empty() ? "" : cat(" [", llvm::join(tokens, ", "), "]");
}

void HostWriter::writeLaunchFunc(Scope &scope) {
  Buffer &buffer = pickBuffer(scope);
  writeWork(scope, "gpu.launch_func", &buffer,
            cat("@kernels::@update blocks in (%c1, %c1, %c1) threads in (%c1, "
                "%c1, %c1) args(",
                buffer.name, " : ", bufferType, ")"));
}

void HostWriter::writeLaunch(Scope &scope) {
  Buffer &buffer = pickBuffer(scope);
  std::string header;
  for (const char *level : {"blocks", "threads"}) {
    std::string id = out.value();
    header += cat(level, "(", id, "x, ", id, "y, ", id, "z) in (", id,
                  "X = %c1, ", id, "Y = %c1, ", id, "Z = %c1) ");
  }
  writeWork(scope, "gpu.launch", &buffer, header + "{");
  writeUpdate(buffer.name);
  out.line("gpu.terminator");
  out.line("}");
}

void HostWriter::writeCopy(Scope &scope) {
  Buffer &to = pickBuffer(scope);
  Buffer &from = pickBuffer(scope);
  if (&to != &from)
    writeWork(
        scope, "gpu.memcpy", {&to, &from},
        cat(to.name, ", ", from.name, " : ", bufferType, ", ", bufferType));
}

void HostWriter::writeFill(Scope &scope) {
  Buffer &buffer = pickBuffer(scope);
  writeWork(scope, "gpu.memset", &buffer,
            cat(buffer.name, ", %five : ", bufferType, ", i32"));
}

/// Allocates a buffer, fills it, lets some statements use it, and frees it.
void HostWriter::writeTemporary(Scope &scope) {
  Buffer temporary{out.value()};
  deviceBuffers.push_back(temporary.name);
  std::string rest = cat(" () : ", bufferType);
  if (choices.percent(50) && choices.take("async/already-async")) {
    std::string list = dependencies(scope, {});
    temporary = {temporary.name, Buffer::GpuToken, out.value()};
    out.line(temporary.name, ", ", temporary.token, " = gpu.alloc async", list,
             rest);
  } else {
    out.line(temporary.name, " = gpu.alloc", rest);
  }
  Buffer &from = pickBuffer(scope);
  writeWork(scope, "gpu.memcpy", {&temporary, &from},
            cat(temporary.name, ", ", from.name, " : ", bufferType, ", ",
                bufferType));
  scope.buffers.push_back(temporary);
  ++scope.depth;
  writeStatements(scope, choices.below(4));
  --scope.depth;
  temporary = scope.buffers.back();
  scope.buffers.pop_back();
  writeWork(scope, "gpu.dealloc", &temporary,
            cat(temporary.name, " : ", bufferType));
  settle(temporary);
}

void HostWriter::writeWait(Scope &scope) {
  Buffer &first = pickBuffer(scope);
  Buffer &second = pickBuffer(scope);
  writeWork(scope, "gpu.wait", {&first, &second}, "");
}

void HostWriter::writeHostUpdate(Scope &scope) {
  Buffer &buffer = pickBuffer(scope);
  settle(buffer);
  if (!llvm::is_contained(deviceBuffers, buffer.name))
    writeUpdate(buffer.name);
}

/// Hands some of the buffers to a task, which depends on their pending tasks.
void HostWriter::writeExecute(Scope &scope) {
  if (openTasks > 0 && !choices.take("async.execute/nested"))
    return;
  llvm::SaveAndRestore nesting(openTasks, openTasks + 1);
  Scope inner{{}, scope.tokens, {}, scope.depth};
  std::vector<Buffer *> lent;
  std::vector<std::string> after;
  std::vector<std::string> operands;
  Buffer *certain = &pickBuffer(scope);
  for (Buffer &buffer : scope.buffers) {
    if (&buffer != certain && choices.percent(60))
      continue;
    lent.push_back(&buffer);
    Buffer &within = inner.buffers.emplace_back(buffer);
    if (buffer.state == Buffer::WrappedToken) {
      within = {buffer.name, Buffer::GpuToken, out.value()};
      operands.push_back(
          cat(buffer.token, " as ", within.token, ": ", wrappedTokenType));
    } else if (buffer.state == Buffer::WrappedNumber) {
      within = {buffer.name};
      operands.push_back(
          cat(buffer.token, " as ", out.value(), ": ", wrappedNumberType));
    } else if (buffer.state == Buffer::AsyncToken) {
      within = {buffer.name};
      if (!llvm::is_contained(after, buffer.token))
        after.push_back(buffer.token);
    }
  }
  std::string header = "async.execute";
  if (!after.empty())
    header += cat(" [", llvm::join(after, ", "), "]");
  if (!operands.empty())
    header += cat(" (", llvm::join(operands, ", "), ")");

  std::string task = out.value();
  for (Buffer *buffer : lent)
    *buffer = {buffer->name, Buffer::AsyncToken, task};
  bool yieldsToken =
      choices.percent(30) && choices.take("async.execute/yields-token");
  if (!yieldsToken &&
      !(choices.percent(30) && choices.take("async.execute/yields-number"))) {
    out.open(task, " = ", header, " {");
    writeBody(inner, std::nullopt);
    out.line("async.yield");
    return out.close("}");
  }
  // The first buffer's next user waits for the value, and not for the token.
  *lent[0] = {lent[0]->name,
              yieldsToken ? Buffer::WrappedToken : Buffer::WrappedNumber,
              out.value()};
  scope.tasks.push_back(task);
  out.open(task, ", ", lent[0]->token, " = ", header, " -> ",
           yieldsToken ? wrappedTokenType : wrappedNumberType, " {");
  std::string token =
      writeBody(inner, yieldsToken ? std::optional<size_t>(0) : std::nullopt);
  out.line("async.yield ",
           yieldsToken ? cat(token, " : ", tokenType) : "%five : i32");
  out.close("}");
}

void HostWriter::writeGroup(Scope &scope) {
  auto isTask = [](const Buffer &buffer) {
    return buffer.state == Buffer::AsyncToken;
  };
  auto count = llvm::count_if(scope.buffers, isTask);
  if (count == 0)
    return;
  std::string members = out.define("arith.constant ", count, " : index");
  std::string group =
      out.define("async.create_group ", members, " : !async.group");
  for (Buffer &buffer : llvm::make_filter_range(scope.buffers, isTask)) {
    out.define("async.add_to_group ", buffer.token, ", ", group,
               " : !async.token");
    buffer.state = Buffer::Idle;
  }
  out.line("async.await_all ", group);
}

/// Writes statements that leave no work pending but that on buffer `carried`,
/// and returns the token of that.
std::string HostWriter::writeBody(const Scope &outer,
                                  std::optional<size_t> carried) {
  Scope scope{outer.buffers, outer.tokens, {}, outer.depth + 1};
  writeStatements(scope, choices.between(1, 3));
  drain(scope, carried);
  return carried ? tokenOf(scope.buffers[*carried]) : "";
}

/// A buffer whose token is to flow through a region's arguments and results.
std::optional<size_t> HostWriter::pickCarried(Scope &scope,
                                              llvm::StringRef feature) {
  if (choices.percent(50) && choices.take(feature))
    return choices.below(scope.buffers.size());
  return std::nullopt;
}

void HostWriter::writeIf(Scope &scope) {
  std::optional<size_t> carried = pickCarried(scope, "scf.if/yields-token");
  if (!carried) {
    out.open("scf.if ", pickCondition(), " {");
    writeBody(scope, carried);
    return out.close("}");
  }
  std::string result = out.value();
  out.open(result, " = scf.if ", pickCondition(), " -> (", tokenType, ") {");
  out.line("scf.yield ", writeBody(scope, carried), " : ", tokenType);
  out.label("} else {");
  out.line("scf.yield ", writeBody(scope, carried), " : ", tokenType);
  out.close("}");
  Buffer &buffer = scope.buffers[*carried];
  buffer = {buffer.name, Buffer::GpuToken, result};
}

void HostWriter::writeFor(Scope &scope) {
  std::string trips = choices.percent(50)
                          ? cat("%c", choices.below(4))
                          : out.define("arith.andi %n, %c3 : index");
  std::string header =
      cat("scf.for ", out.value(), " = %c0 to ", trips, " step %c1");
  std::optional<size_t> carried = pickCarried(scope, "scf.for/carries-token");
  if (!carried) {
    out.open(header, " {");
    writeBody(scope, carried);
    return out.close("}");
  }
  Buffer &buffer = scope.buffers[*carried];
  std::string initial = tokenOf(buffer);
  std::string result = out.value();
  buffer.token = out.value();
  out.open(result, " = ", header, " iter_args(", buffer.token, " = ", initial,
           ") -> (", tokenType, ") {");
  out.line("scf.yield ", writeBody(scope, carried), " : ", tokenType);
  out.close("}");
  buffer.token = result;
}

void HostWriter::writeDiamond(Scope &scope) {
  std::optional<size_t> carried = pickCarried(scope, "cf.br/passes-token");
  auto withToken = [&](llvm::StringRef block, llvm::StringRef token) {
    return carried ? cat(block, "(", token, " : ", tokenType, ")") : cat(block);
  };
  const std::string arms[] = {out.block(), out.block()};
  std::string join = out.block();
  out.line("cf.cond_br ", pickCondition(), ", ", arms[0], ", ", arms[1]);
  for (const std::string &arm : arms) {
    out.label(arm, ":");
    out.line("cf.br ", withToken(join, writeBody(scope, carried)));
  }
  std::string token = out.value();
  out.label(withToken(join, token), ":");
  if (carried) {
    Buffer &buffer = scope.buffers[*carried];
    buffer = {buffer.name, Buffer::GpuToken, token};
  }
}

/// A GPU token that stands for the buffer's pending work.
std::string HostWriter::tokenOf(Buffer &buffer) {
  awaitTask(buffer);
  if (buffer.state == Buffer::Idle)
    buffer = {buffer.name, Buffer::GpuToken, out.define("gpu.wait async")};
  return buffer.token;
}

/// Leaves the buffer idle, or waiting for the device alone.
void HostWriter::awaitTask(Buffer &buffer) {
  switch (buffer.state) {
  case Buffer::Idle:
  case Buffer::GpuToken:
    return;
  case Buffer::WrappedToken:
    buffer = {
        buffer.name, Buffer::GpuToken,
        out.define("async.await ", buffer.token, " : ", wrappedTokenType)};
    return;
  case Buffer::WrappedNumber:
    out.define("async.await ", buffer.token, " : ", wrappedNumberType);
    break;
  case Buffer::AsyncToken:
    out.line("async.await ", buffer.token, " : !async.token");
    break;
  }
  buffer.state = Buffer::Idle;
}

void HostWriter::settle(Buffer &buffer) {
  awaitTask(buffer);
  if (buffer.state == Buffer::GpuToken)
    out.line("gpu.wait [", buffer.token, "]");
  buffer.state = Buffer::Idle;
}

void HostWriter::drain(Scope &scope, std::optional<size_t> except) {
  for (auto [index, buffer] : llvm::enumerate(scope.buffers))
    if (index != except)
      settle(buffer);
  for (const std::string &task : scope.tasks)
    out.line("async.await ", task, " : !async.token");
}

} // namespace

Case generateAsync(Choices &choices, const GeneratorOptions &options) {
  Case testCase;
  testCase.program = HostWriter(choices, options.size).write();
  testCase.inputs.entry = "main";

  PipelineBuilder pipeline(choices, options.release, NotLowered);
  auto clean = [&] {
    if (choices.percent(15))
      pipeline.tryAdd(choices.pick({"canonicalize", "cse"}), OnLoops);
  };
  clean();
  // `gpu-async-region` refuses a launch that is not outlined.
  if (llvm::is_contained(choices.features(), "gpu.launch"))
    pipeline.append("gpu-kernel-outlining");
  pipeline.append("func.func(gpu-async-region)");
  clean();
  testCase.pipeline = pipeline.finish();
  return testCase;
}

std::vector<std::string> asyncOps() {
  return {"arith.addi",
          "arith.andi",
          "arith.constant",
          "async.add_to_group",
          "async.await",
          "async.await_all",
          "async.create_group",
          "async.execute",
          "async.yield",
          "cf.br",
          "cf.cond_br",
          "func.func",
          "func.return",
          "gpu.alloc",
          "gpu.dealloc",
          "gpu.func",
          "gpu.launch",
          "gpu.launch_func",
          "gpu.memcpy",
          "gpu.memset",
          "gpu.module",
          "gpu.return",
          "gpu.terminator",
          "gpu.wait",
          "memref.load",
          "memref.store",
          "scf.for",
          "scf.if",
          "scf.yield"};
}

} // namespace phifuzz::gen
