#' Who is in each cluster
#'
#' For a fit with `covariates`, gives each cluster's share at each level of a factor, and at the
#' three quartiles of a number. `plot(fit, "covariates")` draws them.
#'
#' The shares are adjusted for the other covariates. Each is the share that the cluster would have
#' if every user had that level, and kept their other covariates as they are.
#'
#' @section Model:
#' A user's cluster follows a multinomial logistic regression on the covariates. The fit has two
#' steps (Bakk and Kuha 2018). First the lists alone decide what the clusters are. Then the
#' regression is drawn given each stored draw of the clusters' weights, so its intervals include the
#' uncertainty about those weights and about who is in which cluster. Covariates therefore never
#' create or change a cluster. They do sharpen each user's membership, in [partition()],
#' [augment()][augment.dppl_fit] and [predict()][predict.dppl_fit]. [regroup()] draws the regression
#' again for its new clusters.
#'
#' Text and logical columns are factors, and so is a number with only two values. A number with ten
#' values or more may have a curved effect. A missing value is a level of its own. A horseshoe prior
#' shrinks the covariates that explain nothing, so that adding one costs almost nothing.
#' `vignette("mixture-model")` has the details.
#'
#' A factor may have 100 levels, and all covariates together 300 columns. A factor takes a column
#' per level, and a number up to four.
#'
#' @param fit A fit from [dppl_fit()] with `covariates`.
#' @param level The probability inside each interval.
#' @return A data frame with the columns `variable`, `level` (as text), `cluster`, and `share` with
#'   its credible interval `lower` to `upper`.
#' @references Bakk, Z. and Kuha, J. (2018). Two-step estimation of models between latent classes
#'   and external variables. *Psychometrika* 83, 871-892.
#' @examples
#' fit <- dppl_fit(
#'   topmodel,
#'   format = "pairs", user = "user", n_clusters = 2, iter = 200,
#'   covariates = topmodel_users[c("user", "gender", "age")]
#' )
#' covariate_effects(fit)
#' predict(fit, covariates = data.frame(gender = "female", age = 60), type = "prob")
#' @export
covariate_effects <- function(fit, level = 0.95) {
  fit <- check_fit(fit)
  check_number(level, 0, 1)
  check_has_covariates(fit)
  summaries <- t(apply(fit$clusters$regression$shares, 2, mean_and_interval, level))
  colnames(summaries)[1] <- "share"
  data.frame(effect_labels(fit), summaries)
}

check_has_covariates <- function(fit, call = caller_env()) {
  if (is.null(fit$covariates)) {
    cli::cli_abort(
      c("The fit has no covariates.", i = "Give {.arg covariates} to {.fn dppl_fit}."),
      call = call
    )
  }
}

effect_labels <- function(fit) {
  labels <- lapply(fit$clusters$regression$coding, `[[`, "labels")
  rows <- data.frame(variable = rep(names(labels), lengths(labels)), level = unname(unlist(labels)))
  cbind(vctrs::vec_rep_each(rows, fit$clusters$n), cluster = cluster_labels(fit))
}

# For each covariate, the draws of the share on which the chains agree least.
effect_draws <- function(fit) {
  shares <- fit$clusters$regression$shares
  if (NROW(shares) <= 1) {
    return(list())
  }
  labels <- effect_labels(fit)
  draws <- lapply(asplit(shares, 2), matrix, ncol = length(fit$chains))
  names(draws) <- sprintf("share[%s,%s=%s]", labels$cluster, labels$variable, labels$level)
  spread <- vapply(draws, function(x) diff(range(colMeans(x))) / stats::sd(x), 0)
  worst_first <- order(-spread)
  draws[sort(worst_first[!duplicated(labels$variable[worst_first])])]
}
