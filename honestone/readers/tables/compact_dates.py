"""Dates written as one number, such as `20260314` or `202603141504`, which would otherwise pass for counts."""

import numpy as np

from honestone.numerics.arrays import Floats
from honestone.readers.tables.dates import SECONDS_PER_DAY, days_since_epoch

MIN_YEAR, MAX_YEAR = 1900, 2100
PATTERNS = {6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}  # by the number of digits
SURE_PATTERNS = (PATTERNS[8], PATTERNS[14])  # no usual count of time has so many digits
MIN_DIGITS_DESPITE_STRAYS = 10  # shorter numbers that are only mostly dates may be weeks, such as 202613


def read_compact_dates(numbers: Floats) -> tuple[Floats, str] | None:
    """Seconds since the epoch, with NaN for a stray number, and the pattern. None if the numbers are not dates."""
    middle = np.nanmedian(numbers)
    digits = len(f"{middle:.0f}")
    if digits not in PATTERNS or not MIN_YEAR <= middle // 10 ** (digits - 4) <= MAX_YEAR:
        return None
    fits = (numbers > 0) & (numbers < 10**digits) & (numbers == np.floor(numbers))
    padded = np.where(fits, numbers, 0).astype(np.int64) * 10 ** (14 - digits)  # as yyyymmddHHMMSS
    year = padded // 10**10
    month, day, hour, minute, second = (padded // 10**place % 100 for place in (8, 6, 4, 2, 0))
    days = days_since_epoch(year, month, day + (digits == 6))
    is_date = ~np.isnan(days) & (year >= MIN_YEAR) & (year <= MAX_YEAR) & (hour < 24) & (minute < 60) & (second <= 60)
    if not (is_date.mean() > 0.5 if digits >= MIN_DIGITS_DESPITE_STRAYS else is_date.all()):
        return None
    return np.where(is_date, days * SECONDS_PER_DAY + 3600 * hour + 60 * minute + second, np.nan), PATTERNS[digits]
