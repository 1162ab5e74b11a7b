# Which columns of a table with one row per user are no part of the list. These checks only ever
# refuse, and `columns` overrules them.

columns_advice <- "Name the columns of the list in {.arg columns}, one of ids in {.arg user}, and
  one of counts in {.arg weights}."

check_no_stray <- function(names, content, rows, call) {
  if (length(names) > 0) {
    cli::cli_abort(c(
      "{cli::qty(length(names))}Column{?s} {.val {names}} {?does/do} not hold {content} like the
       others in {rows$origin$name}.",
      i = columns_advice,
      i = if (content == "items") "If one cell holds the whole list, give {.arg sep} too."
    ), call = call)
  }
}

# A file without a header would lose its first list. Columns may well be numbered in order, though.
check_has_header <- function(names, is_like_cell, rows, call) {
  is_numbered <- all(names == seq_along(names)) || all(names == seq_along(names) - 1)
  if (rows$is_file && mean(is_like_cell) >= 0.5 && !is_numbered) {
    cli::cli_abort(c(
      "{rows$origin$name} seems to have no header: {.val {names}} looks like one of its lists.",
      i = "Add a header. If this is one, name its columns in {.arg columns}.",
      i = "If one cell holds the whole list, give {.arg sep}."
    ), call = call)
  }
}

# A spreadsheet's last row may sum up the others. `cells` are the columns beside the list.
check_no_total <- function(cells, origin, call) {
  is_total <- function(column) {
    last <- id_text(utils::tail(column, 1))
    isTRUE(is_spelled(last, total_words)) && sum(column == last, na.rm = TRUE) == 1
  }
  if (any(vapply(Filter(is_text, cells), is_total, NA))) {
    stop_total(length(cells[[1]]), origin, call)
  }
}

total_words <- paste0(
  "(?:grand )?(?:totals?|sum|average|mean|summe|gesamt|moyenne)",
  "(?: (?:valid )?(?:ballots|votes|papers)(?: cast)?)?(?::[ 0-9,.]*)?"
)

stop_total <- function(row, origin, call) {
  cli::cli_abort(c(
    "{describe_place(row, origin)} seems to hold totals, not a list.",
    i = "Remove it."
  ), call = call)
}

check_not_packed <- function(column, name, call) {
  cells <- unique(tidy_ids(id_text(utils::head(column, 1000)), "Item ids", call))
  for (sep in c(";", "|", ">", ",", "/", " ")) {
    parts <- split_cells(cells, sep)
    # The last three may be part of a name, whose pieces then seldom come again in another order.
    is_packed <- any(grepl(sep, cells, fixed = TRUE)) && (
      sep %in% c(";", "|", ">") || anyDuplicated(lapply(parts, sort)) > 0 ||
        (sep == "," && mean(duplicated(unlist(parts))) > 0.3)
    )
    if (is_packed) {
      cli::cli_abort(c(
        "The cells of column {.val {name}} seem to hold whole lists.",
        i = 'Use {.code sep = "{sep}"}. If each is one item, pass a list of them.'
      ), call = call)
    }
  }
}

# Evenly spread rows, which are enough to tell what a column holds.
sample_rows <- function(n_rows, size) {
  unique(round(seq(min(1, n_rows), n_rows, length.out = min(size, n_rows))))
}

# `are_scores` says that the numbers are not meant to count from 1.
stray_rank_columns <- function(ranks, names, are_scores) {
  ranks <- ranks[sample_rows(nrow(ranks), 5e4 %/% ncol(ranks) + 10), , drop = FALSE]
  if (nrow(ranks) == 0) {
    return(is_bookkeeping_name(names))
  }
  ranks[which(ranks <= 0)] <- NA
  n_filled <- colSums(!is.na(ranks))
  is_unfit <- are_scores | n_filled == 0 | colSums(misplaced_cells(ranks)) > 0
  if (!any(is_unfit)) {
    return(is_unfit)
  }
  steps <- ranks[-1, , drop = FALSE] - ranks[-nrow(ranks), , drop = FALSE]
  is_counter <- nrow(ranks) >= 4 & colSums(steps == 1, na.rm = TRUE) == nrow(steps)
  is_stray <- is_unfit & (is_bookkeeping_name(names) | is_counter | is_off_scale(ranks))
  if (are_scores) {
    return(is_stray)
  }
  n_large <- colSums(ranks > ncol(ranks), na.rm = TRUE)
  is_large <- n_large > n_filled / 2
  is_small <- n_large == 0
  is_stray <- is_stray | (is_large & all(is_large | is_small) & sum(is_small & n_filled > 0) >= 2)
  replace(is_stray, which(!is_stray)[spoiling_columns(ranks[, !is_stray, drop = FALSE])], TRUE)
}

