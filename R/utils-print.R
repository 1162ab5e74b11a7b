# What the print-outs of fits share. A group is a cluster or a feature, and is the first column of a
# table from coef().

# The first groups that each hold at least 1% of the total, and at least one.
leading_groups <- function(sizes, max_n) {
  seq_len(clamp(sum(sizes >= sum(sizes) / 100), 1, max_n))
}

# "Cluster 2", or the group's name.
group_titles <- function(kind, groups) {
  if (is.factor(groups)) short_labels(as.character(groups), 40) else paste(kind, groups)
}

# Adds a column to `lines`, which are a header and a line for each of the first groups.
with_top_items <- function(lines, title, weights) {
  width <- getOption("width") - nchar(lines[1]) - 1
  likes <- paste0(short_labels(weights$item, width - 8), ": ", percent(weights$weight))
  likes <- split(likes, weights[[1]])[seq_along(lines[-1])]
  paste(lines, c(title, vapply(likes, as_many_as_fit, "", width)))
}

print_summary <- function(x, titles, rest) {
  writeLines(c(x$heading, paste("Brackets hold", percent(x$level, 6), "credible intervals."), ""))
  for (k in seq_along(titles)) {
    writeLines(c(titles[k], describe_items(x, k), ""))
  }
  writeLines(paste0(rest, "\n", recycle0 = TRUE))
  print(format_diagnostics(x$diagnostics), row.names = FALSE)
  writeLines(c("", x$run))
  invisible(x)
}

as_many_as_fit <- function(phrases, width) {
  fits <- cumsum(nchar(phrases, "width") + 2) - 2 <= width
  paste(phrases[fits | seq_along(phrases) == 1], collapse = ", ")
}

describe_run <- function(fit) {
  length <- paste0(
    count_of(length(fit$chains), "chain"), " of ", count_of(fit$n_kept, "sweep"), ", after ",
    format_count(fit$n_warmup), " of warm-up."
  )
  strwrap(paste(c(length, describe_mixing(fit)), collapse = " "), getOption("width"))
}

describe_rest <- function(sizes, shown, group, members) {
  if (length(sizes) > length(shown)) {
    paste(
      "... and", count_of(length(sizes) - length(shown), paste("smaller", group)), "with",
      percent(sum(sizes[-shown]) / sum(sizes)), "of the", members
    )
  }
}

describe_items <- function(summary, k) {
  top <- summary$top_items[as.integer(summary$top_items[[1]]) == k, ]
  top <- top[!is.na(top$weight), ]
  distinctive <- summary$distinctive_items[as.integer(summary$distinctive_items[[1]]) == k, ]
  distinctive <- distinctive[which(distinctive$lift > 1.01 & !distinctive$item %in% top$item), ]
  items <- rbind(top, distinctive)
  titles <- c("Top items", "Also distinctive")[match(seq_len(nrow(items)), c(1, nrow(top) + 1))]
  paste(
    " ", format(ifelse(is.na(titles), "", titles), width = 16),
    format(short_labels(items$item, getOption("width") - 55)),
    format(with_interval(items$weight, items$lower, items$upper)),
    paste("lift", signif(items$lift, 2)),
    recycle0 = TRUE
  )
}

format_count <- function(x) {
  format(x, big.mark = ",", scientific = FALSE, trim = TRUE)
}

count_of <- function(n, noun) {
  paste0(format_count(n), " ", noun, if (n != 1) "s")
}

percent <- function(x, digits = 2) {
  paste0(formatC(signif(round(100 * x, 7), digits), format = "fg", digits = 6, width = 1), "%")
}

with_interval <- function(value, lower, upper) {
  bounds <- paste0(" [", percent(lower), ", ", percent(upper), "]")
  paste0(percent(value), ifelse(is.na(lower) | lower == upper, "", bounds))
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

# Of a family such as share[1], share[2], ..., only the one with the fewest effective draws.
format_diagnostics <- function(table) {
  family <- sub("\\[.*", "", table$variable)
  worst_first <- order(table$ess_bulk)
  table <- table[sort(worst_first[!duplicated(family[worst_first])]), ]
  table$variable <- short_labels(sub("^n_clusters$", "components", table$variable), 24)
  digits <- ifelse(table$variable == "log_lik", 7, 3)
  for (column in c("mean", "lower", "upper")) {
    table[[column]] <- mapply(format, table[[column]], digits = digits)
  }
  table$rhat <- round(table$rhat, 2)
  table[c("ess_bulk", "ess_tail")] <- round(table[c("ess_bulk", "ess_tail")])
  table
}
