#' @keywords internal
#' @useDynLib dppl, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom RcppParallel RcppParallelLibs
#' @importFrom rlang %||% caller_arg caller_env
"_PACKAGE"
