# Where a row is, for messages. An `origin` has the `name` of the data, the `unit` in which it is
# counted, and `place(rows)`, the numbers of those rows in that unit.

x_origin <- list(name = "`x`", unit = "row", place = identity)

# Such as "line 7", or "rows 2, 3, 5, 8, 13 and 40 more".
describe_rows <- function(rows, origin, n_shown = 5) {
  shown <- paste(id_text(origin$place(utils::head(rows, n_shown))), collapse = ", ")
  more <- if (length(rows) > n_shown) paste(" and", format_count(length(rows) - n_shown), "more")
  paste0(origin$unit, if (length(rows) > 1) "s", " ", shown, more)
}

# Such as "Row 2 of `x`", to start a sentence.
describe_place <- function(row, origin) {
  paste(sub("^(.)", "\\U\\1", describe_rows(row, origin), perl = TRUE), "of", origin$name)
}

# A function that gives the row of an entry, when the rows lie end to end.
row_finder <- function(sizes) {
  function(entry) findInterval(entry - 1L, row_offsets(sizes))
}
