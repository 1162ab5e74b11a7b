# The inputs of everything.R: data of many shapes, each in all the forms that the package reads.

simulated <- function(...) {
  simulate_pl_mixture(...)$orderings
}

# Each but `small` has from half a million to a million entries.
shapes <- list(
  small = function() dublin_west[seq(1, by = 299, length.out = 100)],
  paper = function() simulated(),
  voters = function() simulated(3e5, weights = rbind(1:5, 5:1, c(1, 3, 9, 3, 1)), list_length = 3),
  clusters = function() simulated(3e4, n_clusters = 300, list_length = 20),
  uneven = function() {
    lengths <- pmin(ceiling(stats::rlnorm(2e4, 1.5, 2)), 2e4)
    simulated(length(lengths), list_length = lengths, epsilon = 1e-5)
  },
  baskets = function() {
    x <- simulated(250, n_liked = 5000, list_length = 2000)
    as_orderings(as.data.frame(x), time = NULL)
  },
  pairs = function() {
    x <- simulated(2.5e5, weights = rbind(1:500, 500:1), list_length = 2)
    as_orderings(x, unranked = "unknown")
  },
  text = function() {
    popularity <- replicate(8, sample(1 / seq_len(5e4)))
    log <- as.data.frame(simulated(4e4, weights = t(popularity), list_length = 15))
    log$user <- sprintf("user-%08x", log$user)
    log$item <- sprintf("SKU%07d", log$item)
    as_orderings(log, time = "rank")
  }
)

as_log <- function(x) {
  log <- as.data.frame(x)
  log$time <- 1704067200L + sample.int(3e7, length(x))[rep(seq_along(x$users), lengths(x))] +
    60L * log$rank
  log[sample.int(nrow(log)), c("user", "item", "time")]
}

# A dated log in which a fifth of the events come again a month later.
as_orders <- function(log) {
  again <- log[seq(1, nrow(log), 5), ]
  again$time <- again$time + 30L * 86400L
  orders <- rbind(log, again)
  orders$time <- .POSIXct(orders$time, "UTC")
  orders
}

as_dense <- function(x) {
  sizes <- lengths(x)
  if (!is.null(x$tied) || max(sizes) > 20 * mean(sizes)) {
    rlang::abort("A matrix can't hold ties, and would be mostly padding.", "not_applicable")
  }
  dense <- matrix(NA, length(x), max(sizes))
  dense[cbind(rep(seq_along(sizes), sizes), sequence(sizes))] <- x$items[x$item]
  dense
}

write_log <- function(log, as_dates = FALSE, extension = ".csv") {
  if (as_dates) log$time <- format(.POSIXct(log$time, "UTC"), "%d/%m/%Y %H:%M:%S")
  file <- tempfile(fileext = extension)
  data.table::fwrite(log, file)
  file
}

write_workbook <- function(log) {
  file <- tempfile(fileext = ".xlsx")
  log$time <- .POSIXct(log$time, "UTC")
  openxlsx::write.xlsx(log, file)
  file
}

as_ballot_table <- function(dense) {
  colnames(dense) <- paste("Rank", seq_len(ncol(dense)))
  as.data.frame(dense)
}

as_rank_table <- function(x) {
  if (length(x$items) > 20 * mean(lengths(x))) {
    rlang::abort("A column per item would be mostly empty.", "not_applicable")
  }
  marks <- as.data.frame(x)
  ranks <- matrix(NA, length(x), length(x$items), dimnames = list(NULL, paste("Item", x$items)))
  ranks[cbind(rep(seq_along(x$users), lengths(x)), x$item)] <- marks$rank
  as.data.frame(ranks)
}

# Each list as one text of item numbers.
as_texts <- function(x, separator) {
  vapply(split(x$item, rep(seq_along(x$users), lengths(x))), paste, "", collapse = separator)
}

write_blt <- function(x) {
  file <- tempfile(fileext = ".blt")
  writeLines(c(
    paste(length(x$items), 1), paste(1, as_texts(x, " "), 0), 0, dQuote(x$items, FALSE), '"Title"'
  ), file)
  file
}

# The entries in rows of `size` distinct items.
as_sets <- function(x, size) {
  entries <- seq_len(length(x$item) %/% size * size)
  sets <- matrix(x$items[x$item[entries]], ncol = size, byrow = TRUE)
  colnames(sets) <- letters[seq_len(size)]
  as.data.frame(sets[apply(sets, 1, anyDuplicated) == 0, ])
}

with_choices <- function(sets, name, choices) {
  sets[[name]] <- sample(choices, nrow(sets), replace = TRUE)
  sets
}

# Ties are written as strict orders.
write_preflib <- function(x) {
  file <- tempfile(fileext = ".soi")
  writeLines(c(
    paste("# NUMBER ALTERNATIVES:", length(x$items)), paste("# NUMBER VOTERS:", length(x)),
    paste0("1: ", as_texts(x, ","))
  ), file)
  file
}

# Each list as tasks of four items, with one user for every five lists.
as_tasks <- function(x) {
  row <- rep(seq_len(length(x)), lengths(x))
  place <- sequence(lengths(x))
  data.frame(user = row %/% 5, task = row %% 5 + 5 * (place %/% 4), item = x$item, time = place)
}

# An environment with `x`, and with what else a task may name, each made when it is first used.
new_case <- function(x) {
  rlang::env_bind_lazy(
    environment(),
    half = seq_len(length(x) / 2), labels = sample.int(50, length(x), replace = TRUE),
    top_lists = as_orderings(as_plain_lists(x[1:100])),
    lists = as.list(x), log = as_log(x), dense = as_dense(x),
    sparse = Matrix::sparseMatrix(j = x$item, p = x$start),
    csv = write_log(log), csv_with_dates = write_log(log, as_dates = TRUE),
    csv_gz = write_log(log, extension = ".csv.gz"), workbook = write_workbook(log),
    ballot_table = as_ballot_table(as_dense(x)),
    cast_votes = write_log(as_ballot_table(as_dense(x))), blt = write_blt(x),
    preflib = write_preflib(x), ranks = write_log(as_rank_table(x)),
    packed = write_log(data.frame(list = as_texts(x, ";"))), task_log = write_log(as_tasks(x)),
    games = with_choices(as_sets(x, 2), "won", c("a", "a", "b", "draw")),
    maxdiff = with_choices(as_sets(x, 3), "best", c("a", "b", "c")),
    newcomers = stats::setNames(x[1:50], paste0("new", 1:50)),
    counted = as_orderings(x, weights = rep_len(1:3, length(x))),
    held_out_orders = split_histories(as_orders(log), at = "2024-10-01", repeats = TRUE),
    orders = as_orders(log), new_orders = as_orders(log[seq(2, nrow(log), 100), ]),
    held_out = split_histories(x, open_basket = TRUE, min_items = 2),
    people = data.frame(age = stats::runif(length(x)), region = rep_len(letters[1:5], length(x))),
    tasks = as_orderings(as_tasks(x), task = "task", unranked = "unknown"),
    guesses = expand.grid(item = x$items[1:5], user = x$users[lengths(x) > 1])
  )
  environment()
}
