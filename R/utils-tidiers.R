#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment

# The table of coef() under the names that broom uses. `...` goes to coef(), and may give `level`.
tidy_coef <- function(fit, conf_int, conf_level, ..., .call = caller_env()) {
  check_flag(conf_int, "conf.int", .call)
  check_number(conf_level, 0, 1, arg = "conf.level", call = .call)
  table <- if ("level" %in% ...names()) {
    stats::coef(fit, ...)
  } else {
    stats::coef(fit, ..., level = conf_level)
  }
  names(table)[3] <- "estimate"
  table <- rename_fields(table, c(lower = "conf.low", upper = "conf.high"))
  if (conf_int) table else table[!grepl("^conf[.]|_(lower|upper)$", names(table))]
}
