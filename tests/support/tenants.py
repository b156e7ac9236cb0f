"""A service with three tenants, and a client for each key."""

from tests.support.client import Api

KEY_NAMES = ("north", "north-2", "south", "plain")
SETTINGS = {
    "api_keys": ",".join([*(f"{name}:{name}-secret" for name in KEY_NAMES), "scraper:scraper-secret:metrics"]),
    "tenants": "north:north,north-2:north,south:south",
}


def client(service, key_name):
    api = Api(service.api.address)
    api.http.headers["X-API-Key"] = f"{key_name}-secret"
    return api
