"""Typst runs in a process of its own, since it never gives back the memory of a layout.

That process is this file, run as a script. It is kept for the next sheet, which is then twice
as quick, and replaced once it has laid out a few.
"""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock

HERE = Path(__file__).parent
LIFETIME = 200_000  # in characters of input; a sheet is 6,000 to 18,000


class PressFailed(Exception):
    def __init__(self) -> None:
        super().__init__("The PDF could not be made, perhaps for lack of memory.")


class Press:
    def __init__(self) -> None:
        self.lock = Lock()  # one PDF at a time, which bounds the memory in use
        self.process: subprocess.Popen[bytes] | None = None
        self.laid_out = 0

    def pdf(self, document: str) -> bytes:
        with self.lock:
            try:
                return self._ask(document)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.laid_out = LIFETIME
                raise PressFailed from None
            finally:
                if self.laid_out >= LIFETIME:
                    self._stop()

    def _ask(self, document: str) -> bytes:
        if self.process is None or self.process.poll() is not None:
            self._stop()
            command = [sys.executable, "-P", __file__]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.laid_out += len(document)
        pickle.dump(document, self.process.stdin)
        self.process.stdin.flush()
        return bytes(pickle.load(self.process.stdout))

    def _stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process, self.laid_out = None, 0


def _serve() -> None:
    """Turn documents from stdin into PDFs on stdout, until the parent process closes the pipe."""
    import typst  # it is large, and no other process needs it

    # The bundled fonts, and the system's fonts for any alphabet that they lack.
    fonts = typst.Fonts(font_paths=[HERE / "fonts"])
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        inputs = {"document": pickle.load(sys.stdin.buffer)}
        content = typst.compile(HERE / "sheet.typ", font_paths=fonts, sys_inputs=inputs)
        pickle.dump(content, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _serve()
