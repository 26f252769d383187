"""Everything but the window: read, analyse, rank, draft, style and check."""

import os

__version__ = "1.0.0"

# The matrices are small: BLAS threads only fight the window and the other jobs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
