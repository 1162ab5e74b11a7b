set.seed(1)
lists <- stats::setNames(ring_walks(60, n_items = 25, length = 5), paste0("u", 1:60))
fits <- suppressWarnings(suppressMessages(list(
  mixture = dppl_fit(lists, chains = 1, iter = 10),
  factorisation = ccrm_fit(lists, rank = 2, chains = 1, iter = 10)
)))

for (model in names(fits)) {
  fit <- fits[[model]]
  everything <- recommend(fit, n = 25)

  test_that(paste("`users` picks by id, in the order given:", model), {
    expected <- everything[c(which(everything$user == "u9"), which(everything$user == "u2")), ]
    expect_equal(recommend(fit, n = 25, users = c("u9", "u2", "u9")), expected, ignore_attr = TRUE)
    expect_equal(recommend(fit, lists[1:5], users = "u3"), recommend(fit, lists[3]))
    expect_equal(nrow(recommend(fit, users = character())), 0)
    expect_error(recommend(fit, users = "nobody"), "no user \"nobody\"")
  })

  test_that(paste("excluded pairs give way to the next best:", model), {
    set.seed(2)
    share <- stats::runif(60)[match(everything$user, names(lists))]
    is_out <- stats::runif(nrow(everything)) < share | everything$user == "u5"
    strangers <- data.frame(user = c("nobody", "u1"), item = c(1, 99))
    exclude <- rbind(everything[is_out, c("user", "item")], strangers)
    expected <- everything[!is_out, ]
    expected$rank <- sequence(rle(expected$user)$lengths)
    expected <- expected[expected$rank <= 3, ]
    expect_equal(recommend(fit, n = 3, exclude = exclude), expected, ignore_attr = TRUE)
    expect_equal(recommend(fit, n = 3, users = "u7", exclude = exclude),
                 expected[expected$user == "u7", ], ignore_attr = TRUE)
    expect_equal(recommend(fit, n = 25, exclude = exclude[0, ]), everything)
    expect_error(recommend(fit, exclude = 1:3), "`exclude`")
  })

  test_that(paste("an unknown candidate is named:", model), {
    expect_message(recommend(fit, candidates = c(1, 77)), "1 candidate .* \"77\"")
  })
}

test_that("a user's id in the wrong argument gets advice", {
  expect_refusal(recommend(fits$mixture, "u1"), "not a vector.*`users`")
  expect_refusal(recommend(fits$mixture, user = "u1"), "picks fitted users by `users`")
  expect_refusal(recommend(fits$mixture, repeats = TRUE), "`hybrid_fit.*re-orders")
})
