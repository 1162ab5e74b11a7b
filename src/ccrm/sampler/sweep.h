#pragma once

#include "ccrm/model/chain.h"

namespace dppl::ccrm {

// One exact sweep, in time proportional to the rank times the links, users and items.
void sweep(Chain& chain);

// On average, roughly in nanoseconds.
double sweep_cost(const Chain& chain);

}  // namespace dppl::ccrm
