# As match_ids() for a `table` of tidy ids, such as a fit's. It does not tidy the table again,
# which in a large catalogue takes longer than a recommendation.
find_ids <- function(ids, table) {
  ids <- plain_ids(ids)
  if (is.object(ids) || is.object(table) || is.character(ids) != is.character(table)) {
    return(match_ids(ids, table))
  }
  found <- match_values(ids, table)
  lost <- which(is.na(found) & is.character(ids))
  # Text that is not ASCII may be stored in another encoding, which only match() sees through.
  untidy <- lost[cpp_which_untidy(as.character(ids[lost]))]
  if (length(untidy) > 0) found[untidy] <- match_ids(ids[untidy], table)
  found
}
