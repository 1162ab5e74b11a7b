# What survey tools put above the answers: further header rows, and the question in each label.

# Takes those rows out of `rows`, and adds `second_header`, the labels in the first of them.
split_off_labels <- function(rows, header, last = NULL) {
  has_text <- vapply(rows$cells, is_text, NA)
  top <- lapply(rows$cells[has_text], function(column) {
    text <- as.character(utils::head(column, 20))
    tidy_text(replace(text, is.na(text) | !validEnc(text), ""))
  })
  top <- do.call(cbind, unname(top))
  rows$second_header <- character(length(header))
  if (NROW(top) == 0) {
    return(rows)
  }
  internal <- intersect(row(top)[is_internal_name(top)], 1:2)
  has_labels <- 2 %in% internal ||
    (length(internal) == 0 && is_label_row(top, rows$cells[!has_text], header[has_text], last))
  if (has_labels) {
    rows$second_header[has_text] <- top[1, ]
  }
  n_rows <- has_labels + length(internal)
  if (n_rows > 0) {
    cli::cli_inform("Read {count_of(n_rows, 'more row')} as part of the header.")
  }
  drop_rows(rows, seq_len(n_rows))
}

# For a table whose labels are of no use. Only the row of internal names shows such a header.
without_survey_header <- function(rows, header) {
  is_export <- any(is_internal_name(as.character(utils::head(rows$cells[[1]], 2))), na.rm = TRUE)
  if (is_export) split_off_labels(rows, header) else rows
}

# Qualtrics has a row of these below the labels.
is_internal_name <- function(text) {
  startsWith(text, '{"ImportId"')
}

# Whether the first row of `top` holds no answer, and either spells out a name in the header or
# labels several columns of ranks.
is_label_row <- function(top, other_columns, header, last) {
  is_rank <- array(!is.na(read_places(c(top))) | grepl("^-?[0-9.]+$", top), dim(top))
  is_status <- top %in% last | is_spelled(c(top), paste0("dn[fqs]|ds?q|ret|nc|wd|", filler_words))
  is_word <- !is_rank & nzchar(top) & !is_status
  has_value <- vapply(other_columns, function(column) !all(is.na(utils::head(column, 1))), NA)
  if (any(is_rank[1, ]) || any(has_value)) {
    return(FALSE)
  }
  bare <- function(text) gsub("\\W", "", loose_name(text))
  echoes_header <- any(nchar(bare(header)) > 2 & bare(top[1, ]) == bare(header))
  labels <- top[1, is_word[1, ] & colSums(is_word) == 1 & colSums(is_rank) > 0]
  (echoes_header && !any(header %in% top[-1, ])) || (length(labels) > 1 && !anyDuplicated(labels))
}

# "Tea" for "Order these [Tea]" or, in a second header row, for "Order these - Tea".
item_labels <- function(header, second_header) {
  labels <- ifelse(nzchar(second_header), second_header, header)
  dashed <- if (all(nzchar(second_header))) c("^(.*) - (.+)$", "^(.*?) - (.+)$")
  forms <- c("^(.*?)\\s\\[(.+)\\]$", dashed)
  for (form in paste0("(?s)", forms)) {
    part <- function(group) sub(form, group, labels, perl = TRUE)
    if (all(grepl(form, labels, perl = TRUE)) && length(unique(part("\\1"))) == 1) {
      return(part("\\2"))
    }
  }
  labels
}
