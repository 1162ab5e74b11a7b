# From a file as the user has it to plain UTF-8 text.

# A `file_source`: the user's `file`, and its `path` as uncompressed UTF-8. Other fields say how to
# read it. The folder `scratch` lasts as long as `call`, the reader's frame.
open_file <- function(file, encoding, call, ...) {
  check_string(file, call = call)
  check_string(encoding, call = call)
  if (!file.exists(file) || dir.exists(file)) {
    cli::cli_abort(c(
      "There is no file {.file {file}}.",
      i = "Give the path of a local file. The working directory is {.file {getwd()}}."
    ), call = call)
  }
  source <- list(
    file = file, path = path.expand(file), call = call, ...,
    is_workbook = grepl("[.]xlsx$", file, ignore.case = TRUE),
    scratch = withr::local_tempdir(.local_envir = call)
  )
  if (grepl("[.]gz$", file, ignore.case = TRUE)) {
    source$path <- unpacked_copy(source)
  }
  if (encoding != "UTF-8" && !source$is_workbook) {
    source$path <- utf8_copy(source, encoding)
  }
  structure(source, class = "file_source")
}

# A log may be larger, since only a few of its columns are read.
check_table_size <- function(source) {
  check_input_size(file.size(source$path), "bytes", source$call)
}

unpacked_copy <- function(source) {
  copy <- file.path(source$scratch, "unpacked")
  n_bytes <- cpp_gunzip(enc2native(source$path), enc2native(copy), input_limits$bytes)
  if (is.na(n_bytes)) {
    stop_file(source, NULL, "is not a whole gzip archive.", "Copy or export it again.")
  }
  check_input_size(n_bytes, "bytes", source$call)
  copy
}

utf8_copy <- function(source, encoding) {
  bytes <- read_bytes(source)
  text <- tryCatch(iconv(list(bytes), encoding, "UTF-8"), error = function(error) NA)
  if (is.na(text)) {
    stop_file(
      source, NULL, "can't be read as {.val {encoding}} text.",
      "Set {.arg encoding} to the file's own; {.fn iconvlist} names those available."
    )
  }
  copy <- file.path(source$scratch, "utf8")
  writeBin(charToRaw(text), copy)
  copy
}

read_bytes <- function(source, n = file.size(source$path), from = 0) {
  check_input_size(n, "bytes", source$call)
  connection <- withr::local_connection(file(source$path, "rb"))
  seek(connection, max(from, 0))
  readBin(connection, "raw", n)
}

ends_inside_line <- function(source) {
  !any(read_bytes(source, 1, from = file.size(source$path) - 1) %in% charToRaw("\r\n"))
}

# The whole lines in the first `n_bytes`, without a byte-order mark.
read_text_lines <- function(source, n_bytes = Inf) {
  bytes <- read_bytes(source, min(n_bytes, file.size(source$path)))
  # R's strings cannot hold a zero, and UTF-8 never has the byte that takes its place here.
  bytes[grepRaw(as.raw(0), bytes, fixed = TRUE)] <- as.raw(0xff)
  connection <- withr::local_connection(rawConnection(bytes))
  lines <- readLines(connection, warn = FALSE, encoding = "UTF-8")
  if (n_bytes < file.size(source$path) && length(lines) > 1) {
    lines <- lines[-length(lines)]
  }
  if (!all(validUTF8(lines))) {
    stop_not_utf8(source, which.min(validUTF8(lines)))
  }
  sub("^\ufeff", "", lines, perl = TRUE)
}

stop_not_utf8 <- function(source, line) {
  stop_file(source, line, "is not UTF-8 text.", c(
    'Give the encoding, such as {.code encoding = "windows-1252"} or {.code "UTF-16"}.',
    "Only {.file .gz} archives are unpacked, and only {.file .xlsx} workbooks are read."
  ))
}

# `problem` and `advice` are cli templates, which are filled in from the caller's variables.
stop_file <- function(source, line, problem, advice = "Correct the file, or download it again.",
                      env = caller_env()) {
  place <- paste0(if (!is.null(line)) "Line {id_text(line)} of ", "{.file {source$file}}")
  cli::cli_abort(
    c(paste(place, problem), rlang::set_names(advice, "i")),
    call = source$call, .envir = rlang::env(env, source = source, line = line)
  )
}
