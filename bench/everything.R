# Times every exported function and method on inputs of many shapes, on one thread.
# Usage: Rscript bench/everything.R [parts and shapes ...]
#
# A cell is CPU nanoseconds per entry of the data, so a row should be level. The `small` column is
# milliseconds per call. To time another model, add it to `models`.
source("bench/common.R")
source("bench/shapes.R")
options(dppl.threads = 1, width = 200)
data.table::setDTthreads(1)

# A task is a call in the terms of new_case(). It is skipped where it raises `not_applicable`.
input_tasks <- alist(
  simulate_pl_mixture(length(x), list_length = lengths(x), epsilon = 1e-5),
  as_orderings(lists), as_orderings(log), as_orderings(dense, format = "orderings"),
  as_orderings(sparse), read_orderings(csv), read_orderings(csv_with_dates),
  read_ballots(cast_votes), read_preflib(preflib, "below"), print(x), summary(x), x[half],
  c(x[half], x[-half]), unique(x), rep(x, 2), lengths(x), as.list(x), as.data.frame(x),
  `levels<-`(x, rev(levels(x))), as_orderings(x, items = rev(levels(x))), summary(counted),
  as_orderings(orders), as_orderings(log, decreasing = TRUE), read_orderings(csv_gz)
)

table_tasks <- alist(
  read_ballots(cast_votes, overvote = "skip"), read_ballots(ballot_table), read_ballots(blt),
  read_orderings(cast_votes, format = "orderings"), read_orderings(ranks, format = "ranks"),
  read_orderings(packed, format = "orderings", sep = ";"),
  read_orderings(task_log, task = "task"), as_orderings(games, format = "pairs", winner = "won"),
  as_orderings(maxdiff, format = "best_worst", columns = c("a", "b", "c"), best = "best")
)

fit_tasks <- alist(
  recommend(fit), recommend(fit, x[half]), recommend(fit, x[1]), recommend(fit, users = x$users[1]),
  recommend(fit, exclude = guesses), recommend(fit, candidates = x$items[1:5]),
  recommend_users(fit, x$items[x$item[1]]), print(fit), summary(fit), glance(fit), nobs(fit)
)

# `fit` makes the fit that the model's `tasks` use, and is timed too.
models <- list(
  mixture = list(
    fit = quote(dppl_fit(x, chains = 1, iter = 10, control = dppl_control())),
    tasks = c(fit_tasks, alist(
      update(fit, iter = 10), partition(fit), partition_draws(fit),
      variation_of_information(labels, rev(labels)), coef(fit), tidy(fit), augment(fit),
      predict(fit), predict(fit, type = "prob"), predict(fit, type = "log_lik"),
      pointwise_log_lik(fit), simulate(fit), diagnostics(fit), posterior::as_draws_df(fit),
      regroup(fit, 1), plot(fit, "splits"), weight_draws(fit), pairwise_probs(fit), rank_probs(fit),
      pairwise_probs(fit, x$items[1:2], by = "user"), coef(fit, ref = x$items[1]), confint(fit),
      plot(fit, "league"), plot(fit, "pairwise"), logLik(fit), loo::loo(fit),
      partition_draws(fit, "clusters"), predict(fit, x[half]), update(fit, newcomers, iter = 10),
      pairwise_probs(fit, by = "cluster"), rank_probs(fit, by = "cluster"),
      plot(fit), plot(fit, "trace"), plot(fit, "n_clusters"), plot(fit, "coclustering"),
      plot(fit, "check", nsim = 2)
    ))
  ),
  finite = list(fit = quote(dppl_fit(x, n_clusters = 3, chains = 1, iter = 10))),
  published = list(fit = quote(dppl_fit(top_lists, sampler = "paper", chains = 1, iter = 10))),
  league = list(
    fit = quote(dppl_fit(games, format = "pairs", winner = "won", chains = 1, iter = 10)),
    tasks = alist(print(fit), plot(fit), pairwise_probs(fit))
  ),
  # As top lists, most shapes would be past the limit for personal weights.
  personal = list(
    fit = quote(dppl_fit(x, personal = TRUE, unranked = "unknown", chains = 1, iter = 10))
  ),
  counts = list(
    fit = quote(dppl_fit(counted, chains = 1, iter = 10)),
    tasks = alist(
      partition(fit), hybrid_fit(counted), split_histories(counted, open_basket = TRUE),
      ccrm_fit(counted, rank = 10, chains = 1, iter = 20)
    )
  ),
  covariates = list(
    fit = quote(dppl_fit(x, chains = 1, iter = 10, covariates = people)),
    tasks = alist(covariate_effects(fit), predict(fit, type = "prob"), plot(fit, "covariates"))
  ),
  survey = list(
    fit = quote(dppl_fit(tasks, chains = 1, iter = 10)),
    tasks = alist(
      update(fit, iter = 10), print(fit), predict(fit, tasks[1:20]),
      predict(fit, tasks[1:20], type = "log_lik"), pairwise_probs(fit), rank_probs(fit),
      simulate(fit), if (length(x$items) <= 500) coef(fit, by = "user")
    )
  ),
  factorisation = list(
    fit = quote(ccrm_fit(x, rank = 10, chains = 1, iter = 20, control = ccrm_control())),
    tasks = c(fit_tasks, alist(
      update(fit, iter = 10), coef(fit), tidy(fit), predict(fit, log), forecast_items(fit, 1000),
      simulate(fit), simulate_ccrm(length(x), 10, alpha = mean(lengths(x))), diagnostics(fit),
      plot(fit), plot(fit, "degrees", nsim = 2), plot(fit, "growth", nsim = 2), augment(fit),
      augment(fit, x[1:20]), plot(fit, "tastes"), predict(fit, log, interval = TRUE),
      confint(fit), logLik(fit), plot(fit, "trace")
    ))
  ),
  rank = list(fit = quote(ccrm_fit(x, chains = 2, iter = 2)), tasks = alist(print(fit))),
  hybrid = list(
    fit = quote(hybrid_fit(x, control = hybrid_control())),
    tasks = c(fit_tasks, alist(
      recommend(fit, open_basket = TRUE), recommend(fit, reasons = 1), tidy(fit), plot(fit),
      split_histories(x, open_basket = TRUE, min_items = 2),
      score_recommendations(guesses, held_out), similar_items(fit)
    ))
  ),
  latent = list(fit = quote(hybrid_fit(x, control = hybrid_control(signals = "latent")))),
  shop = list(
    fit = quote(hybrid_fit(orders, aim = "next")),
    tasks = alist(
      recommend(fit, repeats = TRUE), update(fit, new_orders),
      split_histories(orders, at = "2024-10-01", repeats = TRUE),
      recommend(fit, users = x$users[1], repeats = TRUE, open_basket = TRUE),
      score_recommendations(guesses, held_out_orders, repeats = TRUE)
    )
  )
)

