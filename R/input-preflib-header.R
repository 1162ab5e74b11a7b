# The header of a PrefLib file, current or legacy, as a list:
#
#   type          "soc", "soi", "toc", "toi", or "" when neither header nor file name says
#   items         the alternatives' names, whose numbers run up from `first_number`
#   n_voters      the totals to check the orders against
#   n_orders
#   body          the numbers of the lines that hold orders
#   count_end     the character after the count on those lines

read_preflib_header <- function(source) {
  filled <- which(nzchar(source$lines))
  if (length(filled) == 0) {
    stop_file(source, NULL, "is empty.")
  }
  if (startsWith(source$lines[filled[1]], "#")) {
    read_current_header(source, filled)
  } else {
    read_legacy_header(source, filled)
  }
}

read_current_header <- function(source, filled) {
  is_meta <- startsWith(source$lines[filled], "#")
  at <- filled[is_meta]
  keys <- toupper(plain_space(trim_space(sub("^#([^:]*).*", "\\1", source$lines[at]))))
  values <- trim_space(sub("^[^:]*:?", "", source$lines[at]))
  type <- preflib_type(source, values[keys == "DATA TYPE"])

  stated <- function(key, required = TRUE) {
    found <- which(keys == key)
    if (required && length(found) == 0) {
      stop_file(source, NULL, "lacks the header line {.code # {key}}.")
    }
    preflib_numbers(source, values[found], at[found])
  }
  named <- which(startsWith(keys, "ALTERNATIVE NAME "))
  numbers <- preflib_numbers(source, sub("ALTERNATIVE NAME ", "", keys[named]), at[named])
  c(
    preflib_items(source, stated("NUMBER ALTERNATIVES"), numbers, values[named]),
    list(
      type = type, n_voters = stated("NUMBER VOTERS"),
      n_orders = stated("NUMBER UNIQUE ORDERS", required = FALSE),
      body = filled[!is_meta], count_end = ":"
    )
  )
}

# The number of alternatives; a line `number,name` for each; then the totals, on one line: voters,
# the sum of the counts, and distinct orders.
read_legacy_header <- function(source, filled) {
  type <- preflib_type(source, character())
  if (!grepl("^[0-9]+$", source$lines[filled[1]])) {
    stop_file(source, filled[1], "starts no PrefLib header: expected {.code #} or a count.")
  }
  n_items <- as.double(source$lines[filled[1]])
  if (length(filled) < n_items + 2) {
    stop_file(source, NULL, "ends inside its header of {format_count(n_items)} alternatives.")
  }
  named <- filled[1 + seq_len(n_items)]
  numbers <- preflib_numbers(source, sub(",.*", "", source$lines[named]), named)
  labels <- trim_space(sub("^[^,]*,?", "", source$lines[named]))

  totals_line <- filled[n_items + 2]
  totals <- strsplit(source$lines[totals_line], ",", fixed = TRUE)[[1]]
  if (length(totals) != 3) {
    stop_file(source, totals_line, "must hold three totals, the number of voters first.")
  }
  totals <- preflib_numbers(source, totals, rep(totals_line, 3))
  c(
    preflib_items(source, n_items, numbers, labels),
    list(
      type = type, n_voters = totals[1:2], n_orders = totals[3],
      body = filled[-seq_len(n_items + 2)], count_end = ","
    )
  )
}

# Text that was pasted from a web page has no-break spaces.
plain_space <- function(text) {
  gsub("\\h+", " ", text, perl = TRUE)
}

preflib_numbers <- function(source, text, lines) {
  bad <- match(FALSE, grepl("^ ?[0-9]+ ?$", plain_space(text)))
  if (!is.na(bad)) {
    stop_file(source, lines[bad], "has {.val {text[bad]}} where a whole number belongs.")
  }
  as.double(plain_space(text))
}

preflib_type <- function(source, stated) {
  ordinal <- c("soc", "soi", "toc", "toi")
  extension <- sub(".*[.]", "", sub("[.]gz$", "", tolower(basename(source$file))))
  type <- c(tolower(stated[nzchar(stated)]), intersect(extension, c(ordinal, "cat", "wmd")), "")[1]
  if (!type %in% c(ordinal, "")) {
    cli::cli_abort(c(
      "{.file {source$file}} is of type {.val {type}}, which is not supported.",
      i = "The supported types are {.val {ordinal}}."
    ), call = source$call)
  }
  type
}

preflib_items <- function(source, n_items, numbers, labels) {
  check_input_size(max(n_items), "items", source$call)
  if (length(numbers) == 0) {
    return(list(items = seq_len(n_items[1]), first_number = 1))
  }
  check_preflib_total(source, "named alternatives", n_items, length(numbers))
  # Some files count from 0.
  first_number <- min(numbers, 1)
  if (any(sort(numbers) != seq_along(numbers) + first_number - 1)) {
    stop_file(source, NULL, "does not number its alternatives consecutively from 0 or 1.")
  }
  list(items = distinct_names(labels[order(numbers)], sort(numbers)), first_number = first_number)
}
