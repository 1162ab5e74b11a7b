#pragma once

#include "ccrm/model/chain.h"

namespace dppl::ccrm {

// A Metropolis step on sigma, given the counts and with the items' factors integrated out. The log
// base weights keep their standard scores under their prior, and the interest takes up the change
// in their mean. In a finite catalogue the data say little of a base weight, so the base weights
// pin sigma in a step that holds them fixed.
void stretch_bases(Chain& chain);

}  // namespace dppl::ccrm
