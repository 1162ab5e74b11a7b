# Installs this checkout, and whatever it needs that is missing or too old. Run from its root.

install_dppl <- function(fields = c("Imports", "LinkingTo")) {
  if (file.access(.libPaths()[1], 2) != 0) {
    user_library <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][1]
    dir.create(user_library, recursive = TRUE, showWarnings = FALSE)
    .libPaths(c(user_library, .libPaths()))
  }
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = "-j2")
  if (length(unmet(fields)) > 0) {
    if (identical(unname(getOption("repos")), "@CRAN@")) utils::chooseCRANmirror(ind = 1)
    utils::install.packages(unmet(fields))
  }
  if (length(unmet(fields)) > 0) stop("Could not install: ", toString(unmet(fields)))
  arguments <- c("CMD", "INSTALL", "--preclean", "--clean", "-l", shQuote(.libPaths()[1]), ".")
  if (system2(file.path(R.home("bin"), "R"), arguments) != 0) stop("dppl did not install.")
}

unmet <- function(fields) {
  entries <- trimws(unlist(strsplit(read.dcf("DESCRIPTION", fields), ",")))
  packages <- sub("\\s*\\(.*", "", entries)
  versions <- ifelse(grepl(">=", entries), gsub(".*>=\\s*|\\)", "", entries), "0.0")
  is_met <- function(package, version) {
    nzchar(system.file(package = package)) && utils::packageVersion(package) >= version
  }
  unique(packages[!mapply(is_met, packages, versions)])
}
