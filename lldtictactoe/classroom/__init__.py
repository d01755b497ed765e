"""Files and kernels: copying the course, running notebooks, grading."""
