test_that("ranks give the order and ties that they state", {
  expect_identical(time_order(c(4, 2, 2, 1)), "d > b = c > a")
  expect_identical(time_order(c(30L, 10L, 20L)), "b > c > a")
  expect_identical(time_order(c("10", " 2", "2.0", "-1")), "d > b = c > a")
})

test_that("every usual spelling of a time gives time order", {
  spellings <- list(
    as.Date(c("2025-01-02", "2024-02-01", "2024-12-31")),
    as.POSIXlt(c("2025-01-02", "2024-02-01", "2024-12-31"), tz = "UTC"),
    as.difftime(c(3, 1, 2), units = "days"),
    c("2025-01-02", "2024-02-01", "2024-12-31"),
    c("2024-01-01 10:00:00.5", "2024-01-01", "2024-01-01T10:00"),
    c("2024-01-01T09:00:00-05:00", "2024-01-01T12:00:00.25+0200", "2024-01-01T11:00:00Z"),
    c("2024-01-01 11:00:00 UTC", "2024-01-01 12:00:00+05:30", "2024-01-01 12:00:00+02"),
    c("1735689600000", "999999999999", "1704067200000"),
    c("1704067200000000003", "1704067200000000001", "1704067200000000002"),
    c("02/01/2025", "01/02/2024", "31/12/2024"),
    c("1/2/2025", "2/1/2024", "12/31/2024"),
    c("02.01.2025", "01.02.2024 18:30", "31.12.2024"),
    c("1/2/25", "2/1/24", "12/31/24"),
    c("12/31/2024 1:00 PM", "12/31/2024 12:30 AM", "12/31/2024 11:00:05 AM"),
    c("2 Jan 2025", "1-Feb-2024", "31 December 2024"),
    c("Jan 2, 2025", "February 1, 2024", "Dec 31, 2024"),
    c("10,5", "1,25", "2"),
    c("1,704,067,200", "999", "1,000")
  )
  for (time in spellings) expect_identical(time_order(time), "b > c > a", info = format(time[1]))
})

test_that("dates that read both ways need a format only if the order depends on it", {
  time <- c("01/02/2024", "02/01/2024")
  expect_refusal(time_order(time), '"01/02/2024" in row 1.*time_format = "dmy"')
  expect_identical(time_order(time, time_format = "dmy"), "b > a")
  expect_identical(time_order(time, time_format = "%m/%d/%Y"), "a > b")
  expect_identical(time_order(c("03/01/2024", "02/01/2024")), "b > a")
  expect_refusal(time_order(c("1,000", "999")), 'time_format = "point"')
  expect_identical(time_order(c("1,000", "999"), time_format = "comma"), "a > b")
})

test_that("a format applies to numbers too, and must match the whole value", {
  expect_identical(time_order(c(11012025, 31122024), time_format = "%d%m%Y"), "b > a")
  expect_refusal(time_order("01/02/2024 10:00", time_format = "%d/%m/%Y"), "Can't read")
})

test_that("an unreadable time is refused with its row", {
  unreadable <- c(
    "2024-02-30", "2024-01-01 10:00 EST", "2024-01-01 10:00:75", "2024-01-01 25:00", "soon", "5",
    "2024-01-0110:00", "2024-01-01T", "10:00", strrep("x", 5000)
  )
  for (bad in unreadable) {
    expect_refusal(time_order(c("2024-01-31", "2024-01-31", bad)), "in row 3 of `x`")
  }
  expect_refusal(time_order(c("31/12/2024", "12/31/2024")), "in row 2")
  expect_refusal(time_order(c(TRUE, FALSE)), "`time` must be")
})

