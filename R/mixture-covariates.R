# From a user's data frame of covariates to the columns of a regression.

covariate_limits <- list(levels = 100, columns = 300)

# The `table` of covariates, with a row for each stored user of `data`. That `data` has its counts
# written out if the covariates tell the counted users apart.
read_covariates <- function(covariates, data, call = caller_env()) {
  if (!is.data.frame(covariates) || all(names(covariates) == "user")) {
    stop_argument(covariates, "a data frame with a column per covariate", "covariates", call)
  }
  names <- names(covariates)
  if (anyDuplicated(names)) {
    cli::cli_abort(
      "{.arg covariates} has two columns {.val {names[duplicated(names)][1]}}.",
      call = call
    )
  }
  columns <- as.list(covariates)[names != "user"]
  table <- list2DF(Map(covariate_values, columns, names(columns), list(call)))
  if ("user" %in% names) {
    return(match_covariates(table, covariates[["user"]], data, call))
  }
  if (!nrow(table) %in% c(count_stored_users(data), length(data))) {
    cli::cli_abort(c(
      "{.arg covariates} has {count_of(nrow(table), 'row')}, but there are
       {count_of(length(data), 'user')}.",
      i = "Give one row per user in the data's order, or a column {.field user} with their ids."
    ), call = call)
  }
  list(table = table, data = if (nrow(table) == length(data)) expand_weights(data, call) else data)
}

# Without a column `user`, rows are taken in the data's order, which would be wrong if another
# column holds the ids.
check_no_id_column <- function(covariates, data, call = caller_env()) {
  if (!is.data.frame(covariates) || "user" %in% names(covariates) || length(data) < 2) {
    return()
  }
  ids <- if (nrow(covariates) == length(data)) user_ids(data) else data$users
  holds_ids <- vapply(covariates, is_id_column, NA, ids)
  if (any(holds_ids)) {
    cli::cli_abort(c(
      "The column {.field {names(which(holds_ids))[1]}} of {.arg covariates} holds the users' ids.",
      i = "Name it {.field user}, so that each row goes to the right user.",
      i = "If it is a covariate, add a column {.field user} beside it."
    ), call = call)
  }
}

# Where the users are numbered, a count from 1 to n in that order may be an ordinary covariate.
is_id_column <- function(values, ids) {
  rows <- if (is.numeric(values) || is_text(values)) match_ids(ids, c(values)) else NA
  are_numbered <- is.numeric(ids) && isTRUE(all(ids == seq_along(ids)))
  !anyNA(rows) && !(are_numbered && identical(rows, seq_along(values)))
}

match_covariates <- function(table, ids, data, call) {
  check_id_type(ids, "The ids in `covariates`", call)
  # A long table repeats each user's covariates.
  first <- match_ids(ids, ids)
  differs <- !vctrs::vec_equal(table, vctrs::vec_slice(table, first), na_equal = TRUE) & !is.na(ids)
  if (any(differs)) {
    cli::cli_abort(
      "User {.val {id_text(ids[differs][1])}} has rows of {.arg covariates} that differ.",
      call = call
    )
  }
  rows <- match_ids(data$users, ids)
  if (all(is.na(rows)) && !is.null(data$weight)) {
    return(match_covariates(table, ids, expand_counts(data, call), call))
  }
  if (anyNA(rows)) {
    cli::cli_abort(c(
      "{.arg covariates} has no row for {count_of(sum(is.na(rows)), 'user')}, such as
       {.val {id_text(data$users[is.na(rows)][1])}}.",
      i = "If their covariates are unknown, give them rows of {.code NA}."
    ), call = call)
  }
  list(table = vctrs::vec_slice(table, rows), data = data)
}

# Numbers, or a factor.
covariate_values <- function(values, name, call) {
  if (is.numeric(values) && is.null(dim(values))) {
    if (any(is.infinite(values))) {
      cli::cli_abort("The covariate {.field {name}} has an infinite value.", call = call)
    }
    return(as.double(values))
  }
  if (!(is_text(values) || is.logical(values)) || !is.null(dim(values))) {
    cli::cli_abort(c(
      "The covariate {.field {name}} must hold numbers, text or a factor, not
       {.cls {class(values)[1]}}.",
      i = "Turn a date into a number, such as an age."
    ), call = call)
  }
  text <- tidy_text(as.character(values))
  levels <- if (is.factor(values)) tidy_text(levels(values)) else sort(text, method = "radix")
  factor(text, setdiff(levels, c("", NA)))
}

