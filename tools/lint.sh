#!/usr/bin/env bash
# Lints the code. For R, the package must be installed. GCC's warnings come from .ci/run's build.
# Usage: bash tools/lint.sh [r | cpp [a folder or file in src]...]
set -euo pipefail
cd "$(dirname "$0")/.."

lint_cpp() {
  find src bench \( -name '*.cpp' -o -name '*.h' \) ! -name RcppExports.cpp -print0 |
    xargs -0 clang-format --dry-run --Werror

  # Dependencies count as system headers, so that only our own source is judged.
  read -ra flags <tools/warning-flags
  while read -r folder; do flags+=(-isystem "$folder"); done < <(Rscript -e '
    packages <- c("BH", "Rcpp", "RcppEigen", "RcppParallel")
    folders <- sapply(packages, \(package) system.file("include", package = package))
    writeLines(c(R.home("include"), folders[nzchar(folders)]))')
  # Most of the time would go to templates and Rcpp modules that the package never uses.
  flags+=(-fdelayed-template-parsing -DRCPP_NO_MODULES)
  find "${@:-src}" -name '*.cpp' ! -name RcppExports.cpp -print0 |
    xargs -0 -P 2 -I {} clang-tidy --quiet {} -- -std=c++17 -Isrc -Werror "${flags[@]}"
}

case "${1:-all}" in
  r) Rscript tools/lint.R ;;
  cpp) lint_cpp "${@:2}" ;;
  all) Rscript tools/lint.R; lint_cpp ;;
  *) sed -n 3p "$0" >&2 && exit 2 ;;
esac
