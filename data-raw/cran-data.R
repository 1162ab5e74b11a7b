# Loads a data set from the source tarball of a CRAN package, without installing the package.
cran_data <- function(package, file) {
  folder <- tempfile()
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  tarball <- utils::download.packages(package, folder, type = "source")[1, 2]
  path <- file.path(package, "data", file)
  utils::untar(tarball, path, exdir = folder)
  get(load(file.path(folder, path)))
}
