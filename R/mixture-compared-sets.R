# In subset rankings, only items that a chain of lists connects can be compared. Answers are worked
# out within each such set, since the prior alone decides between them.

# Each labelled item's set, largest first, or NA if nobody compared it. NULL if all items compare.
compared_sets <- function(data) {
  if (data$unranked == "below") {
    return(NULL)
  }
  root <- cpp_compared_sets(data)
  sizes <- tabulate(root)
  if (max(sizes) == data$n_items) {
    return(NULL)
  }
  roots <- unique(root[sizes[root] > 1])
  match(root, roots[order(-sizes[roots])])
}

count_sets <- function(sets) {
  max(sets, 0, na.rm = TRUE)
}

# The sets whose weights can be given: all of them, or the one that holds the item `ref`.
comparable_sets <- function(sets, ref, call) {
  if (is.null(ref) || is.null(sets)) {
    return(seq_len(count_sets(sets)))
  }
  if (is.na(sets[ref])) cli::cli_abort("{.arg ref} is an item that nobody compared.", call = call)
  sets[ref]
}

# The posterior of some items' weights, as if they were the whole catalogue. That is exact, since a
# snapshot's weights are independent.
restrict_posterior <- function(posterior, items) {
  place <- numbers_of(items, posterior$n_known)
  posterior$snapshots <- lapply(posterior$snapshots, function(snapshot) {
    snapshot$item <- place[snapshot$item]
    is_kept <- !is.na(snapshot$item)
    component <- rep.int(seq_along(snapshot$size), snapshot$n_cells)
    snapshot$n_cells <- tabulate(component[is_kept], length(snapshot$size))
    by_cell <- c("item", "count", "exposure")
    replace(snapshot, by_cell, lapply(snapshot[by_cell], `[`, is_kept))
  })
  replace(posterior, c("n_items", "n_known"), length(items))
}

# Calls `fun(posterior, members, set)` for each of the `wanted` sets, with the posterior restricted
# to the set's members. Without sets, it calls `fun` once, on all items.
map_sets <- function(posterior, sets, wanted, fun) {
  if (is.null(sets)) {
    return(list(fun(posterior, seq_len(posterior$n_known), 1L)))
  }
  # The largest set may dwarf the many others, whose cells are therefore picked out only once.
  others <- which(sets %in% wanted & sets > 1)
  small <- restrict_posterior(posterior, others)
  lapply(wanted, function(set) {
    members <- which(sets == set)
    own <- if (set == 1) {
      restrict_posterior(posterior, members)
    } else {
      restrict_posterior(small, match(members, others))
    }
    fun(own, members, set)
  })
}

describe_sets <- function(data) {
  sets <- compared_sets(data)
  uncompared <- data$items[is.na(sets)]
  c(
    if (count_sets(sets) > 1) {
      sprintf(
        "The items fall into %s that were never compared with each other, such as %s and %s. %s",
        count_of(count_sets(sets), "set"), short_labels(data$items[match(1, sets)], 30),
        short_labels(data$items[match(2, sets)], 30), "Weights and ranks hold within a set."
      )
    },
    if (length(uncompared) > 0) {
      paste0(
        "Never compared, and so not ranked: ",
        toString(short_labels(utils::head(uncompared, 3), 30)),
        if (length(uncompared) > 3) paste(" and", format_count(length(uncompared) - 3), "more"), "."
      )
    }
  )
}

report_sets <- function(data) {
  notes <- describe_sets(data)
  if (length(notes) > 0) rlang::inform(paste(notes, collapse = "\n"), class = "dppl_uncompared")
}
