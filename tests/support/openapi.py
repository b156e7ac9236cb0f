"""Prints `openapi.yaml`."""

import yaml

from honestone_app.api.app import create_app


def document():
    return yaml.safe_dump(create_app().openapi(), sort_keys=False, allow_unicode=True, width=120)


if __name__ == "__main__":
    print(document(), end="")
