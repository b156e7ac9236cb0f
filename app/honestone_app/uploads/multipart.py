"""Stream a form to disk as it arrives. Starlette's own parser spools files where no child process can open them."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from fastapi import Request
from python_multipart import create_form_parser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File
from starlette.concurrency import run_in_threadpool

from honestone.errors import InputError, OptionError

# Every file goes to disk, however small, and stays there after the parser closes it.
PARSER_CONFIG = {"MAX_FIELDS": 100, "MAX_FIELD_SIZE": 1 << 16, "MAX_MEMORY_FILE_SIZE": 0, "UPLOAD_DELETE_TMP": False}


@dataclass
class Form:
    folder: Path
    file_parts: list[str]  # the names of the parts that may be files
    fields: dict[str, str] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    filename: str = ""  # of the first of `file_parts`
    is_complete: bool = False

    async def receive(self, request: Request) -> None:
        config = PARSER_CONFIG | {"UPLOAD_DIR": str(self.folder)}
        try:
            headers = {"Content-Type": request.headers["content-type"].encode("latin-1")}
            parser = create_form_parser(headers, self._add_field, self._add_file, config)
            parser.on_end = self._mark_complete
            async for chunk in request.stream():
                await run_in_threadpool(parser.write, chunk)
        except (FormParserError, UnicodeDecodeError) as error:
            if isinstance(error.__context__, OSError):  # the parser wraps a full disk's error in its own
                raise error.__context__ from None
            raise InputError(f"The body is not a form of UTF-8 fields and files ({error}).") from None
        finally:
            # The parser leaves a broken-off file open, where deleting it would not free the disk.
            for path in set(self.folder.iterdir()) - set(self.files.values()):
                os.truncate(path, 0)
        if not self.is_complete:
            raise InputError("The form is cut off before its closing boundary. Send it again.")

    def _mark_complete(self) -> None:
        self.is_complete = True

    def _add_field(self, part: Field) -> None:
        name, value = self._unused_name(part), (part.value or b"").decode()
        if value and name in self.file_parts:
            raise OptionError(f"`{name}` must be a file. With curl, write -F {name}=@PATH.")
        if "\0" in value:
            raise OptionError(f"`{name}` holds a NUL character. Remove it.")
        if value:  # forms send an empty string for whatever was left blank
            self.fields[name] = value

    def _add_file(self, part: File) -> None:
        name = self._unused_name(part)
        if name not in self.file_parts:
            raise OptionError(f"`{name}`: no such file part. They are: {', '.join(self.file_parts)}.")
        if part.file_name or part.size:  # a browser sends an empty part when no file was chosen
            if part.in_memory:
                part.flush_to_disk()
            self.files[name] = Path((part.actual_file_name or b"").decode())
        if name == self.file_parts[0]:
            self.filename = (part.file_name or b"").decode(errors="replace").replace("\0", "")
        part.close()

    def _unused_name(self, part: Field | File) -> str:
        name = (part.field_name or b"").decode()
        if name in self.files or name in self.fields:
            raise OptionError(f"`{name}` is given twice. Send one, with all of the rows in it.")
        return name
