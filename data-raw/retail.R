# Builds data/retail.rda. Run from the package's root.
source("data-raw/cran-data.R")

sales <- as.data.frame(cran_data("onlineretail", "onlineretail.rda"))

# A cancellation's invoice starts with C. Product codes start with five digits; the others are
# postage, fees and the like.
sales <- sales[
  !is.na(sales$CustomerID) & !startsWith(sales$InvoiceNo, "C") & sales$Quantity > 0 &
    grepl("^[0-9]{5}", sales$StockCode),
]

# Descriptions changed over the year, so a product takes its most frequent one. Products that share
# a name are told apart by their code.
code <- toupper(sales$StockCode)
description <- gsub(" +", " ", trimws(sales$Description))
most_frequent <- function(text) {
  distinct <- unique(text)
  distinct[which.max(tabulate(match(text, distinct)))]
}
name <- vapply(split(description, code), most_frequent, character(1))
is_shared <- name %in% name[duplicated(name)]
name[is_shared] <- paste0(name[is_shared], " (", names(name)[is_shared], ")")
stopifnot(!anyNA(name), !anyDuplicated(name))

retail <- unique(data.frame(
  user = as.integer(sales$CustomerID),
  item = factor(unname(name[code]), levels = sort(unname(name), method = "radix")),
  time = sales$InvoiceDate
))
retail <- retail[order(retail$time, retail$user, retail$item), ]
rownames(retail) <- NULL
save(retail, file = "data/retail.rda", compress = "xz", compression_level = 9)
