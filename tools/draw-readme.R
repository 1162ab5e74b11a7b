# Prints the output and draws the picture that the README shows.
library(dppl)
options(width = 96)
set.seed(1)
fit <- dppl_fit(dublin_west)
print(fit)
ggplot2::ggsave("man/figures/clusters.png", plot(fit), width = 9, height = 3, dpi = 100)
