#pragma once

#include "hybrid/learn.h"

namespace dppl::hybrid {

// For each item of `shown`, in its order: up to n of that user's own items, by how far the log of
// the blend's chance for it would fall without them. Items off the shortlist join it for this.
Rankings find_reasons(const Signals& signals, const Blend& blend, const Lists& histories,
                      const Lists& shown, int n, const Work& work);

}  // namespace dppl::hybrid