parts <- c(
  list(
    input = list(tasks = input_tasks), tables = list(tasks = table_tasks),
    workbook = list(tasks = alist(read_orderings(workbook)))
  ),
  models
)

# Quick calls are repeated, since the clock counts milliseconds.
cpu_seconds <- function(task, case) {
  # An input that was not applicable is tried again, with a warning about its promise.
  suppressWarnings(mget(intersect(all.vars(task), names(case)), case))
  started <- proc.time()
  spent <- function() sum((proc.time() - started)[c("user.self", "sys.self")])
  n_calls <- 0
  while (n_calls == 0 || spent() < 0.02) {
    # Such short fits warn that they have not converged.
    suppressWarnings(suppressMessages(utils::capture.output(invisible(eval(task, case)))))
    n_calls <- n_calls + 1
  }
  spent() / n_calls
}

time_shape <- function(shape, part) {
  set.seed(1)
  case <- new_case(shapes[[shape]]())
  tasks <- c(if (!is.null(part$fit)) call("<-", quote(fit), part$fit), part$tasks)
  seconds <- vapply(tasks, function(task) {
    tryCatch(cpu_seconds(task, case), not_applicable = function(condition) NA_real_)
  }, 0)
  stats::setNames(
    seconds * if (shape == "small") 1e3 else 1e9 / length(case$x$item),
    strtrim(vapply(c(part$fit, part$tasks), deparse1, ""), 56)
  )
}

chosen_from <- function(choices, arguments) {
  if (any(choices %in% arguments)) intersect(choices, arguments) else choices
}

arguments <- commandArgs(TRUE)
if (!all(arguments %in% c(names(parts), names(shapes)))) {
  stop("Choose among: ", toString(c(names(parts), names(shapes))), ".")
}
for (package in c("ggplot2", "Matrix", "posterior")) loadNamespace(package)
for (part in chosen_from(names(parts), arguments)) {
  costs <- do.call(cbind, Map(time_shape, chosen_from(names(shapes), arguments), parts[part]))
  cat("\n", part, "\n", sep = "")
  print(noquote(formatC(signif(round(costs, 1), 2), format = "fg", big.mark = ",")), right = TRUE)
}

called <- unlist(lapply(unlist(parts), all.names))
untimed <- setdiff(getNamespaceExports("dppl"), called)
if (length(untimed) > 0) cat("\nExported, but in no task:", toString(untimed), "\n")
