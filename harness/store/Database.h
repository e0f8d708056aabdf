#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace phifuzz {

/// An SQLite file. After the first statement that fails, it runs no other until
/// `finish` has reported that one, so callers check once.
class Database {
public:
  struct Blob {
    std::string bytes;
  };
  using Value = std::variant<int64_t, double, std::string, Blob>;

  class Row {
  public:
    explicit Row(sqlite3_stmt *statement) : statement(statement) {}
    /// Each reads the next column. `text` also reads a blob.
    std::string text();
    int64_t integer();
    double real();

  private:
    sqlite3_stmt *statement;
    int column = 0;
  };

  explicit Database(std::string path);
  ~Database();
  Database(const Database &) = delete;
  Database &operator=(const Database &) = delete;

  /// Runs one statement with values for its `?`s.
  void run(const char *sql, std::initializer_list<Value> values = {},
           llvm::function_ref<void(Row)> eachRow = nullptr);

  /// Commits an open transaction, or rolls it back and gives the error.
  llvm::Error finish();

private:
  void check(int status);

  std::string path;
  sqlite3 *handle = nullptr;
  std::map<const char *, sqlite3_stmt *> prepared;
  std::string firstError;
};

} // namespace phifuzz
