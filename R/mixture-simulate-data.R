#' Simulate rankings from a mixture of Plackett-Luce models
#'
#' The experiments of Gaudel and Clemencon (2011), or a mixture with your own weights. Time and
#' memory do not depend on the size of the catalogue.
#'
#' Each cluster likes `n_liked` = m items, with weights m/m, (m - 1)/m, ..., 1/m, and gives every
#' other item the weight `epsilon`. With `"disjoint"`, no two clusters like the same item. With
#' `"same_start"`, clusters 1 and 2 share their first m/2 items, so do 3 and 4, and so on.
#' With `"same_end"`, they share their last m/2.
#'
#' @param n_users The number of users, at most 100 million, with 500 million entries in all.
#' @param n_items The size of the catalogue, up to 1e15. Items are numbered from 1.
#' @param n_clusters The number of clusters, at most a million.
#' @param n_liked The number of items that each cluster likes, at most 100 million in all.
#' @param list_length The length of every list, or a length per user.
#' @param epsilon The weight of each item that a cluster has no weight for.
#' @param overlap Which liked items the clusters share.
#' @param weights Your own weights, in place of `n_clusters`, `n_liked` and `overlap`: a matrix of
#'   clusters by items, or a data frame with the columns `cluster`, `item` and `weight`. With a
#'   matrix, `n_items` defaults to its number of columns.
#' @param proportions Each cluster's chance of getting a user, up to a factor. Equal by default.
#' @return A list of `orderings`; each user's `cluster`; the true `weights`, as a data frame with
#'   the columns `cluster`, `item` and `weight`; and `epsilon`.
#' @examples
#' sim <- simulate_pl_mixture(n_users = 100, list_length = 5, overlap = "same_start")
#' sim$orderings
#' table(sim$cluster)
#'
#' own <- rbind(c(8, 4, 2, 1), c(1, 2, 4, 8))
#' simulate_pl_mixture(n_users = 3, weights = own, list_length = 2)$orderings
#' @export
simulate_pl_mixture <- function(n_users = 1e4, n_items = 1e6, n_clusters = 5, n_liked = 100,
                                list_length = 100, epsilon = 0,
                                overlap = c("disjoint", "same_start", "same_end"),
                                weights = NULL, proportions = NULL) {
  check_count(n_users, max = fit_limits$users)
  check_list_lengths(list_length, n_users)
  check_number(epsilon, 0, 1e100)
  if (is.matrix(weights) && missing(n_items)) n_items <- ncol(weights)
  check_count(n_items, max = input_limits$catalogue)
  if (is.null(weights)) {
    check_count(n_clusters, max = 1e6)
    check_count(n_liked, max = floor(1e8 / n_clusters))
    overlap <- rlang::arg_match(overlap)
    n_shared <- if (overlap == "disjoint") 0 else (n_clusters %/% 2) * (n_liked %/% 2)
    check_catalogue_holds(n_items, as.double(n_clusters) * n_liked - n_shared)
    weights <- paper_weights(n_clusters, n_liked, overlap)
  } else {
    weights <- check_own_weights(weights)
    n_clusters <- max(weights$cluster)
    check_catalogue_holds(n_items, max(weights$item))
  }
  check_drawable(list_length, weights, epsilon, n_items)
  check_proportions(proportions, n_clusters)

  lengths <- rep_len(as.integer(list_length), n_users)
  cluster <- sample.int(n_clusters, n_users, replace = TRUE, prob = proportions)
  ids <- draw_lists(weights, rep(epsilon, n_clusters), n_items, cluster, lengths)
  orderings <- orderings_from_sequences(ids, lengths, seq_len(n_users), rlang::current_env())
  list(
    orderings = as_orderings(orderings, n_items = n_items),
    cluster = cluster, weights = weights, epsilon = epsilon
  )
}

