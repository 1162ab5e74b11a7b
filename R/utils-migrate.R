# Saved objects of earlier formats. Every fit and every `orderings` that a user passes comes through
# here, so the rest of the package knows only the present formats.

fit_version <- 2L

# Step i takes an object from format i to format i + 1.
migrate <- function(x, steps, arg, call) {
  if (!isTRUE(x$version <= length(steps) + 1)) {
    cli::cli_abort(c(
      "{.arg {arg}} was saved by a later version of {.pkg dppl}.",
      i = "Update the package to open it."
    ), call = call)
  }
  while (x$version <= length(steps)) {
    x <- steps[[x$version]](x)
    x$version <- x$version + 1L
  }
  x
}

migrate_orderings <- function(x, arg = caller_arg(x), call = caller_env()) {
  migrate(x, list(migrate_orderings_1_to_2), arg, call)
}

# Format 1 did not record whether `unranked` was given, so it counts as given.
migrate_orderings_1_to_2 <- function(x) {
  x$stated <- "unranked"
  x
}

migrate_fit <- function(fit, arg = caller_arg(fit), call = caller_env()) {
  if (isTRUE(fit$version <= fit_version)) fit$data <- migrate_orderings(fit$data, arg, call)
  migrate(fit, list(migrate_fit_1_to_2), arg, call)
}

migrate_fit_1_to_2 <- function(fit) {
  if (inherits(fit, "dppl_mcmc")) {
    fit <- rename_fields(fit, c(n_stretches = "n_batches", is_stale = "is_provisional"))
    settings <- c(least_sweeps = "min_sweeps", run_cost = "max_cost")
    fit$settings <- rename_fields(fit$settings, settings)
  }
  switch(class(fit)[1],
    dppl_fit = migrate_mixture_1_to_2(fit),
    ccrm_fit = migrate_ccrm_1_to_2(fit),
    hybrid_fit = migrate_hybrid_1_to_2(fit)
  )
}

# `new_names` is named by the old ones.
rename_fields <- function(x, new_names) {
  is_renamed <- names(x) %in% names(new_names)
  names(x)[is_renamed] <- new_names[names(x)[is_renamed]]
  x
}
