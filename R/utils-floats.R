# Fits hold single-precision floats as the bits of an integer matrix: see src/bind_floats.h.
floats_from_bits <- function(bits) {
  values <- readBin(writeBin(c(bits), raw()), "double", length(bits), size = 4)
  matrix(values, nrow(bits))
}

bits_from_floats <- function(values) {
  matrix(readBin(writeBin(c(values), raw(), size = 4), "integer", length(values)), nrow(values))
}
