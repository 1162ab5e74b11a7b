# Users with several lists, personal weights or drawn pairs, which have a sampler of their own.

# That sampler holds a weight for each component and labelled item, and writes a top list out as a
# ranking of the whole catalogue.
panel_limits <- list(items = 1e6, entries = 1e8, weights = 2e8)

needs_panel <- function(data, personal) {
  personal || has_tasks(data) || !is.null(data$draw)
}

is_panel_fit <- function(fit) {
  needs_panel(fit$data, fit$settings$personal)
}

check_sampler_covers <- function(data, settings, call = caller_env()) {
  uncovered <- c(
    "several lists per user" = has_tasks(data), "personal weights" = settings$personal,
    "draws" = !is.null(data$draw), "ties" = !is.null(data$tied) && is.null(data$draw),
    "subset rankings" = data$unranked == "unknown"
  )
  if (settings$sampler == "paper" && any(uncovered)) {
    cli::cli_abort(c(
      "The paper's sampler does not cover {names(which(uncovered))}.",
      i = "Use {.code sampler = \"default\"}, which does."
    ), call = call)
  }
  if (!needs_panel(data, settings$personal)) {
    return()
  }
  if (data$unranked == "below" && data$n_items > length(data$items)) {
    cli::cli_abort(c(
      "With several top lists per user or personal weights, every item needs a label, but
       {.arg n_items} adds {count_of(data$n_items - length(data$items), 'item')} without one.",
      i = "List the catalogue in {.arg items}, or leave {.arg n_items} out."
    ), call = call)
  }
  # One component without personal weights keeps counted rows as counts.
  is_pooled <- settings$max_components == 1 && !settings$personal && data$unranked == "unknown"
  check_panel_size(if (is_pooled) update_orderings(data, weight = NULL) else data, 1, call)
}

check_panel_size <- function(data, n_components, call) {
  is_top <- data$unranked == "below"
  n_items <- if (is_top) data$n_items else length(data$items)
  sizes <- c(
    items = n_items, entries = if (is_top) count_lists(data) * n_items else count_entries(data),
    weights = n_components * n_items
  )
  what <- names(which(sizes > unlist(panel_limits)))[1]
  if (!is.na(what)) {
    cli::cli_abort(c(
      "With several lists per user, personal weights or draws, the limit is
       {format_count(panel_limits[[what]])} {what}, and this needs {format_count(sizes[[what]])}.",
      i = if (is_top) "A top list counts as a ranking of the whole catalogue there.",
      i = if (is_top) "For a user's purchases, leave {.arg task} and {.arg personal} out.",
      i = if (!is_top) "Use a sample of the users, or fewer items."
    ), call = call)
  }
}

# Stops unless the fit can score these histories.
check_predictable <- function(fit, posterior, histories, call = caller_env()) {
  if (!is.null(histories$draw) && is.null(fit$data$draw)) {
    cli::cli_abort(c(
      "{.arg new_data} has draws, but the fit's data had none, so the fit gives them no chance.",
      i = "Add the new games with {.fn update}, or leave the draws out."
    ), call = call)
  }
  if (is_panel_fit(fit) || has_tasks(histories)) {
    n_components <- sum(lengths(posterior$clusters))
    check_panel_size(update_orderings(histories, weight = NULL), n_components, call)
  }
}

describe_panel <- function(fit) {
  theta <- trace_matrices(fit)$theta
  c(
    if (fit$settings$personal) "Each user has personal weights around those of their group.",
    if (!is.null(theta)) {
      paste("Two equal items draw", percent(mean((theta - 1) / (theta + 1))), "of the time.")
    }
  )
}
