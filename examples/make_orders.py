"""Generate orders.csv and products.csv, in the current folder: python make_orders.py

Half a year of a synthetic shop's orders. Each customer favours one department, and each product sells best just after
its launch. A fifth of the products are out of stock.
"""

import random
from datetime import date, timedelta
from math import exp
from pathlib import Path

CUSTOMERS, PRODUCTS_EACH, ORDERS, DAYS = 200, 25, 2500, 180
DEPARTMENTS = ("books", "garden", "kitchen", "music", "sport", "toys")
FADING_DAYS, FAVOURITE_ODDS, IN_STOCK_SHARE = 30, 15, 0.8
START = date(2025, 1, 1)

rng = random.Random(0)
departments = {f"{department}-{number}": department for department in DEPARTMENTS for number in range(PRODUCTS_EACH)}
launches = {product: rng.randrange(-FADING_DAYS, DAYS) for product in departments}
favourites = {f"c{number}": rng.choice(DEPARTMENTS) for number in range(CUSTOMERS)}


def appeal(product, customer, day):
    age = day - launches[product]
    return (
        (age >= 0) * exp(-age / FADING_DAYS) * (FAVOURITE_ODDS if departments[product] == favourites[customer] else 1)
    )


orders = []
for day in sorted(rng.choices(range(DAYS), k=ORDERS)):
    customer = rng.choice(list(favourites))
    (product,) = rng.choices(list(departments), [appeal(product, customer, day) for product in departments])
    orders.append(f"{customer},{product},{START + timedelta(day)}\n")
stock = [f"item:{product},{str(rng.random() < IN_STOCK_SHARE).lower()}\n" for product in departments]

Path("orders.csv").write_text("customer,product,date\n" + "".join(orders))
Path("products.csv").write_text("node,in_stock\n" + "".join(stock))
