# Ballots in the BLT format, and in the CSV form of it that is made for Scottish councils.
#
# Both have a line with the numbers of candidates and seats; a line per ballot, with its count and
# the candidates' numbers; a line per candidate; and a title. In BLT each ballot ends with 0, a lone
# 0 ends them all, and negative numbers before them are candidates who withdrew.

blt_gap <- "[\\h,;]"

is_blt <- function(source) {
  if (source$is_workbook) {
    return(FALSE)
  }
  first <- blt_lines(utils::head(read_text_lines(source, top_bytes), max_title_rows))$text[1]
  grepl("[.]blt([.]gz)?$", source$file, ignore.case = TRUE) || is_blt_heading(first)
}

is_blt_heading <- function(text) {
  grepl(sprintf('^"?\\d+"?%s+"?\\d+"?$', blt_gap), text, perl = TRUE)
}

# The `text` and `number` of the lines that hold more than a comment or Excel's `sep=;`.
blt_lines <- function(lines) {
  text <- sub('(^|\\h)#[^"]*$|^sep=.$', "", trim_space(lines), perl = TRUE)
  text <- sub(sprintf('(%s("")?)+$', blt_gap), "", text, perl = TRUE)
  # A program that pads short lines may write every number as 1.0.
  has_decimals <- grepl('^[-\\d\\h,;"]+\\.[-\\d\\h,;".=]+$', text, perl = TRUE)
  text[has_decimals] <- gsub("\\.00?(?!\\d)", "", text[has_decimals], perl = TRUE)
  list(text = text[nzchar(text)], number = which(nzchar(text)))
}

read_blt <- function(source, overvote, request) {
  lines <- blt_lines(read_text_lines(source))
  if (!is_blt_heading(lines$text[1])) {
    stop_file(source, NULL, "does not start with the numbers of candidates and seats.")
  }
  n_candidates <- as.double(sub('^"?(\\d+).*', "\\1", lines$text[1]))
  is_csv <- grepl('^[" ]*Candidate\\h+\\d+[" ]*[,;\t]', lines$text, ignore.case = TRUE, perl = TRUE)
  end <- match(TRUE, is_csv | lines$text == "0")
  if (is.na(end)) {
    stop_file(source, NULL, "has no candidates after its ballots, and may be cut off.")
  }
  is_csv <- is_csv[end] & is_csv
  names <- if (any(is_csv)) {
    source$separator <- sub('^"?\\d+"? *(.).*', "\\1", lines$text[1])
    csv_candidates(lines$text[is_csv], source)
  } else {
    blt_candidates(lines$text[-seq_len(end)], n_candidates)
  }
  if (length(names) != n_candidates) {
    stop_file(
      source, NULL, "names {length(names)} candidate{?s}, but its first line says
      {format_count(n_candidates)}."
    )
  }
  body <- lapply(lines, function(values) values[seq_len(end - 1)[-1]])
  is_withdrawal <- cumsum(!grepl("^(-\\d+\\h*)+$", body$text, perl = TRUE)) == 0
  withdrawn <- as.double(unlist(strsplit(body$text[is_withdrawal], "-")))
  if (any(withdrawn > n_candidates, na.rm = TRUE)) {
    stop_file(source, body$number[1], "withdraws a candidate that the file does not have.")
  }
  ballots <- blt_ballots(lapply(body, `[`, !is_withdrawal), !any(is_csv), n_candidates, source)
  ballots$candidates <- distinct_names(names)
  request$weights <- ballots$count
  orderings_from_ballots(without_candidates(ballots, withdrawn), overvote, request)
}

# Those who withdrew before the count are passed over, as if they had never stood.
without_candidates <- function(ballots, withdrawn) {
  standing <- setdiff(seq_along(ballots$candidates), withdrawn)
  numbers <- numbers_of(standing, length(ballots$candidates))
  marks <- lapply(ballots$marks, function(mark) numbers[mark][!is.na(numbers[mark])])
  is_kept <- (lengths(marks) > 0 | lengths(ballots$marks) == 0)[ballots$cells]
  ballot <- rep.int(seq_along(ballots$sizes), ballots$sizes)
  list(
    cells = ballots$cells[is_kept], sizes = tabulate(ballot[is_kept], length(ballots$sizes)),
    marks = marks, candidates = ballots$candidates[standing],
    withdrawn = setdiff(ballots$candidates, ballots$candidates[standing])
  )
}

csv_candidates <- function(lines, source) {
  cells <- vapply(lines, function(line) c(split_fields(line, source), "")[1:2], character(2))
  unname(cells[2, order(as.double(gsub("\\D", "", cells[1, ])))])
}

# A name is the first quoted text on its line, or else the whole line. Some files have all names on
# one line. The title comes last.
blt_candidates <- function(lines, n_candidates) {
  quoted <- '"((?:[^"]|"")*)"'
  if (length(lines) <= n_candidates) {
    found <- gregexpr(paste0(quoted, '|[^"\\s][^"]*'), lines, perl = TRUE)
    lines <- unlist(regmatches(lines, found))
  }
  names <- sub(paste0("^", quoted, '(\\h+".*")?$|^"(.*)"$'), "\\1\\3", lines, perl = TRUE)
  gsub('""', '"', utils::head(names[-length(names)], n_candidates), fixed = TRUE)
}

# Each line's `count`, and its ballot as orderings_from_ballots() takes it.
blt_ballots <- function(lines, is_blt, n_candidates, source) {
  # A ballot may have an id in brackets before it. In it, "-" is a skipped rank and "=" a tie.
  text <- gsub('^\\(.*?\\)\\h*|"|\\h*(=)\\h*', "\\1", lines$text, perl = TRUE)
  rank <- "(?:-|[1-9]\\d*+(?:=[1-9]\\d*+)*+)"
  # Some programs leave out every final 0. If only a few lines lack it, they are damaged.
  end <- paste0(blt_gap, "+0$")
  end <- if (is_blt && any(grepl(end, text, perl = TRUE))) end else "$"
  bad <- !grepl(sprintf("^\\d+(?:%s++%s)*+%s", blt_gap, rank, end), text, perl = TRUE)
  if (any(bad)) {
    stop_file(
      source, lines$number[bad][1],
      "is not a ballot: a whole count, the candidates' numbers and, in BLT, a final 0."
    )
  }
  fields <- strsplit(sub(end, "", text, perl = TRUE), paste0(blt_gap, "+"), perl = TRUE)
  sizes <- lengths(fields) - 1L
  is_count <- sequence(lengths(fields)) == 1
  fields <- as.character(unlist(fields))
  cells <- distinct_values(fields[!is_count])
  marks <- lapply(strsplit(sub("-", "", cells$labels), "=", fixed = TRUE), as.double)
  unknown <- match(TRUE, vapply(marks, max, 0, 0) > n_candidates)
  if (!is.na(unknown)) {
    stop_file(
      source, lines$number[row_finder(sizes)(match(unknown, cells$code))],
      "ranks candidate {id_text(max(marks[[unknown]]))}, but there are only {n_candidates}."
    )
  }
  list(count = as.double(fields[is_count]), cells = cells$code, sizes = sizes, marks = marks)
}
