# Work on the user's `future` plan. Whoever has set a plan has loaded that package.

count_workers <- function() {
  if (!isNamespaceLoaded("future") || inherits(future::plan(), "sequential")) {
    return(0)
  }
  future::nbrOfWorkers()
}

has_workers <- function() {
  count_workers() > 0
}

# Calls `fun` once per piece, with that piece's arguments and the `shared` ones.
map_on_workers <- function(pieces, fun, shared) {
  # The size limit guards against globals caught by accident. These are meant, and can be large.
  rlang::local_options(future.globals.maxSize = Inf)
  futures <- lapply(pieces, function(piece) {
    arguments <- c(piece, shared)
    future::future(
      do.call(fun, arguments),
      globals = list(fun = fun, arguments = arguments), packages = "dppl"
    )
  })
  lapply(futures, future::value)
}
