"""Everything but the window: read, analyse, rank, draft, style and check."""

import gc
import os

__version__ = "1.3.0"

# The matrices are small: BLAS threads only fight the window and the other jobs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# At the usual thresholds, walking the models for garbage takes a tenth of the time.
gc.set_threshold(20_000, 20, 100)
