#' Compare items: who beats whom, and where each is ranked
#'
#' `pairwise_probs()` gives the probability that a user prefers one item to another, or that one
#' team beats another. `rank_probs()` gives the probability that a user who ranks all of `items`
#' puts an item in each place. `weight_draws()` gives the posterior draws behind both, from which
#' you can work out any other quantity.
#'
#' With `by = "all"` the user is a new one from the whole population, and with `by = "cluster"` a
#' new one from each cluster. With `by = "user"` the probabilities are for each fitted user, given
#' that user's own lists and covariates. Personal weights are taken into account throughout.
#'
#' `rank_probs()` describes one user's ranking, which is a matter of chance even if the weights are
#' known. For how sure the order of the weights themselves is, see the rank intervals of
#' [coef()][coef.dppl_fit]. The probabilities are summed exactly for up to about ten items. For more
#' items, or with personal weights, they come from simulated rankings, with an error of about 0.001.
#'
#' In subset rankings, some items may never have been compared with each other, even through other
#' items. `pairwise_probs()` gives `NA` for such a pair. `rank_probs()` and `weight_draws()` treat
#' each connected set of items on its own, and `rank_probs()` then has a column `set`. An item that
#' nobody compared gets `NA`.
#'
#' @param fit A fit from [dppl_fit()].
#' @param items The ids of at most 500 items, or 100,000 for `weight_draws()`. `NULL` means all
#'   items if there are at most 100, and otherwise the 30 with the largest weights.
#' @param by Whose preferences to describe.
#' @param level The probability inside each interval.
#' @return `pairwise_probs()` returns a data frame with a row for both orders of each pair. It has
#'   the `probability` that `item` beats `other`, with the credible interval `lower` to `upper`. If
#'   the data has draws, `draw` is the probability of one.
#'
#'   `rank_probs()` returns a data frame with the columns `item`, `rank` and `probability`. Both
#'   data frames start with a column `cluster` or `user` if `by` asks for it.
#'
#'   `weight_draws()` returns a `draws_df` of the posterior package, with about 1,000 draws of
#'   `share[cluster]` and `weight[cluster,item]`. In a draw that lacks a cluster, its weights are
#'   `NA`.
#' @seealso [plot.dppl_fit()] draws the pairwise probabilities and the league table.
#' @examples
#' fit <- dppl_fit(topmodel, format = "pairs", user = "user", iter = 200)
#' head(pairwise_probs(fit))
#' pairwise_probs(fit, c("Anni", "Hana"), by = "cluster")
#' rank_probs(fit, c("Anni", "Hana", "Mandy"))
#' posterior::summarise_draws(weight_draws(fit, "Hana"))
#' @export
pairwise_probs <- function(fit, items = NULL, by = c("all", "cluster", "user"), level = 0.95) {
  fit <- check_fit(fit)
  by <- rlang::arg_match(by)
  check_number(level, 0, 1)
  sets <- compared_sets(fit$data)
  items <- items_to_compare(fit, items, sets, mixture_options$max_compared_items)
  groups <- group_column(fit, by)
  n <- length(items)
  check_result_size(7 * nrow(groups) * n^2, "Ask for fewer items.")
  if (by == "user") {
    cases <- prediction_cases(fit, fit$data, fit$covariates)
    table <- cpp_pairwise_by_user(cases$posterior, cases$lists, items, level, default_threads())
    place <- cases$of_user
  } else {
    posterior <- comparison_posterior(fit, n)
    table <- cpp_pairwise(posterior, items, group_numbers(fit, by), level, default_threads())
    place <- seq_len(nrow(groups))
  }

  item <- rep(seq_len(n), each = n)
  other <- rep.int(seq_len(n), n)
  pairs <- list(item = item[item != other], other = other[item != other])
  cells <- function(a, b) rep((place - 1) * n^2, each = length(a)) + (a - 1) * n + b
  columns <- lapply(table, `[`, cells(pairs$item, pairs$other))
  if (!is.null(fit$data$draw)) {
    columns$draw <- 1 - columns$probability - table$probability[cells(pairs$other, pairs$item)]
  }
  if (!is.null(sets)) {
    is_known <- (sets[items[pairs$item]] == sets[items[pairs$other]]) %in% TRUE
    columns <- lapply(columns, replace, rep.int(!is_known, length(place)), NA)
  }
  labels <- lapply(pairs, function(k) rep(fit$data$items[items[k]], length(place)))
  list2DF(c(vctrs::vec_rep_each(groups, length(pairs$item)), labels, columns))
}

