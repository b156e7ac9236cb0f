"""Generate shop-log.csv.gz and shop-log-people.csv.gz, in the current folder: python make_shop_log.py

The synthetic log of `honestone.example_log`, and the true person of each of its sessions.
"""

from honestone.tasks.stitching.generated_log import example_log

PEOPLE = 400

for table, name in zip(example_log(PEOPLE, seed=0), ("shop-log.csv.gz", "shop-log-people.csv.gz"), strict=True):
    table.to_pandas().to_csv(name, index=False, compression={"method": "gzip", "mtime": 0})
