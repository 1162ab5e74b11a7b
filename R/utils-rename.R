# `new_names` is named by the old names. The fields keep their order.
rename_fields <- function(x, new_names) {
  names(x)[match(names(new_names), names(x))] <- new_names
  x
}