# How each covariate becomes columns: the `levels` at which it is reported and their `labels`, and
# each column's `centre` and `term`.
covariate_coding <- function(table, data, call = caller_env()) {
  coding <- lapply(vctrs::vec_slice(table, user_rows(data)), function(values) {
    is_number <- is.numeric(values) && length(unique(stats::na.omit(values))) > 2
    if (is_number) number_coding(values) else factor_coding(values)
  })
  n_levels <- vapply(coding, function(code) length(code$labels), 0)
  if (any(n_levels > covariate_limits$levels)) {
    cli::cli_abort(c(
      "The covariate {.field {names(which.max(n_levels))}} has {format_count(max(n_levels))} levels;
       the limit is {covariate_limits$levels}.",
      i = "If it holds the users' ids, call it {.field user}. If it holds numbers as text, convert
           it with {.fn as.numeric}. Otherwise join its rare levels."
    ), call = call)
  }
  n_columns <- sum(vapply(coding, function(code) length(code$centre), 0))
  if (n_columns > covariate_limits$columns) {
    cli::cli_abort(c(
      "The covariates need {n_columns} columns; the limit is {covariate_limits$columns}.",
      i = "A factor takes a column per level, and a number up to four."
    ), call = call)
  }
  check_result_size(
    n_columns * length(data), "Use fewer covariates, or a sample of the users.", call
  )
  coding
}

# A missing value is a level like any other.
factor_coding <- function(values) {
  levels <- id_text(sort(unique(values), na.last = TRUE))
  list(
    levels = levels, labels = replace(levels, is.na(levels), "(missing)"),
    centre = tabulate(match(id_text(values), levels)) / length(values),
    term = rep(1, length(levels))
  )
}

# A straight line, two columns of a natural spline that bend it, and one for being missing. Each of
# the three is a term of its own, which shrinks away if it is not needed.
number_coding <- function(values) {
  known <- values[!is.na(values)]
  knots <- stats::quantile(known, c(0.05, 0.35, 0.65, 0.95), names = FALSE)
  is_curved <- length(unique(known)) >= 10 && !anyDuplicated(knots)
  code <- list(
    knots = if (is_curved) knots, levels = unique(stats::quantile(known, 1:3 / 4, names = FALSE))
  )
  basis <- number_basis(known, code$knots)
  code$labels <- formatC(code$levels, digits = 6, format = "fg", width = 1)
  code$mean <- colMeans(basis)
  code$whitening <- backsolve(chol(stats::cov(basis)), diag(ncol(basis))) / 2
  code$term <- c(1, if (is_curved) c(2, 2), if (anyNA(values)) 2 + is_curved)
  code$centre <- c(numeric(ncol(basis)), if (anyNA(values)) mean(is.na(values)))
  code
}

number_basis <- function(values, knots) {
  if (is.null(knots)) {
    return(matrix(values))
  }
  spline <- splines::ns(values, knots = knots[2:3], Boundary.knots = knots[c(1, 4)])
  cbind(values, spline[, 1:2, drop = FALSE])
}

# A matrix with a column per value. A value that the fit never saw counts as the average user's.
code_values <- function(code, values) {
  columns <- matrix(0, length(code$centre), length(values))
  if (is.null(code$whitening)) {
    level <- match(id_text(values), code$levels)
    known <- which(!is.na(level))
    columns[, known] <- -code$centre
    cells <- cbind(level[known], known)
    return(replace(columns, cells, columns[cells] + 1))
  }
  known <- !is.na(values)
  if (any(known)) {
    basis <- t(number_basis(values[known], code$knots)) - code$mean
    columns[seq_along(code$mean), known] <- crossprod(code$whitening, basis)
  }
  columns[-seq_along(code$mean), ] <- !known
  columns - code$centre
}

# With a column per row of `table`, and a first row of ones.
design_matrix <- function(coding, table) {
  do.call(rbind, c(list(rep(1, nrow(table))), Map(code_values, coding, table[names(coding)])))
}

# As read_covariates(), for the columns that a fit has.
read_new_covariates <- function(covariates, data, fit, call = caller_env()) {
  fitted <- fit$covariates
  if (is.data.frame(covariates)) {
    covariates <- as.data.frame(covariates)
    check_no_id_column(covariates[setdiff(names(covariates), names(fitted))], data, call)
    lacking <- setdiff(names(fitted), names(covariates))
    if (length(lacking) > 0) {
      cli::cli_abort(c(
        "{.arg covariates} has no column {.field {lacking[1]}}, which the fit has.",
        i = "Fill it with {.code NA} if it is unknown."
      ), call = call)
    }
    covariates <- covariates[names(covariates) %in% c("user", names(fitted))]
  }
  users <- read_covariates(covariates, data, call)
  for (name in names(fitted)) {
    values <- users$table[[name]]
    is_number <- is.numeric(fitted[[name]])
    if (is_number && is.factor(values) && !all(is.na(values))) {
      cli::cli_abort("The covariate {.field {name}} must hold numbers, as in the fit.", call = call)
    }
    users$table[[name]] <- if (is_number) as.double(values) else factor(id_text(values))
  }
  users
}

report_unseen_levels <- function(table, coding) {
  for (name in names(coding)) {
    unseen <- setdiff(id_text(table[[name]]), c(coding[[name]]$levels, NA))
    if (is.null(coding[[name]]$whitening) && length(unseen) > 0) {
      cli::cli_inform(
        "The fit never saw {.val {unseen[1]}} in {.field {name}}, and takes it as the average."
      )
    }
  }
}
