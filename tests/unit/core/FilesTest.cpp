#include "core/Files.h"
#include "core/Cache.h"
#include "core/Errors.h"

#include "gmock/gmock.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>

using namespace phifuzz;
using namespace std::chrono_literals;
using testing::UnorderedElementsAre;
namespace fs = std::filesystem;

namespace {

class InFolder : public testing::Test {
protected:
  InFolder() {
    root += "/phifuzz-XXXXXX";
    mkdtemp(root.data());
    setenv("XDG_CACHE_HOME", root.c_str(), 1);
  }
  ~InFolder() override { fs::remove_all(root); }

  void create(const std::string &name, uint64_t size = 0,
              std::chrono::hours age = {}) {
    std::string path = root + "/" + name;
    llvm::cantFail(writeFile(path, "", Outlives::Machine));
    fs::resize_file(path, size);
    fs::last_write_time(path, fs::file_time_type::clock::now() - age);
  }

  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto &entry : fs::recursive_directory_iterator(root))
      if (entry.is_regular_file())
        found.push_back(entry.path().filename());
    return found;
  }

  std::string at(const std::string &name) const { return root + "/" + name; }
  void write(const std::string &name, const std::string &contents) const {
    llvm::cantFail(writeFile(at(name), contents));
  }
  std::string textOf(const std::string &name) const {
    return llvm::cantFail(readFile(at(name)));
  }

  std::string root = fs::temp_directory_path();
};

TEST_F(InFolder, OnlyUnfinishedWritesAreRemoved) {
  for (const char *name : {"a/b/case.mlir", "a/b/case.mlir.tmp12",
                           "a/page.tmpl", "report.html.tmp7", "notes.tmp7"})
    create(name);
  removeUnfinishedFiles(root + "/a");
  removeUnfinishedFiles(root + "/report.html");
  EXPECT_THAT(names(),
              UnorderedElementsAre("case.mlir", "page.tmpl", "notes.tmp7"));
}

TEST_F(InFolder, LinksAreWrittenThrough) {
  write("file", "a long old text");
  fs::create_symlink("file", at("soft"));
  write("soft", "first");
  EXPECT_TRUE(fs::is_symlink(at("soft")));
  EXPECT_EQ(textOf("file"), "first");

  fs::create_hard_link(at("file"), at("hard"));
  write("hard", "2nd");
  EXPECT_EQ(textOf("file"), "2nd");

  fs::create_symlink("missing", at("dangling"));
  write("dangling", "third");
  EXPECT_EQ(textOf("missing"), "third");
}

TEST_F(InFolder, AFifoIsWrittenThrough) {
  ASSERT_EQ(mkfifo(at("fifo").c_str(), 0600), 0);
  int reader = open(at("fifo").c_str(), O_RDONLY | O_NONBLOCK);
  write("fifo", "text");
  std::string received(4, ' ');
  EXPECT_EQ(read(reader, received.data(), received.size()), 4);
  close(reader);
  EXPECT_EQ(received, "text");
  EXPECT_TRUE(fs::is_fifo(at("fifo")));
}

TEST_F(InFolder, ADeviceThatIsFullIsAnError) {
  fs::create_symlink("/dev/full", at("full"));
  EXPECT_EQ(takeProblem(writeFile(at("full"), "text")).status, ExitBroken);
  EXPECT_TRUE(fs::is_character_file(at("full")));
}

TEST_F(InFolder, AFileKeepsItsModeAndItsNeighbours) {
  std::string neighbour = "file.tmp" + std::to_string(getpid());
  write(neighbour, "mine");
  write("file", "old");
  fs::permissions(at("file"), fs::perms(0770));
  write("file", "new");
  EXPECT_EQ(fs::status(at("file")).permissions(), fs::perms(0770));
  EXPECT_EQ(textOf("file"), "new");
  EXPECT_EQ(textOf(neighbour), "mine");
}

TEST_F(InFolder, CreatingFilesReplacesNone) {
  write("old", "same");
  llvm::cantFail(createFiles({{at("old"), "same"}, {at("new"), "", true}}));
  EXPECT_EQ(access(at("new").c_str(), X_OK), 0);

  fs::create_symlink("missing", at("dangling"));
  for (const char *name : {"old", "dangling"}) {
    Problem problem =
        takeProblem(createFiles({{at("first"), ""}, {at(name), "else"}}));
    EXPECT_EQ(problem.status, ExitBadInput);
    EXPECT_THAT(problem.message, testing::StartsWith(at(name)));
  }
  EXPECT_THAT(names(), UnorderedElementsAre("old", "new"));
  EXPECT_EQ(textOf("old"), "same");
}

TEST_F(InFolder, AFullCacheDropsWhatWasUsedLongestAgo) {
  create("phifuzz/read", 1, 4h);
  create("phifuzz/old", 200 << 20, 3h);
  create("phifuzz/recent", 200 << 20, 2h);
  EXPECT_TRUE(readCached("read"));
  writeCached("new", "text");
  EXPECT_THAT(names(), UnorderedElementsAre("read", "recent", "new"));
  EXPECT_EQ(readCached("new"), "text");
  EXPECT_EQ(readCached("old"), std::nullopt);
}

TEST_F(InFolder, TheCacheHoldsFewFiles) {
  for (int i = 0; i < 250; ++i)
    writeCached(llvm::Twine(i), "");
  EXPECT_EQ(names().size(), 200U);
}

} // namespace