#' @rdname pairwise_probs
#' @export
rank_probs <- function(fit, items = NULL, by = c("all", "cluster")) {
  fit <- check_fit(fit)
  by <- rlang::arg_match(by)
  sets <- compared_sets(fit$data)
  items <- items_to_compare(fit, items, sets, mixture_options$max_compared_items)
  numbers <- group_numbers(fit, by)
  posterior <- comparison_posterior(fit, length(items))
  threads <- default_threads()
  rank_set <- function(posterior, members, set) {
    own <- intersect(items, members)
    rows <- expand.grid(rank = seq_along(own), item = own, group = seq_along(numbers))
    rows$probability <- cpp_rank_probabilities(posterior, match(own, members), numbers, threads)
    rows
  }
  uncompared <- expand.grid(
    rank = NA_integer_, item = items[is.na(sets[items])], group = seq_along(numbers),
    probability = NA_real_
  )
  rows <- do.call(
    rbind, c(map_sets(posterior, sets, sets_of(items, sets), rank_set), list(uncompared))
  )
  rows <- rows[order(rows$group), ]
  list2DF(c(
    vctrs::vec_slice(group_column(fit, by), rows$group),
    list(item = fit$data$items[rows$item], rank = rows$rank, probability = rows$probability),
    if (count_sets(sets) > 1) list(set = sets[rows$item])
  ))
}

#' @rdname pairwise_probs
#' @export
weight_draws <- function(fit, items = NULL) {
  fit <- check_fit(fit)
  sets <- compared_sets(fit$data)
  items <- items_to_compare(fit, items, sets, 1e5)
  posterior <- comparison_posterior(fit, length(items))
  threads <- default_threads()
  n_draws <- length(posterior$snapshots) * posterior$draws_per_snapshot
  draw <- function(posterior, numbers) {
    array(
      cpp_weight_draws(posterior, numbers, threads), c(n_draws, length(numbers) + 1, fit$clusters$n)
    )
  }
  weights <- array(NA_real_, c(n_draws, length(items), fit$clusters$n))
  for (part in map_sets(posterior, sets, sets_of(items, sets), function(posterior, members, set) {
    places <- which(items %in% members)
    list(places = places, draws = draw(posterior, match(items[places], members))[, -1, ])
  })) {
    weights[, part$places, ] <- replace(part$draws, is.nan(part$draws), NA)
  }

  clusters <- as.character(cluster_labels(fit))
  names <- c(
    sprintf("share[%s]", clusters),
    sprintf("weight[%s,%s]", rep(clusters, each = length(items)), id_text(fit$data$items[items]))
  )
  shape <- c(n_draws / length(fit$chains), length(fit$chains), length(names))
  posterior::as_draws_df(
    array(c(draw(posterior, integer()), weights), shape, list(NULL, NULL, names))
  )
}

# The items' numbers.
items_to_compare <- function(fit, items, sets, max_n, call = caller_env()) {
  if (is.null(items)) {
    n_known <- length(fit$data$items)
    numbers <- seq_len(n_known)
    if (n_known > mixture_options$max_whole_table) {
      numbers <- match_ids(league_table(fit, wants_ranks = FALSE)$item, fit$data$items)
    }
    return(if (is.null(sets)) numbers else numbers[!is.na(sets[numbers])])
  }
  numbers <- unique(item_numbers(items, fit$data, "items", call))
  if (length(numbers) == 0 || length(numbers) > max_n) {
    stop_argument(items, paste("the ids of 1 to", format_count(max_n), "items"), "items", call)
  }
  numbers
}

item_numbers <- function(ids, data, arg, call) {
  check_id_type(ids, paste0("`", arg, "`"), call)
  numbers <- match_ids(ids, data$items)
  if (anyNA(numbers)) {
    cli::cli_abort(
      "{.arg {arg}} has {.val {id_text(ids[is.na(numbers)][1])}}, which is no item of the fit.",
      call = call
    )
  }
  numbers
}

sets_of <- function(items, sets) {
  sort(unique(sets[items]))
}

# A data frame with a row for each group that `by` asks for.
group_column <- function(fit, by) {
  switch(by,
    all = list2DF(nrow = 1),
    cluster = list2DF(list(cluster = cluster_labels(fit))),
    user = list2DF(list(user = user_ids(fit$data)))
  )
}

group_numbers <- function(fit, by) {
  if (by == "all") 0L else seq_len(fit$clusters$n)
}

comparison_posterior <- function(fit, n_items, call = caller_env()) {
  posterior <- mixture_posterior(fit)
  n_snapshots <- length(posterior$snapshots)
  posterior$draws_per_snapshot <- ceiling(mixture_options$weight_draws / n_snapshots)
  n_points <- posterior$draws_per_snapshot * (sum(lengths(posterior$clusters)) + n_snapshots)
  check_result_size(n_points * n_items, "Ask for fewer items.", call)
  posterior
}
