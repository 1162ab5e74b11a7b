# The recommendations that need no fit, which are scored beside every other.

evaluate_options <- list(
  # Recent bestsellers are those of the training part's last days.
  n_recent_days = 28,
  # A fit's users are those of a split if this share of them have the same training histories, or
  # this share have their test events at the same times.
  min_same_users = 0.9,
  min_same_times = 0.05
)

baseline_names <- c("own most-bought", "recent bestsellers", "popularity")

# By name, as ranked_pairs() gives them.
baseline_pairs <- function(truth, n, open_basket, call) {
  train <- truth$train
  n <- min(n, max(length(train$items), 1))
  check_result_size(n * length(truth$users), "Score fewer users or items.", call)
  log <- event_log(truth$histories)
  pairs_of <- function(bestsellers, own = if (truth$repeats) "allowed" else "left out") {
    own <- match(own, c("left out", "allowed", "most bought"))
    best <- cpp_baseline(log, bestsellers, own, open_basket, n)
    first_pairs(rep.int(seq_along(best$n), best$n), best$item, n)
  }
  events <- events_of(train)
  is_counted <- truth$repeats | first_event_flags(train)
  count <- function(is_in) tabulate(events$item[is_counted & is_in], length(train$items))
  counts <- count(TRUE)
  sold <- seq_len(sum(counts > 0))
  popular <- order(-counts)[sold]
  recent <- if (has_dates(train)) {
    is_recent <- events$time > max(events$time, -Inf) - evaluate_options$n_recent_days
    order(-count(is_recent), -counts)[sold]
  }
  lists <- list(
    if (truth$repeats) pairs_of(popular, "most bought"), if (!is.null(recent)) pairs_of(recent),
    pairs_of(popular)
  )
  stats::setNames(lists, baseline_names)[lengths(lists) > 0]
}
