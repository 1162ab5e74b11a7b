#pragma once

#include <cstddef>
#include <vector>

#include "hybrid/algebra/float_kernels.h"

namespace dppl::hybrid {

// Stochastic gradient descent by Adam (Kingma and Ba 2015), with decoupled weight decay. A step may
// cover only some of the parameters. There is no bias correction, because with these two rates a
// parameter's first step already has the size of the learning rate.
class Adam {
 public:
  struct Step {
    float learning_rate;
    float weight_decay;
  };

  explicit Adam(const std::size_t n) : means_(n), squares_(n) {}

  // Moves the n parameters from `first` on. `gradient` holds only theirs, and is set to 0.
  void descend(std::vector<float>& parameters, float* const gradient, const std::size_t first,
               const int n, const Step step) {
    run_vectorised<update>(&parameters[first], gradient, &means_[first], &squares_[first], n, step);
  }

 private:
  DPPL_KERNEL static void update(float* const values, float* const gradient, float* const means,
                                 float* const squares, const int n, const Step step) {
    for (int k = 0; k < n; k += kFloatLanes) {
      // The small terms keep an unused parameter's numbers from becoming subnormal.
      const Floats slope = floats_at(gradient + k) + 1e-15F;
      floats_at(gradient + k) = Floats{};
      floats_at(means + k) = 0.9F * floats_at(means + k) + 0.1F * slope;
      floats_at(squares + k) = 0.99F * floats_at(squares + k) + 0.01F * slope * slope;
      Floats scale = floats_at(squares + k) + 1e-12F;
      take_sqrt(scale);
      floats_at(values + k) -= step.learning_rate * (floats_at(means + k) / scale +
                                                     step.weight_decay * floats_at(values + k));
    }
  }

  std::vector<float> means_;
  std::vector<float> squares_;
};

}  // namespace dppl::hybrid
