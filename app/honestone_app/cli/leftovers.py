"""`honestone leftovers`: list or delete the stored files that the catalogue does not know."""

from sqlalchemy.exc import DatabaseError

from honestone.errors import InputError
from honestone_app.errors import UnavailableError
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.database import reason


def report_leftovers(settings: Settings, delete: bool) -> None:
    store = Store(settings)
    try:
        store.pairing.check()  # beside another catalogue, every file would look unknown
        leftovers = store.leftovers.unknown()
    except UnavailableError as error:
        raise InputError(str(error)) from None
    except DatabaseError as error:
        raise InputError(f"The catalogue cannot be read: {reason(error)}. Use `honestone serve`'s settings.") from None
    total = 0
    for leftover in leftovers:
        location, size = store.files.location_and_bytes(leftover)
        print(f"{size / 1e6:10.1f} MB  {location}")
        total += size
        if delete:
            store.leftovers.remove(leftover)
    if not leftovers:
        print(f"The catalogue knows every graph and result in the {store.files}.")
    else:
        print(f"{total / 1e6:10.1f} MB  {'deleted' if delete else 'in all, which --delete removes for good'}")
