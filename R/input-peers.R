# Orderings from the objects of PlackettLuce, prefio and PLMIX, read without those packages.

is_peer_object <- function(x) {
  inherits(x, c("rankings", "grouped_rankings", "preferences"))
}

convert_peer <- function(x, request) {
  orderings_from_peer(x, users = NULL, request)
}

orderings_from_peer <- function(x, users, request) {
  # PlackettLuce orders only the items in a ranking.
  if (!inherits(x, "preferences")) request$unranked <- request$unranked %||% "unknown"
  read <- if (inherits(x, "grouped_rankings")) orderings_from_grouped else orderings_from_rankings
  data <- read(x, request)
  data$users <- users %||% data$users
  apply_request(data, request)
}

# `rankings`, and `preferences` before prefio 0.2, are matrices of ranks with a column per item.
orderings_from_rankings <- function(x, request) {
  x <- unclass(x)
  labels <- attr(x, "item_names") %||% colnames(x)
  if (!is.matrix(x)) {
    return(orderings_from_rank_pairs(x, labels, request))
  }
  x[which(x == 0)] <- NA
  cells <- ranked_cells(matrix_cells(x), ncol(x), x_origin, request$call)
  items <- column_items(labels, ncol(x), request)
  orderings_from_cells(cells, items, matrix_users(x, request$call), request$call)
}

# A group is a user, and its rankings are that user's tasks.
orderings_from_grouped <- function(x, request) {
  groups <- as.vector(unclass(x))
  users <- row_ids(names(unclass(x)), length(groups), "The names of `x`", request$call)
  index <- attr(x, "index")
  members <- split(seq_along(index), factor(as.integer(index), seq_len(max(groups, 0))))[groups]
  ranks <- unclass(attr(x, "rankings"))[unlist(members), , drop = FALSE]
  rownames(ranks) <- NULL
  user <- rep.int(seq_along(users), lengths(members))
  with_tasks(orderings_from_rankings(ranks, request), user, users, NULL, request$call)
}

# From prefio 0.2, each user has a matrix of two columns: a position in the item names, and a rank.
orderings_from_rank_pairs <- function(x, labels, request) {
  call <- request$call
  is_valid <- function(pairs) {
    length(pairs) == 0 || (is.numeric(pairs) && identical(ncol(pairs), 2L) &&
      all(pairs[, 1] >= 1 & pairs[, 1] <= length(labels), na.rm = TRUE))
  }
  bad <- which(!vapply(x, is_valid, logical(1)))
  if (length(bad) > 0) {
    cli::cli_abort(c(
      "Element {bad[1]} of {.arg x} is not a table of known items and their ranks.",
      i = "Build the preferences again with prefio, or pass a list of vectors."
    ), call = call)
  }
  pairs <- do.call(rbind, c(list(matrix(0L, 0, 2)), unname(x[lengths(x) > 0])))
  row <- rep.int(seq_along(x), lengths(x) %/% 2L)
  cells <- list(row = row, column = pairs[, 1], rank = pairs[, 2])
  cells <- drop_cells(cells, is.na(rowSums(pairs)))
  users <- row_ids(names(x), length(x), "The names of `x`", call)
  orderings_from_cells(cells, column_items(labels, length(labels), request), users, call)
}

is_peer_table <- function(x) {
  sum(vapply(x, is_peer_object, logical(1))) == 1
}

# Both packages keep rankings in a data frame, beside their counts or their users' ids.
convert_peer_table <- function(x, request, user = NULL) {
  call <- request$call
  is_peer <- vapply(x, is_peer_object, logical(1))
  others <- unclass(x)[!is_peer]
  is_distinct <- vapply(others, function(ids) is.atomic(ids) && !anyDuplicated(ids), NA)
  is_number <- vapply(others, is.numeric, NA)
  sole <- function(is_it) if (sum(is_it) == 1) names(others)[is_it]
  request$weights <- request$weights %||% sole(is_number & is_count_name(names(others)))
  user <- user %||% sole(is_distinct & matches_name(names(others), id_names)) %||%
    sole(is_distinct & !is_number)
  if (is.null(user) && is.null(request$weights) && identical(unname(is_number), TRUE)) {
    cli::cli_abort(c(
      "Column {.val {names(others)}} of {.arg x} may hold counts or ids.",
      i = "Name it in {.arg weights} or {.arg user}, or pass the column of rankings alone."
    ), call = call)
  }
  wanted <- column_names(user = user, weights = weights_name(request), call = call)
  columns <- locate_columns(wanted, names(others), x_origin, call)
  rows <- list(cells = stats::setNames(others[columns], names(columns)), origin = x_origin)
  request <- with_table_weights(request, rows)
  orderings_from_peer(x[[which(is_peer)]], table_users(rows, call), request)
}

# What PlackettLuce's read.soi() and its like return: counts, then a column per rank. A cell holds
# positions in the catalogue, several if they are tied.
convert_preflib_table <- function(x, request) {
  call <- request$call
  items <- distinct_names(unname(attr(x, "items")))
  cells <- unlist(lapply(unclass(x)[-1], as.list), recursive = FALSE, use.names = FALSE)
  cell <- rep.int(seq_along(cells) - 1L, lengths(cells))
  item <- as.double(unlist(cells))
  cell <- cell[!is.na(item)]
  item <- item[!is.na(item)]
  if (!all(item %in% seq_along(items))) {
    cli::cli_abort("{.arg x} ranks an item that it has no name for.", call = call)
  }
  users <- seq_len(nrow(x))
  data <- orderings_from_ranks(cell %% nrow(x) + 1L, item, cell %/% nrow(x), users, items, call)
  if (is.null(request$unranked) && any(row_sizes(data) < length(items))) {
    stop_incomplete_preflib(call)
  }
  request$weights <- request$weights %||% x[[1]]
  apply_request(data, request)
}

# PLMIX's top lists have as many columns as there are items.
convert_top_ordering <- function(x, request, format = "orderings") {
  if (identical(format, "orderings") && all(x %in% 0:ncol(x))) {
    request$items <- request$items %||% seq_len(ncol(x))
  }
  request$unranked <- request$unranked %||% "below"
  convert_matrix(unclass(x), request, format)
}