# The users' item numbers, end to end.
draw_lists <- function(weights, other_weight, n_items, cluster, lengths) {
  threads <- check_threads(getOption("dppl.threads", 2))
  seed <- draw_seeds(1)
  ids <- cpp_simulate_lists(weights, other_weight, n_items, cluster, lengths, seed, threads)
  if (n_items <= .Machine$integer.max) as.integer(ids) else ids
}

paper_weights <- function(n_clusters, n_liked, overlap) {
  cluster <- rep(seq_len(n_clusters), each = n_liked)
  place <- rep(seq_len(n_liked), n_clusters)
  half <- n_liked %/% 2
  is_shared <- switch(overlap,
    disjoint = FALSE,
    same_start = place <= half,
    same_end = place > n_liked - half
  )
  owner <- cluster - (cluster %% 2L == 0L & is_shared)
  slot <- (owner - 1) * n_liked + place
  data.frame(
    cluster = cluster, item = match(slot, unique(slot)), weight = (n_liked - place + 1) / n_liked
  )
}

are_counts <- function(x, min = 1) {
  is.numeric(x) && length(x) > 0 && all(is.finite(x) & x >= min & x == round(x))
}

are_weights <- function(x) {
  is.numeric(x) && all(is.finite(x) & x >= 0) && is.finite(sum(x)) && any(x > 0)
}

is_weight_table <- function(x) {
  all(are_counts(x[["cluster"]]), are_counts(x[["item"]]), are_weights(x[["weight"]])) &&
    max(x$cluster) <= 1e6 && !anyDuplicated(complex(real = x$cluster, imaginary = x$item))
}

check_own_weights <- function(weights, call = caller_env()) {
  if (is.matrix(weights)) {
    weights <- data.frame(cluster = c(row(weights)), item = c(col(weights)), weight = c(weights))
  }
  if (!is.data.frame(weights) || !is_weight_table(weights)) {
    cli::cli_abort(c(
      "{.arg weights} must hold finite weights that are not negative, one per cluster and item.",
      i = "Give a matrix of clusters by items, or a data frame with the numeric columns
           {.field cluster}, {.field item} and {.field weight}."
    ), call = call)
  }
  data.frame(cluster = as.integer(weights$cluster), item = weights$item, weight = weights$weight)
}

check_catalogue_holds <- function(n_items, n_needed, call = caller_env()) {
  if (n_needed > n_items) {
    cli::cli_abort(
      "The weights need {.arg n_items} of at least {format_count(n_needed)}.",
      call = call
    )
  }
}

check_list_lengths <- function(list_length, n_users, call = caller_env()) {
  if (!are_counts(list_length, min = 0) || !length(list_length) %in% c(1, n_users)) {
    stop_argument(list_length, "one whole number, or one per user", "list_length", call)
  }
  if (mean(list_length) * n_users > fit_limits$entries) {
    cli::cli_abort(
      "The lists would hold more than {format_count(fit_limits$entries)} entries.",
      call = call
    )
  }
}

check_drawable <- function(list_length, weights, epsilon, n_items, call = caller_env()) {
  n_clusters <- max(weights$cluster)
  n_drawable <- min(if (epsilon > 0) {
    n_items - tabulate(weights$cluster[weights$weight == 0], n_clusters)
  } else {
    tabulate(weights$cluster[weights$weight > 0], n_clusters)
  })
  if (max(list_length) > n_drawable) {
    cli::cli_abort(c(
      "{.arg list_length} is {max(list_length)}, but a cluster gives weight to only
       {format_count(n_drawable)} items.",
      i = "Shorten the lists, or give more items a weight, as {.arg epsilon} does."
    ), call = call)
  }
}

check_proportions <- function(proportions, n_clusters, call = caller_env()) {
  if (!is.null(proportions) && !(are_weights(proportions) && length(proportions) == n_clusters)) {
    stop_argument(proportions, paste(n_clusters, "numbers, none negative"), "proportions", call)
  }
}
