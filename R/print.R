#' @rdname summary.dppl_fit
#' @export
print.dppl_fit <- function(x, n_clusters = 10, ...) {
  sizes <- tabulate(check_fit(x)$estimate$label)
  shown <- leading_clusters(sizes, check_count(n_clusters))
  weights <- coef.dppl_fit(x, n = 5)
  left <- paste(
    column_of("Cluster", shown), column_of("Users", format_count(sizes[shown])),
    column_of("Share", percent(sizes[shown] / sum(sizes))), ""
  )
  width <- getOption("width") - nchar(left[1]) - 1
  likes <- paste0(short_labels(weights$item, width - 8), ": ", percent(weights$weight))
  likes <- vapply(shown, function(k) as_many_as_fit(likes[weights$cluster == k], width), "")
  writeLines(c(
    describe_mixture(x), "", paste(left, c("First choices", likes)), describe_rest(sizes, shown),
    "", describe_run(x)
  ))
  invisible(x)
}

#' @rdname summary.dppl_fit
#' @export
print.summary.dppl_fit <- function(x, n_clusters = 10, ...) {
  shown <- leading_clusters(x$clusters$size, check_count(n_clusters))
  writeLines(c(x$heading, paste("Brackets hold", percent(x$level, 6), "credible intervals."), ""))
  for (k in shown) {
    writeLines(c(describe_cluster(x, k), ""))
  }
  writeLines(paste0(describe_rest(x$clusters$size, shown), "\n", recycle0 = TRUE))
  print(format_diagnostics(x$diagnostics), row.names = FALSE)
  writeLines(c("", x$run))
  invisible(x)
}

as_many_as_fit <- function(phrases, width) {
  fits <- cumsum(nchar(phrases, "width") + 2) - 2 <= width
  paste(phrases[fits | seq_along(phrases) == 1], collapse = ", ")
}

describe_mixture <- function(fit) {
  most <- fit$settings$most_clusters
  model <- if (most == 0) {
    "Dirichlet-process mixture of Plackett-Luce models"
  } else if (most == 1) {
    "Plackett-Luce model"
  } else {
    paste("Mixture of up to", most, "Plackett-Luce models")
  }
  c(
    paste0(model, if (fit$settings$sampler == "paper") ", by the paper's sampler"),
    paste0(
      count_of(length(fit$data), "user"), ", ", count_of(fit$data$n_items, "item"), ", ",
      count_of(max(fit$estimate$label), "cluster")
    )
  )
}

describe_run <- function(fit) {
  length <- paste0(
    count_of(length(fit$chains), "chain"), " of ", count_of(fit$n_kept, "sweep"), ", after ",
    format_count(fit$n_warmup), " of warm-up."
  )
  strwrap(paste(c(length, describe_mixing(fit)), collapse = " "), getOption("width"))
}

describe_rest <- function(sizes, shown) {
  if (length(sizes) > length(shown)) {
    paste(
      "... and", count_of(length(sizes) - length(shown), "smaller cluster"), "with",
      percent(sum(sizes[-shown]) / sum(sizes)), "of the users"
    )
  }
}

describe_cluster <- function(summary, k) {
  cluster <- summary$clusters[k, ]
  top <- summary$top_items[summary$top_items$cluster == k, ]
  distinctive <- summary$distinctive_items[summary$distinctive_items$cluster == k, ]
  distinctive <- distinctive[distinctive$lift > 1.01 & !distinctive$item %in% top$item, ]
  items <- rbind(top, distinctive)
  titles <- c("Likes", "Also distinctive")[match(seq_len(nrow(items)), c(1, nrow(top) + 1))]
  c(
    paste0(
      "Cluster ", k, ": ", count_of(cluster$size, "user"), ", share ",
      with_interval(cluster$share, cluster$lower, cluster$upper), ", certainty ",
      percent(cluster$certainty)
    ),
    paste(
      " ", format(ifelse(is.na(titles), "", titles), width = 16),
      format(short_labels(items$item, getOption("width") - 55)),
      format(with_interval(items$weight, items$lower, items$upper)),
      paste("lift", signif(items$lift, 2)),
      recycle0 = TRUE
    )
  )
}

percent <- function(x, digits = 2) {
  paste0(formatC(signif(100 * x, digits), format = "fg", digits = 6, width = 1), "%")
}

with_interval <- function(value, lower, upper) {
  paste0(percent(value), " [", percent(lower), ", ", percent(upper), "]")
}

column_of <- function(title, values) {
  format(c(title, values), justify = "right")
}

# Ids on one line, with control characters written out.
short_labels <- function(ids, width) {
  text <- encodeString(id_text(ids))
  width <- max(width, 12)
  ifelse(nchar(text, "width") > width, paste0(strtrim(text, width - 2), ".."), text)
}

format_diagnostics <- function(table) {
  digits <- ifelse(table$variable == "log_lik", 7, 3)
  for (column in c("mean", "lower", "upper")) {
    table[[column]] <- mapply(format, table[[column]], digits = digits)
  }
  table$rhat <- round(table$rhat, 2)
  table[c("ess_bulk", "ess_tail")] <- round(table[c("ess_bulk", "ess_tail")])
  table
}
