"""The figures in docs/performance.md: `python -m tests.bench [names]`. They need Linux's /proc."""
