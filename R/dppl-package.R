#' @keywords internal
#' @useDynLib dppl, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom RcppParallel RcppParallelLibs
#' @importFrom rlang %||% .data caller_arg caller_env
#' @importFrom stats simulate
"_PACKAGE"
