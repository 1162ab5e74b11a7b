# Each user's ordering as text, such as "a > b = c", named by user id.
spelled <- function(x) {
  stats::setNames(format_users(x, max_items = Inf)[user_rows(x)], names(x))
}

# A file of these lines, which lasts as long as the calling test.
local_text_file <- function(lines, extension = ".csv", line_end = "\n", last_end = line_end,
                            encoding = "UTF-8", env = parent.frame()) {
  file <- withr::local_tempfile(fileext = extension, .local_envir = env)
  text <- enc2utf8(paste0(paste(lines, collapse = line_end), last_end))
  connection <- if (endsWith(extension, ".gz")) gzfile(file, "wb") else file(file, "wb")
  writeBin(iconv(text, "UTF-8", encoding, toRaw = TRUE)[[1]], connection)
  close(connection)
  file
}

# As expect_error(), for a phrase that cli may have wrapped over lines.
expect_refusal <- function(code, pattern) {
  testthat::expect_error({{ code }}, gsub(" ", "\\s+", pattern, fixed = TRUE))
}

# A log with ties and repeated purchases.
random_log <- function(n_events = 40) {
  data.frame(
    user = sample(c("ann", "Bob", "007", "7", "\u00e9mile"), n_events, replace = TRUE),
    item = sample(c(letters[1:8], "Z", "a,b", 'say "hi"'), n_events, replace = TRUE),
    time = sample(6, n_events, replace = TRUE)
  )
}

# The items a, b, c, ... in the order that their times put them.
time_order <- function(time, ...) {
  log <- data.frame(user = 1, item = letters[seq_along(time)])
  log$time <- time
  unname(spelled(as_orderings(log, ...)))
}

quietly <- suppressMessages

# The lists of a file of these lines, without their users' ids.
lists_in <- function(lines, ..., reader = read_orderings, extension = ".csv") {
  unname(spelled(quietly(reader(local_text_file(lines, extension), ...))))
}

lists_of <- function(x, ...) {
  unname(spelled(quietly(as_orderings(x, ...))))
}

# A workbook with a sheet for each table, written without further headers.
local_workbook <- function(..., env = parent.frame()) {
  testthat::skip_if_not_installed("openxlsx")
  file <- withr::local_tempfile(fileext = ".xlsx", .local_envir = env)
  openxlsx::write.xlsx(list(...), file, colNames = FALSE)
  file
}