# The columns, such as ages among scores, that vary but stay far above all values of most others.
is_off_scale <- function(ranks) {
  low <- apply(ranks, 2, min, Inf, na.rm = TRUE)
  high <- apply(ranks, 2, max, 0, na.rm = TRUE)
  is_above <- low < high & low > 1.5 * stats::median(high[high > 0])
  colSums(!is.na(ranks)) >= 3 & is_above & low > 1.5 * max(high[!is_above], 0)
}

# The cells that keep their rows from being ranks 1, 2, 3, ...: those that are tied or too large.
misplaced_cells <- function(ranks) {
  is_tied <- vctrs::vec_duplicate_detect(complex(real = row(ranks), imaginary = ranks))
  !is.na(ranks) & (is_tied | ranks > rowSums(!is.na(ranks)))
}

# The columns without which the rest are plain ranks. None, if ties and gaps are everywhere.
spoiling_columns <- function(ranks, max_columns = 20) {
  kept <- seq_len(ncol(ranks))
  for (step in seq_len(max_columns)) {
    rest <- ranks[, kept, drop = FALSE]
    n_filled <- colSums(!is.na(rest))
    if (sum(n_filled > 0) < 2) {
      break
    }
    n_misplaced <- colSums(misplaced_cells(rest))
    share <- ifelse(n_misplaced >= 3, n_misplaced / n_filled, 0)
    if (max(share) <= 0.5) {
      return(if (sum(n_misplaced) <= 0.2 * sum(n_filled)) setdiff(seq_len(ncol(ranks)), kept))
    }
    kept <- kept[-which.max(share)]
  }
  integer()
}

# The columns of a list tend to have names that form a series, and items in common.
stray_item_columns <- function(cells) {
  names <- names(cells)
  is_rank <- is_rank_label(names)
  if (sum(is_rank) >= min(2, length(names))) {
    return(!is_rank)
  }
  stem <- vctrs::vec_group_id(sub("\\d+(?=\\D*$)|(?<=[\\W_])[A-Za-z]$", "#", names, perl = TRUE))
  is_series <- stem == which.max(tabulate(stem)) & anyDuplicated(stem) > 0

  rows <- sample_rows(length(cells[[1]]), 2000)
  values <- lapply(cells, function(column) {
    text <- id_text(column[rows])
    text[!is_padding(text)]
  })
  distinct <- lapply(values, unique)
  is_linked <- linked_columns(distinct)
  is_apart <- !is_linked & lengths(values) > 0 & sum(is_linked) >= 2
  is_numeric <- vapply(distinct, function(text) all(grepl("^[-0-9.]+$", text)), NA)
  is_like_ids <- lengths(distinct) == lengths(values) &
    lengths(distinct) > max(2 * stats::median(lengths(distinct)), 9)
  # In a series, a column of its own items is only a unanimous rank.
  is_bookkeeping_name(names) | is_like_ids | (any(is_series) & !is_series) |
    (is_apart & (!is_series | is_numeric != all(is_numeric[is_linked])))
}

# The column that has the most values in common with others, and those that it reaches through them.
linked_columns <- function(distinct) {
  column <- rep(seq_along(distinct), lengths(distinct))
  value <- as.character(unlist(distinct))
  linked <- which.max(tabulate(column[vctrs::vec_duplicate_detect(value)], length(distinct)))
  for (step in 1:3) linked <- column[value %in% value[column %in% linked]]
  seq_along(distinct) %in% linked
}
