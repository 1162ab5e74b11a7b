# The data as a factorisation takes them, and the limits on their size.

ccrm_limits <- list(rank = 1024, weights = 1e9)

# The model uses no order, so a log's times are read only if the call speaks of them.
time_argument <- function(x, ...) {
  is_log <- is.data.frame(x) && identical(frame_converter(x, list(...)), convert_log)
  if (is_log && !any(c("time", "time_format", "last") %in% ...names())) list(time = NULL)
}

# A row per user, and only the items that someone has.
as_links <- function(data) {
  data <- expand_counts(data, caller_env())
  is_seen <- item_counts(data) > 0
  link_orderings(entry_rows(data), cumsum(is_seen)[data$item], data$users, data$items[is_seen])
}

count_weights <- function(data, rank) {
  rank * (as.double(length(data)) + length(data$items))
}

check_weight_count <- function(data, rank, call = caller_env()) {
  n_weights <- count_weights(data, rank)
  if (n_weights > ccrm_limits$weights) {
    cli::cli_abort(c(
      "At rank {rank}, the users and items have {format_count(n_weights)} weights; a fit takes at
       most {format_count(ccrm_limits$weights)}.",
      i = "Lower {.arg rank}, or fit a sample of the users."
    ), call = call)
  }
}
