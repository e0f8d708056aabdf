#include "harness/store/Database.h"

#include "core/Errors.h"

#include <sqlite3.h>

namespace phifuzz {

std::string Database::Row::text() {
  const auto *bytes =
      static_cast<const char *>(sqlite3_column_blob(statement, column));
  size_t size = sqlite3_column_bytes(statement, column++);
  return bytes ? std::string(bytes, size) : "";
}

int64_t Database::Row::integer() {
  return sqlite3_column_int64(statement, column++);
}

double Database::Row::real() {
  return sqlite3_column_double(statement, column++);
}

Database::Database(std::string path) : path(std::move(path)) {
  check(sqlite3_open(this->path.c_str(), &handle));
  // A report may be reading while the campaign writes.
  sqlite3_busy_timeout(handle, 10'000);
}

Database::~Database() {
  for (auto [sql, statement] : prepared)
    sqlite3_finalize(statement);
  sqlite3_close(handle);
}

void Database::check(int status) {
  if (status != SQLITE_OK && status != SQLITE_DONE && firstError.empty())
    firstError = sqlite3_errmsg(handle);
}

void Database::run(const char *sql, std::initializer_list<Value> values,
                   llvm::function_ref<void(Row)> eachRow) {
  sqlite3_stmt *&statement = prepared[sql];
  if (!statement && firstError.empty())
    check(sqlite3_prepare_v2(handle, sql, -1, &statement, nullptr));
  if (!firstError.empty())
    return;
  int position = 0;
  for (const Value &value : values) {
    ++position;
    if (const auto *text = std::get_if<std::string>(&value))
      check(sqlite3_bind_text(statement, position, text->data(), text->size(),
                              SQLITE_STATIC));
    else if (const auto *blob = std::get_if<Blob>(&value))
      check(sqlite3_bind_blob(statement, position, blob->bytes.data(),
                              blob->bytes.size(), SQLITE_STATIC));
    else if (const auto *real = std::get_if<double>(&value))
      check(sqlite3_bind_double(statement, position, *real));
    else
      check(sqlite3_bind_int64(statement, position, std::get<int64_t>(value)));
  }
  int status = 0;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW)
    if (eachRow)
      eachRow(Row(statement));
  check(status);
  sqlite3_reset(statement);
}

llvm::Error Database::finish() {
  if (!sqlite3_get_autocommit(handle))
    run("COMMIT");
  if (firstError.empty())
    return llvm::Error::success();
  sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
  return broken(path + ": " + std::exchange(firstError, {}));
}

} // namespace phifuzz
