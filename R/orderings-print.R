#' Print and summarise orderings
#'
#' @param x An `orderings` object.
#' @param n The number of rows to show. Each is cut to the width of the console.
#' @param ... Ignored.
#' @return `print()` returns `x`, invisibly.
#' @examples
#' print(dublin_west, n = 3)
#' @name orderings-print
NULL

#' @rdname orderings-print
#' @export
print.orderings <- function(x, n = 6, ...) {
  check_count(n, min = 0, max = Inf)
  shown <- take_rows(x, seq_len(min(n, count_rows(x))))
  counts <- if (!is.null(x$weight)) paste0(" (x", format_count(x$weight[seq_along(shown$users)]), ")")
  labels <- format(paste0(encodeString(id_text(shown$users)), counts, ":", recycle0 = TRUE))
  n_hidden <- length(x) - length(shown)
  writeLines(c(
    describe_orderings(x),
    cli::ansi_strtrim(paste(labels, format_rows(shown)), getOption("width")),
    if (n_hidden > 0) paste("# and", count_of(n_hidden, "more user"))
  ))
  invisible(x)
}

count_of <- function(n, noun) {
  paste0(format_count(n), " ", noun, if (n != 1) "s")
}

describe_orderings <- function(x) {
  paste0(
    "<orderings> ", count_of(length(x), "user"), ", ", count_of(x$n_items, "item"),
    if (x$unranked == "below") "; unranked items are below" else "; unranked items are unknown"
  )
}

# One string per row, such as "a > b = c". No console is wide enough for more than `max_items`.
format_rows <- function(x, max_items = getOption("width")) {
  sizes <- row_sizes(x)
  vapply(seq_along(sizes), function(row) {
    if (sizes[row] == 0) {
      return("(no items)")
    }
    entries <- x$start[row] + seq_len(min(sizes[row], max_items))
    signs <- ifelse(x$tied[entries] %||% logical(length(entries)), " = ", " > ")
    paste0(c("", signs[-1]), encodeString(id_text(x$items[x$item[entries]])), collapse = "")
  }, character(1))
}
