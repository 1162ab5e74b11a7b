#' @details
#' There are three models: [dppl_fit()] finds groups of users, [ccrm_fit()] finds the features of
#' who has what, and [hybrid_fit()] recommends. `vignette("dppl")` shows each, and which to pick.
#' @keywords internal
#' @useDynLib dppl, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom RcppParallel RcppParallelLibs
#' @importFrom rlang %||% .data caller_arg caller_env
#' @importFrom stats simulate
"_PACKAGE"
