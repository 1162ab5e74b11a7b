lines <- c("user,item,time", sprintf("u,%d,1", 1:3e4), "v,caf\u00e9,1")

test_that("a gzip archive reads as its text, and only when it is whole", {
  file <- local_text_file(lines, ".csv.gz")
  expect_identical(read_orderings(file), read_orderings(local_text_file(lines)))
  bytes <- readBin(file, "raw", file.size(file))
  for (n_lost in c(5, 20, 5000)) {
    writeBin(utils::head(bytes, -n_lost), file)
    expect_refusal(read_orderings(file), "not a whole gzip archive")
  }
})

test_that("another encoding is read when named, and refused when not", {
  for (encoding in c("windows-1252", "UTF-16")) {
    file <- local_text_file(lines, encoding = encoding)
    expect_identical(read_orderings(file, encoding = encoding)[["v"]], "caf\u00e9")
    line <- if (encoding == "UTF-16") 1 else length(lines)
    expect_refusal(read_orderings(file), paste("Line", line, ".* not UTF-8.*encoding ="))
  }
  expect_refusal(read_orderings(file, encoding = "no such"), "iconvlist")
})

test_that("only the path of a file is accepted", {
  expect_refusal(read_orderings("user,item,time\nu,a,1"), "There is no file")
  expect_refusal(read_orderings(tempdir()), "There is no file")
  expect_refusal(read_orderings(c("a", "b")), "single string")
})

test_that("a file name that looks like code stays text", {
  file <- local_text_file(c("user,item,time", "u,,1"), "{x}%s.csv")
  expect_error(read_orderings(file), "{x}%s.csv", fixed = TRUE)
  expect_error(read_preflib(file), "{x}%s.csv", fixed = TRUE)
})
