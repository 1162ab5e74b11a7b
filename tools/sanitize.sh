#!/usr/bin/env bash
# Runs the tests under GCC's sanitizers, on Linux, in a copy of the source.
# Usage: bash tools/sanitize.sh address|thread [a Perl pattern for the test files' names]
set -euo pipefail
cd "$(dirname "$0")/.."

case "${1:-}" in
  # R itself is not built with the checks that vptr needs.
  address) flags="-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all" runtime=asan ;;
  thread) flags="-fsanitize=thread" runtime=tsan ;;
  *) sed -n 3p "$0" >&2 && exit 2 ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/dppl" "$scratch/library"
cp -r DESCRIPTION NAMESPACE configure R data inst tests "$scratch/dppl"
# Only the sources, since another build may be writing objects beside them.
find src -name '*.cpp' -o -name '*.h' -o -name Makevars.in | xargs cp --parents -t "$scratch/dppl"
cd "$scratch/dppl"
printf 'CXX17FLAGS = -O1 -g1 -fno-omit-frame-pointer %s\nLDFLAGS += %s\n' "$flags" "$flags" >../Makevars
MAKEFLAGS=${MAKEFLAGS:--j2} R_MAKEVARS_USER=$scratch/Makevars \
  R CMD INSTALL --no-test-load --no-help -l ../library . >/dev/null

# TBB and OpenBLAS synchronise in ways that the sanitizer cannot see, so their threads are left out.
export RCPP_PARALLEL_BACKEND=tinythread OPENBLAS_NUM_THREADS=1
export R_LIBS=$scratch/library${R_LIBS:+:$R_LIBS} NOT_CRAN=true
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
# One test starts threads in a forked child.
export TSAN_OPTIONS=halt_on_error=1:die_after_fork=0
preload="$(g++ -print-file-name=lib$runtime.so) $(g++ -print-file-name=libstdc++.so)"
R CMD setarch -R env LD_PRELOAD="$preload" "$(R RHOME)/bin/exec/R" --no-echo -e "
  testthat::test_dir(
    'tests/testthat', '${2:-}', 'summary', package = 'dppl', load_package = 'installed', perl = TRUE
  )
" </dev/null
