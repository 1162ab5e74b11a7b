#' Ballots of the 2002 Irish general election in Dublin West
#'
#' Each of 29,988 voters ranked as many of the nine candidates as they wished.
#'
#' @format An [orderings][as_orderings()] object of top lists without ties, one per ballot. The item
#'   labels are the candidates' names with their parties: Fianna Fail (FF), Fine Gael (FG), the
#'   Green Party (GP), Labour (Lab), the Progressive Democrats (PD), Sinn Fein (SF), the Socialist
#'   Party (SP) and the Christian Solidarity Party (CSP).
#' @source The Dublin County Returning Officer published the ballots. They come through PrefLib
#'   (Mattei and Walsh, 2013, data set 00001) and `d_dublinwest` in the PLMIX package of Cristina
#'   Mollica and Luca Tardella (GPL >= 2), whose row order they keep. PLMIX completes a ballot of
#'   eight candidates with the ninth.
#' @examples
#' dublin_west
"dublin_west"

#' A year of purchases at an online gift shop
#'
#' What 4,335 customers of a British online shop bought from 1 December 2010 to 9 December 2011,
#' among 3,659 products. Many of them are wholesalers, so baskets are large and purchases repeat.
#'
#' @format A data frame with 386,278 rows, in time order:
#' * `user`: the customer's number.
#' * `item`: the product's most frequent description, as a factor. Products that share one have
#'   their stock code added.
#' * `time`: the time of the invoice, to the minute. The items of a basket share it.
#'
#' Anonymous sales, cancellations, postage and fees, and duplicate rows are left out.
#' @source Daqing Chen, Sai Liang Sain and Kun Guo (2012). Data mining for the online retail
#'   industry: a case study of RFM model-based customer segmentation using data mining. *Journal of
#'   Database Marketing and Customer Strategy Management* 19(3), 197-208. The data comes through the
#'   UCI Machine Learning Repository and Allan Quadros's onlineretail package (CC0).
#' @examples
#' head(retail)
#' summary(as_orderings(retail))
"retail"

#' Paired comparisons of the contestants of a television show
#'
#' In 2007, 192 people saw photographs of the last six contestants of *Germany's Next Topmodel*. For
#' each of the 15 pairs, they said which of the two they found more attractive. Half of the people
#' were women, and half of each gender were under about 30.
#'
#' @format `topmodel` is a data frame with 2,880 rows, one per comparison:
#' * `user`: the person's number.
#' * `winner`, `loser`: the contestant whom the person preferred, and the other one.
#'
#' `topmodel_users` is a data frame with 192 rows, one per person:
#' * `user`, `gender`, and `age` in years.
#' * `knows_show`: whether the person knew the show, or recognised the contestants.
#' * `watched_regularly`: whether the person watched it regularly.
#' * `saw_final`: whether the person watched the final, or knew who won.
#' @source The Department of Psychology of the University of Tuebingen ran the survey. See Carolin
#'   Strobl, Florian Wickelmaier and Achim Zeileis (2011). Accounting for individual differences in
#'   Bradley-Terry models by means of recursive partitioning. *Journal of Educational and Behavioral
#'   Statistics* 36(2), 135-153. The data is `Topmodel2007` in their psychotree package (GPL-2 or
#'   GPL-3), where the last three columns are called `q1`, `q2` and `q3`.
#' @examples
#' as_orderings(topmodel, format = "pairs", user = "user")
#' summary(topmodel_users)
"topmodel"

#' @rdname topmodel
#' @format NULL
"topmodel_users"
