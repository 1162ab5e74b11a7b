library(testthat)
library(dppl)

test_check("dppl")
