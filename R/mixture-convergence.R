# What must converge in a mixture, and what the fit says of its run.

#' @export
reported_draws.dppl_fit <- function(fit) { # nolint: object_name_linter.
  clusters <- fit$clusters
  labels <- as.character(cluster_labels(fit))
  leading <- clusters$leading
  items <- id_text(fit$data$items[leading$item])
  draws <- c(
    if (clusters$n > 1) rlang::set_names(asplit(clusters$share, 2), paste0("share[", labels, "]")),
    rlang::set_names(leading$draws, sprintf("weight[%s,%s]", labels[leading$cluster], items))
  )
  c(lapply(draws, matrix, ncol = length(fit$chains)), effect_draws(fit))
}

has_too_few_sketches <- function(fit) {
  n_stored <- nrow(fit$clusters$share)
  n_stored < min(mixture_options$min_judged_draws, length(fit$chains) * fit$n_kept)
}

#' @export
judged_draws.dppl_fit <- function(fit) { # nolint: object_name_linter.
  traces <- trace_matrices(fit)
  if (has_too_few_sketches(fit)) {
    return(traces)
  }
  # One component has no number that drifts, and with one item nothing that is reported can vary.
  if (fit$settings$max_components == 1 || fit$data$n_items == 1) {
    return(c(reported_draws(fit), traces))
  }
  c(
    reported_draws(fit),
    traces[names(traces) %in% c("theta", if (is_finite_mixture(fit)) "log_lik")]
  )
}

#' @export
run_notes.dppl_fit <- function(fit) { # nolint: object_name_linter.
  c(
    if (fit$stopped == "modes" && is_finite_mixture(fit)) describe_modes(fit),
    describe_restarts(length(unique(unlist(fit$restarted))), length(fit$chains)),
    if (has_too_few_sketches(fit)) {
      "`draws_mb` holds too few draws to check the clusters themselves."
    } else {
      describe_unsettled(fit)
    }
  )
}

describe_modes <- function(fit) {
  spread <- diff(range(colMeans(trace_matrices(fit)$log_lik)))
  if (spread < 2 * mixture_options$hopeless_gap) {
    "The modes fit about equally well, so the data allow more than one set of clusters."
  }
}

describe_restarts <- function(n_restarted, n_chains) {
  if (n_restarted == 0) {
    return(NULL)
  }
  c(
    paste(count_of(n_restarted, "chain"), "fell far behind in warm-up and restarted."),
    if (n_restarted >= n_chains - 1) "Only one chain found this mode, so there may be a better one."
  )
}

describe_unsettled <- function(fit) {
  traces <- trace_matrices(fit)
  table <- mixing_table(traces[setdiff(names(traces), names(judged_draws(fit)))])
  is_unsettled <- table$rhat > fit$settings$max_rhat | table$ess_bulk < fit$settings$min_ess
  names <- c(
    n_clusters = "the number of components", log_lik = "the log-likelihood", alpha = "alpha",
    beta = "beta", kappa = "kappa"
  )
  unsettled <- names[which(is_unsettled[names(names)])]
  if (length(unsettled) > 0) {
    paste0("Not settled, and not needed for the clusters: ", toString(unsettled), ".")
  }
}
