# As match_ids() for a `table` of distinct, tidy ids. It is far quicker for a few ids in a long
# table.
find_ids <- function(ids, table) {
  ids <- plain_ids(ids)
  if (length(ids) > 1000 || is.object(ids) || is.object(table)) {
    return(match_ids(ids, table))
  }
  text <- id_text(ids)
  cast <- if (is.character(table)) text else suppressWarnings(as.vector(ids, typeof(table)))
  found <- cpp_find_ids(cast, table)
  if (!identical(cast, ids)) found[is.na(cast) | id_text(cast) != text] <- NA
  # Text may still match in another spelling or encoding.
  lost <- which(is.na(found))
  if (is.character(ids) == is.character(table)) {
    lost <- lost[grepl("^\\s|\\s$|[^\\x01-\\x7f]", text[lost], perl = TRUE, useBytes = TRUE)]
  }
  if (length(lost) > 0) found[lost] <- match_ids(ids[lost], table)
  found
}
