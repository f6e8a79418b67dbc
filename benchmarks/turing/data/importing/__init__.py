"""From a laboratory's files to data sets: `long_tables`, then `choices`, `matches`, `coding` and `data_sets`.

Only the command `gamut turing import` leads here, so the errors name its flags.
"""
