quiet_ccrm <- function(...) {
  suppressMessages(ccrm_fit(...), classes = "dppl_mixing")
}

# Users who each take items from one of some blocks of the catalogue, the first blocks most often.
block_log <- function(n_users = 300, n_blocks = 3, block_size = 20, n_taken = 6) {
  block <- sample(n_blocks, n_users, replace = TRUE, prob = rev(seq_len(n_blocks)) + 1)
  taken <- replicate(n_users, sample(block_size, n_taken, prob = 1 / seq_len(block_size)))
  data.frame(
    user = paste0("u", col(taken)), item = paste0(letters[block[col(taken)]], taken), time = 1
  )
}

# psi at alpha = tau = 1, by adaptive quadrature in log(x).
integrated_psi <- function(sigma, shape, interest, tilt = 0) {
  integrand <- function(t) {
    odds <- outer(exp(t), interest)
    hazard <- if (length(shape) == 0) odds else log1p(odds / (1 + tilt * odds)) %*% shape
    damping <- if (length(shape) == 0) 0 else c(log1p(tilt * odds) %*% shape)
    -expm1(-c(hazard)) * exp(-damping - sigma * t - exp(t) - lgamma(1 - sigma))
  }
  cuts <- c(-600, -60, seq(-30, 8, 2))
  sum(mapply(
    function(from, to) integrate(integrand, from, to, rel.tol = 1e-11, abs.tol = 0)$value,
    head(cuts, -1), cuts[-1]
  ))
}
