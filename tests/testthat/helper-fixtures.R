# What a saved object must go on saying, in every later version.
stored_answers <- function(x) {
  switch(class(x)[1],
    orderings = as.data.frame(x),
    dppl_fit = list(
      partition(x), partition_draws(x), diagnostics(x)$mean[1:4], recommend(x, n = 2)
    ),
    ccrm_fit = list(coef(x, n = 3), diagnostics(x)$mean[1:4], recommend(x, n = 2)),
    hybrid_fit = list(recommend(x, n = 2), recommend(x, n = 2, open_basket = TRUE))
  )
}
