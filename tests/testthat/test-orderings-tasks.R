maxdiff <- data.frame(
  user = c(rep("r1", 6), "r2", "r2"), task = c(1, 1, 1, 2, 2, 2, 1, 1),
  item = c("tea", "jam", "bun", "jam", "egg", "tea", "egg", "bun"),
  code = c(1, 0, -1, 1, 0, -1, -1, 1)
)
read_tasks <- function(log = maxdiff, ...) {
  as_orderings(log, task = "task", time = "code", decreasing = TRUE, ...)
}
survey <- read_tasks()

random_tasks <- function() {
  pairs <- t(replicate(15, sample(letters[1:4], 2)))
  won <- sample(c("X1", "X2", "tie"), 15, TRUE)
  table <- data.frame(who = sort(sample(6, 15, TRUE)), pairs, won)
  as_orderings(table, format = "pairs", user = "who", winner = "won")
}

test_that("a log's tasks are the lists of their user, whatever the order of the rows", {
  expect_identical(spelled(survey), c(r1 = "tea > jam > bun | jam > egg > tea", r2 = "bun > egg"))
  expect_identical(list(survey$task, survey$user_start), list(c(1, 2, 1), c(0L, 2L, 3L)))
  expect_identical(read_tasks(maxdiff[8:1, ]), survey)
  expect_identical(lengths(survey), c(r1 = 6L, r2 = 2L))
  expect_false(has_tasks(survey[2]))
  expect_null(survey[2]$task)
})

test_that("tasks order only their own items, unless it is said otherwise", {
  expect_identical(survey$unranked, "unknown")
  expect_identical(read_tasks(unranked = "below")$unranked, "below")
  expect_refusal(read_tasks(maxdiff[c(1:8, 4), ]), '"r1" has item "jam" twice in task "2"')
  expect_identical(summary(read_tasks(maxdiff[c(1:8, 4), ], unranked = "below"))$n_repeats, 1)
})

test_that("tasks that may be favourites need `unranked`", {
  withr::local_seed(1)
  tasks <- function(prob, code = 3:1) {
    item <- c(replicate(200, sample(10, 3, prob = prob)))
    data.frame(user = rep(1:50, each = 12), task = rep(1:4, each = 3), item, code)
  }
  expect_no_error(check_unranked(read_tasks(tasks(rep(1, 10)))))
  expect_refusal(check_unranked(read_tasks(tasks(1 / 1:10))), "favourites")
  expect_refusal(check_unranked(read_tasks(tasks(rep(1, 10), code = 1))), "none has an order")
  expect_no_error(check_unranked(read_tasks(tasks(1 / 1:10), unranked = "unknown")))
})

test_that("a missing task is an error, and a user who loses every row stays", {
  maxdiff$task[7:8] <- NA
  expect_refusal(read_tasks(maxdiff), "missing task in rows 7, 8")
  expect_identical(spelled(quietly(read_tasks(maxdiff, drop_missing = TRUE)))[[2]], "(no items)")
})

test_that("a table of ranks or items takes tasks too", {
  table <- data.frame(who = c("b", "a", "b"), wave = c(1, 1, 2), tea = c(1, 2, 2), jam = c(2, 1, 1))
  x <- as_orderings(table, format = "ranks", user = "who", task = "wave")
  expect_identical(spelled(x), c(b = "tea > jam | jam > tea", a = "jam > tea"))
  expect_refusal(as_orderings(table[-2], format = "ranks", user = "who"), "`task`")
})

test_that("tasks survive a data frame, a list and a file", {
  long <- as.data.frame(survey)
  expect_named(long, c("user", "task", "item", "rank"))
  expect_identical(as_orderings(long, task = "task", time = "rank"), survey)
  expect_identical(survey[["r1"]][["2"]], c("jam", "egg", "tea"))
  expect_identical(spelled(as_orderings(as.list(survey))), spelled(survey))
  expect_identical(lists_of(lapply(as.list(survey), `[`, 1)), c("tea > jam > bun", "bun > egg"))
  lines <- capture.output(utils::write.csv(long, row.names = FALSE))
  expect_identical(lists_in(lines, task = "task", time = "rank"), unname(spelled(survey)))
})

test_that("print() and summary() count users, lists and draws", {
  x <- read_tasks(weights = c(r1 = 3, r2 = 1))
  expect_identical(capture.output(print(x, n = 1)), c(
    "<orderings> 4 users, 7 lists, 4 items; unranked items are unknown",
    "r1 (x3): tea > jam > bun | jam > egg > tea", "# and 1 more user"
  ))
  expect_equal(unlist(summary(x)[c("n_lists", "n_entries")]), c(n_lists = 7, n_entries = 20))
  expect_identical(summary(x)$top_items$lists, c(6, 6, 4, 4))
  drawn <- as_orderings(data.frame(1, 2, won = "tie"), format = "pairs", winner = "won")
  expect_output(print(summary(drawn)), "Draws: 1")
})

test_that("random tasks and draws go with their users through every method", {
  withr::local_seed(2)
  for (trial in 1:20) {
    x <- random_tasks()
    picked <- sample(length(x))
    expect_identical(spelled(x[picked]), spelled(x)[picked])
    expect_identical(c(x[1], x[0], x[-1]), x)
    expect_identical(as_orderings(as_orderings(x, items = rev(x$items)), items = x$items), x)
    counts <- sample(0:2, length(x), TRUE)
    counted <- quietly(as_orderings(x, weights = counts))
    expect_identical(unname(spelled(expand_weights(counted))), rep(unname(spelled(x)), counts))
    expect_identical(duplicated(counted), duplicated(unname(spelled(counted))))
    distinct <- distinct_lists(counted)
    expect_identical(unname(spelled(distinct$lists)[distinct$of_user]), unname(spelled(counted)))
    expect_identical(sum(as.data.frame(x)$draw), 2L * sum(x$draw))
  }
})

test_that("a draw is not a pair of unknown order", {
  drawn <- as_orderings(data.frame(1, 2, won = "tie"), format = "pairs", winner = "won")
  both <- quietly(c(drawn, as_orderings(list(list(1:2)), unranked = "unknown"), drawn))
  expect_identical(distinct_lists(both)$of_user, c(1L, 2L, 1L))
  expect_null(quietly(histories_for(as_orderings(list(1)), drawn))$draw)
  expect_refusal(as_orderings(drawn, unranked = "below"), "Drawn pairs")
})

test_that("new histories keep their tasks, and what takes one list per user says so", {
  data <- as_orderings(list(c("tea", "jam", "bun", "egg")), unranked = "unknown")
  expect_identical(histories_for(data, survey)$user_start, survey$user_start)
  expect_refusal(histories_for(data, survey, scores_unseen = FALSE), "one list per user")
  for (refuser in list(ccrm_fit, hybrid_fit, split_histories)) {
    expect_refusal(refuser(survey), '"r1" has 2 lists')
  }
  expect_identical(read_fit_data(survey, .tasks = TRUE), survey)
  many <- read_tasks(weights = c(r1 = 6e7, r2 = 1))
  expect_refusal(read_fit_data(many, .tasks = TRUE), "120,000,001 lists")
})
