"""Real YARN on one machine, and the jobs that judge the advice on it."""
