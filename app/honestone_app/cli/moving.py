"""`honestone move`: move a data folder's graphs and results into a bucket."""

from sqlalchemy.exc import DatabaseError

from honestone.errors import InputError
from honestone_app.errors import UnavailableError
from honestone_app.settings import Settings
from honestone_app.store.bucket.moving import Move
from honestone_app.store.database import reason


def move_to_bucket(settings: Settings, delete: bool) -> None:
    move = Move(settings)
    try:
        for moved in move.run():
            print(f"{moved.size / 1e6:10.1f} MB  {moved.key}{'' if moved.was_sent else ' was there'}", flush=True)
        if delete:
            move.delete_originals()
    except UnavailableError as error:
        raise InputError(f"{error} Run this again, and it goes on from where it stopped.") from None
    except DatabaseError as error:
        raise InputError(f"The catalogue cannot be read: {reason(error)}. Use `honestone serve`'s settings.") from None
    print(f"The move is complete. Start the service and its workers with HONESTONE_STORE_URL={settings.store_url}")
    if left := move.bytes_left():
        remark = "The catalogue does not know them." if delete else "--delete removes those that the bucket has."
        print(f"The data folder still has {left / 1e6:.1f} MB of graphs and results. {remark}")
