# The league table: all users' weights, as if they were one cluster.

league_table <- function(fit, n_items = NULL, level = 0.95, wants_ranks = TRUE) {
  n_known <- length(fit$data$items)
  is_whole <- n_known <= mixture_options$max_whole_table
  fit$clusters$of_component <- lapply(fit$clusters$of_component, function(x) rep(1L, length(x)))
  fit$clusters[c("n", "names")] <- list(1L, NULL)
  n_items <- n_items %||% if (is_whole) n_known else mixture_options$leading_items
  cluster_weights(fit, n_items, level = level, wants_ranks = wants_ranks)
}

# Items that nobody compared are left out.
describe_league <- function(table, n_known) {
  n_more <- n_known - nrow(table)
  table <- table[!is.na(table$weight), ]
  set <- table$set %||% rep(1L, nrow(table))
  lines <- paste(
    column_of("Rank", sequence(rle(set)$lengths)),
    format(c("Item", short_labels(table$item, getOption("width") - 50))),
    format(c("Weight", with_interval(table$weight, table$lower, table$upper))),
    c("Plausible ranks", rank_intervals(table))
  )
  c(
    if (is.null(table$set)) lines else paste(column_of("Set", set), lines),
    if (n_more > 0) paste("... and", count_of(n_more, "more item"), "in coef()")
  )
}

rank_intervals <- function(table) {
  ifelse(
    table$rank_lower == table$rank_upper, table$rank_lower,
    paste(table$rank_lower, "to", table$rank_upper)
  )
}
