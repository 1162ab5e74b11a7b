# Validators for arguments. Each returns its value, or stops in the name of its caller.

is_number <- function(x) {
  is.numeric(x) && length(x) == 1 && is.finite(x)
}

stop_argument <- function(x, expected, arg, call) {
  found <- if (is.atomic(x) && length(x) == 1) {
    "{.val {x}}"
  } else if (is.object(x) && is.list(x)) {
    "{.cls {class(x)[1]}}"
  } else {
    "{.cls {class(x)[1]}} of length {length(x)}"
  }
  cli::cli_abort(paste0("{.arg {arg}} must be {expected}, not ", found, "."), call = call)
}

check_count <- function(x, min = 1, max = .Machine$integer.max, allow_null = FALSE,
                        arg = caller_arg(x), call = caller_env()) {
  if (allow_null && is.null(x)) {
    return(x)
  }
  if (!is_number(x) || x != round(x) || x < min || x > max) {
    expected <- paste("a whole number from", format_count(min), "to", format_count(max))
    stop_argument(x, expected, arg, call)
  }
  x
}

check_number <- function(x, min, max, allow_null = FALSE,
                         arg = caller_arg(x), call = caller_env()) {
  if (allow_null && is.null(x)) {
    return(x)
  }
  if (!is_number(x) || x < min || x > max) {
    stop_argument(x, paste("a number from", min, "to", max), arg, call)
  }
  x
}

check_flag <- function(x, arg = caller_arg(x), call = caller_env()) {
  if (!rlang::is_bool(x)) {
    stop_argument(x, "TRUE or FALSE", arg, call)
  }
  x
}

check_pair <- function(x, min, max, arg = caller_arg(x), call = caller_env()) {
  if (!is.numeric(x) || length(x) != 2 || !isTRUE(all(x >= min & x <= max))) {
    expected <- paste("two numbers,", paste("one from", min, "to", max, collapse = " and "))
    stop_argument(x, expected, arg, call)
  }
  as.double(x)
}

check_class <- function(x, class, maker, arg = caller_arg(x), call = caller_env()) {
  if (!inherits(x, class)) {
    stop_argument(x, paste("made by", paste0(maker, "()", collapse = " or ")), arg, call)
  }
  x
}

check_threads <- function(threads, call = caller_env()) {
  check_count(threads, max = 1024, call = call)
}

check_choice <- function(x, choices, arg = caller_arg(x), call = caller_env()) {
  if (!rlang::is_string(x) || !x %in% choices) {
    stop_argument(x, paste0('"', choices, '"', collapse = " or "), arg, call)
  }
  x
}

check_string <- function(x, allow_null = FALSE, arg = caller_arg(x), call = caller_env()) {
  if (!(allow_null && is.null(x)) && !(rlang::is_string(x) && nzchar(x))) {
    stop_argument(x, "a single string", arg, call)
  }
  x
}

# No result takes more than this many numbers, which is 4 GB.
max_result_values <- 5e8

check_result_size <- function(n_values, advice, call = caller_env()) {
  if (n_values > max_result_values) {
    cli::cli_abort(c(
      "The result would hold {format_count(n_values)} values; the limit is
       {format_count(max_result_values)}.",
      i = advice
    ), call = call)
  }
}

# Returns the fit in the present format. `makers` are the functions whose fits will do, each of
# which names its fits' class.
check_fit <- function(fit, makers = "dppl_fit", arg = caller_arg(fit), call = caller_env()) {
  check_class(fit, makers, makers, arg, call)
  migrate_fit(fit, arg, call)
}
