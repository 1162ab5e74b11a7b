#!/usr/bin/env bash
# Lints all code. The package must be installed.
set -euo pipefail
cd "$(dirname "$0")/.."

Rscript tools/lint.R

find src bench \( -name '*.cpp' -o -name '*.h' \) ! -name RcppExports.cpp -print0 |
  xargs -0 clang-format --dry-run --Werror

# Dependencies count as system headers, so that only our own source is judged.
flags=(-std=c++17 -Isrc -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror)
while read -r folder; do flags+=(-isystem "$folder"); done < <(Rscript -e '
  folders <- sapply(c("BH", "Rcpp", "RcppEigen", "RcppParallel"), \(p) system.file("include", package = p))
  writeLines(c(R.home("include"), folders[nzchar(folders)]))')

each_source() {
  find src -name '*.cpp' ! -name RcppExports.cpp -print0 | xargs -0 -P 2 -I {} "$@"
}
each_source g++ "${flags[@]}" -O2 -c {} -o /dev/null
each_source clang-tidy --quiet {} -- "${flags[@]}"
