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
#'   Mollica and Luca Tardella (GPL >= 2), whose row order they keep.
#' @examples
#' dublin_west
"dublin_west"
