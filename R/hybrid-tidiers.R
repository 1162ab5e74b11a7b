#' @rdname summary.hybrid_fit
#' @export
glance.hybrid_fit <- function(x, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x, "hybrid_fit")
  default <- summary(x)$validation[1, c(names(compared_models), "gain", "gain_se")]
  data.frame(
    n_users = length(x$data), n_items = length(x$items), penalty = x$penalty, default,
    row.names = NULL
  )
}

#' @rdname summary.hybrid_fit
#' @export
tidy.hybrid_fit <- function(x, ...) {
  check_no_intervals(...)
  x <- check_fit(x, "hybrid_fit")
  weights_of <- function(part, question, repeats) {
    names <- cpp_feature_names(part$features, repeats, x$signals$has_calendar)
    n_terms <- 2 * length(names$signal)
    coefficients <- matrix(part$ranker$logit * part$ranker$inverse_temperature, n_terms)
    colnames(coefficients) <- c("weight", "by_length", "by_basket")
    data.frame(question, names, power = rep(1:2, each = n_terms / 2), coefficients, repeats)
  }
  tables <- lapply(names(x$blends), function(question) {
    blend <- x$blends[[question]]
    rbind(
      weights_of(blend, question, FALSE),
      if (!is.null(blend$reorders)) weights_of(blend$reorders, question, TRUE)
    )
  })
  do.call(rbind, tables)
}
