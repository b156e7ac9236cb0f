"""Before a worker starts: make sure that it has the service's catalogue and data folder."""

from functools import partial

from honestone.errors import InputError
from honestone_app.errors import BucketUnreachableError, UnavailableError
from honestone_app.outages import Outages
from honestone_app.service import delivery_for
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.database import migrate


def join(settings: Settings, is_embedded: bool = False) -> Store:
    """Wait until the catalogue answers and a service has started on it. Refuse any folder but that service's."""
    delivery, store, outages = delivery_for(settings), Store(settings, will_fork=True), Outages()

    def check() -> None:
        # By default each folder has a catalogue of its own, so only Redis can tell that the service has another.
        announced = delivery.announced_pairing() if delivery else None
        pairing_id = store.pairing.id()
        if announced not in (None, pairing_id):
            raise InputError(
                f"The service on this Redis has another catalogue, or does not use the {store.files}. "
                f"Give the worker the {store.files.setting} and HONESTONE_DATABASE_URL that `honestone serve` has."
            )
        if pairing_id is None:
            raise UnavailableError(f"Waiting for `honestone serve` to start with this catalogue and the {store.files}")
        try:
            store.pairing.check()
            if not is_embedded:  # or it has the service's own settings
                store.pairing.check_current()
        except BucketUnreachableError:
            raise  # it may pass
        except UnavailableError as error:
            raise InputError(str(error)) from None

    outages.retry(partial(migrate, store.engine))
    outages.retry(check)
    return store
