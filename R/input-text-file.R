# From a file as the user has it to plain UTF-8 text.

check_file <- function(file, call) {
  check_string(file, call = call)
  if (!file.exists(file) || dir.exists(file)) {
    cli::cli_abort(c(
      "There is no file {.file {file}}.",
      i = "Give the path of a local file. The working directory is {.file {getwd()}}."
    ), call = call)
  }
}

# The path of `file` as uncompressed UTF-8: its own, or `scratch`, which the caller removes.
utf8_path <- function(file, encoding, scratch, call) {
  check_file(file, call)
  check_string(encoding, call = call)
  is_gzip <- grepl("[.]gz$", file, ignore.case = TRUE)
  if (!is_gzip && encoding == "UTF-8") {
    return(path.expand(file))
  }
  bytes <- if (is_gzip) gunzip_whole(file, call) else read_bytes(file, file.size(file), call)
  if (encoding != "UTF-8") {
    is_known <- tryCatch(iconv("", encoding, "UTF-8") == "", error = function(error) FALSE)
    text <- if (is_known) iconv(list(bytes), encoding, "UTF-8") else NA
    if (is.na(text)) {
      cli::cli_abort(c(
        "Can't read {.file {file}} as {.val {encoding}} text.",
        i = "Set {.arg encoding} to the file's own; {.fn iconvlist} names those available."
      ), call = call)
    }
    bytes <- charToRaw(text)
  }
  writeBin(bytes, scratch)
  scratch
}

read_bytes <- function(path, n_bytes, call) {
  check_input_size(n_bytes, "bytes", call)
  readBin(path, "raw", n_bytes)
}

# gzfile() reads a truncated archive without complaint. A mark that is appended to a copy comes
# out again only if all before it is whole.
gunzip_whole <- function(file, call) {
  mark <- charToRaw("end of the archive")
  copy <- tempfile(fileext = ".gz")
  on.exit(unlink(copy))
  file.copy(file, copy, copy.mode = FALSE)
  appender <- gzfile(copy, "ab")
  writeBin(mark, appender)
  close(appender)

  bytes <- tryCatch(read_gzip(copy, call), warning = function(warning) raw())
  if (!identical(utils::tail(bytes, length(mark)), mark)) {
    cli::cli_abort(c(
      "{.file {file}} is not a whole gzip archive.",
      i = "It may be cut off: copy or export it again."
    ), call = call)
  }
  length(bytes) <- length(bytes) - length(mark)
  bytes
}

read_gzip <- function(path, call) {
  connection <- gzfile(path, "rb")
  on.exit(close(connection))
  chunks <- list()
  while (length(chunk <- readBin(connection, "raw", 2^22)) > 0) {
    chunks[[length(chunks) + 1]] <- chunk
    check_input_size(sum(as.double(lengths(chunks))), "bytes", call)
  }
  unlist(chunks)
}

stop_not_utf8 <- function(file, line, call) {
  cli::cli_abort(c(
    "Line {id_text(line)} of {.file {file}} is not UTF-8 text.",
    i = 'Give the encoding, such as {.code encoding = "windows-1252"} or {.code "UTF-16"}.',
    i = "A workbook must first be saved as text, and only {.file .gz} archives are unpacked."
  ), call = call)
}

# The `lines` in the first `n_bytes` of a UTF-8 file, without a byte-order mark; the `line_end`
# that divides them; and whether the text `ends_inside_line`.
read_text_lines <- function(path, file, call, n_bytes = file.size(path)) {
  bytes <- read_bytes(path, n_bytes, call)
  line_end <- if (any(bytes == charToRaw("\n"))) "\n" else "\r"
  ends <- which(bytes == charToRaw(line_end))
  if (n_bytes < file.size(path) && length(ends) > 0) {
    length(bytes) <- max(ends)
  }
  if (any(bytes == 0)) {
    stop_not_utf8(file, sum(ends < which.max(bytes == 0)) + 1, call)
  }
  lines <- strsplit(rawToChar(bytes), line_end, fixed = TRUE, useBytes = TRUE)[[1]]
  if (!all(validUTF8(lines))) {
    stop_not_utf8(file, which.min(validUTF8(lines)), call)
  }
  Encoding(lines) <- "UTF-8"
  list(
    lines = gsub("^\ufeff|\r+$", "", lines),
    line_end = line_end,
    ends_inside_line = length(lines) > length(ends)
  )
}