test_that("weeks, months, durations and rarer dates give time order, in files too", {
  spellings <- list(
    c("2024-01-01T10:00:00-03:30", "2024-01-01T12:00:00Z", "2024-01-01T13:00:00Z"),
    c("2025-W01", "2024-W05", "2024-W40"),
    c("2025-01", "2024-02", "2024-11"),
    c("Jan 2025", "Feb 2024", "Nov 2024"),
    c("20240101T103001Z", "20240101T110000+0100", "20240101T103000Z"),
    c("1 Oct 2024", "31 Aug 2024", "1 Sept 2024"),
    c("01.01.25", "30.11.24", "31.12.24"),
    c("01-Jan-25", "30-Nov-24", "31-Dec-24"),
    paste0("12/31/2024 ", c("1:00", "12:30", "11:00"), "\u202f", c("PM", "AM", "AM")),
    c("Tue, 2 Jan 2024 10:00:00 GMT", "Sun, 31 Dec 2023 10:00:00 GMT", "1st Jan 2024"),
    c("1:01:12", "19:58", "59:30.5"),
    c("1:00 PM", "12:30 AM", "9:00 AM"),
    c("Rank 10", "1st", "second choice")
  )
  for (time in spellings) {
    expect_identical(time_order(time), "b > c > a", info = time[1])
    lines <- c("user;item;time", paste("u", letters[1:3], time, sep = ";"))
    expect_identical(lists_in(lines), "b > c > a", info = time[1])
  }
})

test_that("a zone's minutes count wherever they are in a file", {
  lines <- c("user,item,time", sprintf("u%d,a,2024-01-01T13:00:00Z", 1:3000))
  expect_identical(lists_in(c(lines, "u1,b,2024-01-01T10:00:00-03:30"))[1], "a > b")
})

test_that("months that pass for numbers, and clocks for durations, need a format", {
  doubtful <- list(
    my = c("01.2024", "12.2023"), ym = c("2024.10", "2024.1"), clock = c("19:58", "01:01:12")
  )
  for (format in names(doubtful)) {
    lines <- c("user,item,time", paste0(c("u,a,", "u,b,"), doubtful[[format]]))
    expect_refusal(lists_in(lines), sprintf('time_format = "%s"', format))
    expect_identical(lists_in(lines, time_format = format), "b > a")
  }
  expect_refusal(time_order(c(1.2024, 12.2023)), 'time_format = "my"')
  expect_identical(time_order(c("12.3456", "9.8765")), "b > a")
})

test_that("a format never ignores part of a value", {
  expect_refusal(time_order(c("2024-W40", "2024-W05"), time_format = "%Y-W%V"), '"week"')
  expect_refusal(time_order(c("2024 40", "2024 05"), time_format = "%Y %U"), "weekday")
  noon <- c("Mon 2024-01-01 01:00 PM", "Mon 2024-01-01 11:00 AM")
  expect_identical(time_order(noon, time_format = "%a %F %H:%M %p"), "b > a")
  expect_identical(time_order(substring(noon, 5), time_format = "%F %H:%M %p"), "b > a")
  expect_identical(time_order(c("2024 100", "2024 020"), time_format = "%Y %j"), "b > a")
  zoned <- c("Mon 2024-01-01 10:00-03:30", "Mon 2024-01-01 13:00+00:00")
  expect_identical(time_order(zoned, time_format = "%a %F %R%z"), "b > a")
})

test_that("an ordered factor has the order of its levels", {
  meals <- c("breakfast", "lunch", "dinner")
  expect_identical(time_order(ordered(meals[c(3, 1, 2)], meals)), "b > c > a")
  expect_identical(time_order(ordered(1:2, 2:1)), "b > a")
})

test_that("shared places, and sprints beside longer times, are in order", {
  expect_identical(time_order(c("T2", "1", "T2", "10")), "b > a = c > d")
  expect_identical(time_order(c("1:02.5", "58.3")), "b > a")
})

test_that("dates without separators do not pass for numbers", {
  for (time in list(c("05012024", "31122023"), c(5012024, 31122023))) {
    expect_refusal(time_order(time), "numbers or dates")
    expect_identical(time_order(time, time_format = "%d%m%Y"), "b > a")
    expect_identical(time_order(time, time_format = "point"), "a > b")
  }
  expect_identical(time_order(c(20240105, 20231231)), "b > a")
})
