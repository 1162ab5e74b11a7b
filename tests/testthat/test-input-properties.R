# Random lists over awkward names, and the tables that hold them.
awkward_names <- c(
  "Ada", "Lee, B.", 'Cy "C" Dee', "007", "7", "Zo\u00eb", "a;b", "{x}", "C:\\", "TRUE"
)

random_lists <- function(n_users = sample(3:12, 1)) {
  items <- sample(awkward_names, sample(2:6, 1))
  lists <- replicate(n_users, sample(items, sample(0:length(items), 1)), simplify = FALSE)
  stats::setNames(c(list(items), lists), sprintf("u%02d", 0:n_users))
}

tables_of <- function(lists) {
  items <- lists[[1]]
  columns <- function(cell, names) {
    stats::setNames(lapply(seq_along(items), function(j) unname(sapply(lists, cell, j))), names)
  }
  list(
    ranks = columns(function(list, j) match(items[j], list), items),
    orderings = columns(function(list, j) list[j], paste("Rank", seq_along(items))),
    packed = list(order = unname(vapply(lists, paste, "", collapse = " > ")))
  )
}

# The table with ids, some unrelated columns, and all in a random order.
among_others <- function(table, ids) {
  n <- length(ids)
  others <- list(
    ward = sample(3, n, TRUE), note = sample(c("", "a, b", 'say "hi"', "two\nlines"), n, TRUE),
    done = sample(c(TRUE, NA), n, TRUE), score = stats::runif(n),
    favourite = sample(awkward_names, n, TRUE)
  )
  list2DF(sample(c(table, list(who = ids), sample(others, sample(0:5, 1)))))
}

write_randomly <- function(table, file) {
  data.table::fwrite(
    table, file,
    sep = sample(c(",", ";", "\t"), 1), eol = sample(c("\n", "\r\n"), 1),
    quote = sample(list("auto", TRUE), 1)[[1]], bom = sample(c(TRUE, FALSE), 1)
  )
}

test_that("other columns, their order, and a trip through a file never change a list", {
  withr::local_seed(1)
  file <- withr::local_tempfile(fileext = ".csv")
  for (trial in 1:25) {
    lists <- random_lists()
    expected <- spelled(as_orderings(lists))
    tables <- tables_of(lists)
    for (form in names(tables)) {
      table <- among_others(tables[[form]], names(lists))
      write_randomly(table, file)
      arguments <- list(
        format = if (form == "ranks") "ranks" else "orderings", columns = names(tables[[form]]),
        user = "who", sep = if (form == "packed") ">"
      )
      expect_identical(spelled(rlang::exec(as_orderings, table, !!!arguments)), expected)
      expect_identical(spelled(rlang::exec(read_orderings, file, !!!arguments)), expected)
      if (form == "orderings") {
        expect_identical(spelled(quietly(read_ballots(file, user = "who"))), expected)
      }
    }
  }
})

test_that("without `columns`, the order of the columns never changes a list", {
  withr::local_seed(2)
  file <- withr::local_tempfile(fileext = ".csv")
  for (trial in 1:20) {
    lists <- random_lists()
    for (format in c("ranks", "orderings")) {
      write_randomly(sample(c(tables_of(lists)[[format]], list(who = names(lists)))), file)
      x <- read_orderings(file, format = format, user = "who")
      expect_identical(spelled(x), spelled(as_orderings(lists)))
    }
  }
})

test_that("other columns and their order never change a log", {
  withr::local_seed(3)
  file <- withr::local_tempfile(fileext = ".csv")
  for (trial in 1:20) {
    log <- random_log()
    write_randomly(among_others(log[-1], log$user), file)
    expect_identical(quietly(read_orderings(file, user = "who")), quietly(as_orderings(log)))
  }
})

test_that("random ballots match a plain reading of the rules", {
  withr::local_seed(4)
  marks <- matrix(sample(c(letters[1:4], "", "undervote", "overvote"), 1200, TRUE), ncol = 4)
  lines <- c("id,rank1,rank2,rank3,rank4", paste0("x,", apply(marks, 1, paste, collapse = ",")))
  for (overvote in c("stop", "skip")) {
    lists <- apply(marks, 1, simplify = FALSE, function(ballot) {
      intersect(ballot[overvote == "skip" | cumsum(ballot == "overvote") == 0], letters)
    })
    expect_identical(lists_in(lines, overvote = overvote, reader = read_ballots), lists_of(lists))
  }
})
