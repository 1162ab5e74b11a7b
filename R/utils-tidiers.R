#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment

with_tidy_names <- function(weights) {
  names(weights)[3:5] <- c("estimate", "conf.low", "conf.high")
  weights
}
