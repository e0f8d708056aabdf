#include "core/Files.h"
#include "core/Cache.h"

#include "gmock/gmock.h"

#include <filesystem>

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
