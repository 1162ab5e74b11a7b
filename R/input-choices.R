# Columns that choose one of the items that a row shows. A cell may hold the item's label, its
# column's name, its position or that position's letter. A reading must hold for every row, and all
# that hold must choose alike.

choice_readings <- c(
  label = "items", column = "names of columns", position = "positions",
  letter = "letters of positions"
)

draw_words <- paste0(
  "(?:tied?|drawn?)(?: ?\\(.*)?|equal|same|both(?:[ _]?(?:bad|good))?|neither|no preference|=|",
  "1/2-1/2"
)

# Codes with tidy labels, which need not be distinct or sorted.
encode_cells <- function(cells, call) {
  check_id_type(cells, "Cells", call)
  coded <- distinct_values(if (is.logical(cells)) as.integer(cells) else cells)
  coded$labels <- tidy_ids(coded$labels, "Cells", call)
  coded
}

# For each pair 1 or 2, or 0 for a draw.
winning_sides <- function(rows, shown, call) {
  chosen_positions(rows, "winner", shown, c("label", "column"), call, draws = draw_words)$winner
}

# The positions of the `best` and the `worst` item, of which one may be absent. NA is no answer.
best_and_worst <- function(rows, shown, call) {
  choices <- intersect(c("best", "worst"), names(rows$cells))
  chosen <- chosen_positions(rows, choices, shown, names(choice_readings), call)
  same <- which(chosen$best == chosen$worst)
  if (length(same) > 0) {
    cli::cli_abort(c(
      "The best item is also the worst in {describe_rows(same, rows$origin)} of
       {rows$origin$name}.",
      i = "Correct those choices, or leave them empty."
    ), call = call)
  }
  n_unanswered <- sum(is.na(Reduce(`+`, chosen)))
  if (n_unanswered > 0) {
    cli::cli_inform(
      "A choice is missing in {count_of(n_unanswered, 'row')}. The items not chosen there are tied."
    )
  }
  chosen
}

# For each of the `choices`, which name columns of `rows`, a position per row.
chosen_positions <- function(rows, choices, shown, readings, call, draws = NULL) {
  cells <- rows$cells[choices]
  coded <- lapply(if (rows$is_file) without_decimals(cells) else cells, encode_cells, call)
  read <- lapply(rlang::set_names(readings), function(reading) {
    lapply(coded, read_choices, reading, shown, draws)
  })
  n_unread <- vapply(read, function(chosen) sum(unlist(chosen, FALSE, FALSE) < 0, na.rm = TRUE), 0)
  if (all(n_unread > 0)) {
    stop_unread_choice(read[[which.min(n_unread)]], rows, readings, !is.null(draws), call)
  }
  read <- read[n_unread == 0]
  other <- match(FALSE, vapply(read, identical, NA, read[[1]]))
  if (!is.na(other)) {
    cli::cli_abort(c(
      "The values in {.val {rows$header[choices]}} may be {choice_readings[[names(read)[1]]]} or
       {choice_readings[[names(read)[other]]]}, which gives different results.",
      i = "Give the columns in {.arg columns} names that no item has, and write each choice as one
           of those names."
    ), call = call)
  }
  read[[1]]
}

# Per row the position, NA for an empty cell, 0 for a draw, or -1 where the reading fails.
read_choices <- function(coded, reading, shown, draws) {
  text <- id_text(coded$labels)
  places <- seq_len(nrow(shown$code))
  found <- switch(reading,
    label = match_ids(coded$labels, shown$labels),
    column = match(loose_name(text), loose_name(shown$names)),
    position = match(text, places),
    letter = match(toupper(text), utils::head(LETTERS, length(places)))
  )
  otherwise <- rep.int(-1L, length(text))
  if (!is.null(draws)) otherwise[is.na(found) & is_spelled(text, draws)] <- 0L
  otherwise[is_missing_id(text)] <- NA
  positions <- otherwise[coded$code]
  if (all(is.na(found))) {
    return(positions)
  }
  found <- found[coded$code]
  for (place in places) {
    item <- shown$code[place, ]
    is_chosen <- if (reading == "label") found == item else found == place & !is.na(item)
    positions[which(is_chosen)] <- place
  }
  positions
}

stop_unread_choice <- function(chosen, rows, readings, has_draws, call) {
  first <- vapply(chosen, function(positions) match(-1L, positions), 0L)
  choice <- names(which.min(first)) # nolint: object_usage_linter.
  cli::cli_abort(c(
    "{describe_place(first[[choice]], rows$origin)} has
     {.val {id_text(rows$cells[[choice]][first[[choice]]])}} in column
     {.val {rows$header[[choice]]}}, which is none of that row's items.",
    i = "The whole column must hold one of these: {.or {unname(choice_readings[readings])}}.",
    i = if (has_draws) "A draw is {.val tie} or {.val draw}.",
    i = if (rows$is_file) "If the value means that there is no answer, name it in {.arg na}."
  ), call = call)
}
