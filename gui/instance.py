"""One window for each data folder. A second launch hands its files to the first."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QThread, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from engine.article import InputError
from engine.files import user_folder

ATTEMPTS, WAIT_MS = 50, 100
"""The first launch may hold the lock a little before it listens."""


class Instance(QObject):
    """The channel is a local socket or named pipe that only this user can open."""

    files_given = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.name = "hedsmith-" + sha256(bytes(user_folder().resolve())).hexdigest()[:16]
        self.lock = QLockFile(str(user_folder() / "window.lock"))
        self.lock.setStaleLockTime(0)
        self.server = QLocalServer(self)
        self.server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.server.newConnection.connect(self._accept)

    def start(self, paths: list[Path]) -> bool:
        """True if this is the first launch. Otherwise the running window now has the paths."""
        for _ in range(ATTEMPTS):
            if self._claim():
                return True
            if self._hand_over(paths):
                return False
            QThread.msleep(WAIT_MS)
        raise InputError(f"another Hedsmith is using {user_folder()} and does not answer")

    def _claim(self) -> bool:
        """A folder that cannot be locked at all is no bar."""
        if not self.lock.tryLock(0) and self.lock.error() == QLockFile.LockError.LockFailedError:
            return False
        QLocalServer.removeServer(self.name)  # A killed window leaves its socket behind.
        self.server.listen(self.name)
        return True

    def release(self) -> None:
        self.server.close()
        self.lock.unlock()

    def _hand_over(self, paths: list[Path]) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self.name)
        if not socket.waitForConnected(WAIT_MS):
            return False
        socket.write(json.dumps([str(path.absolute()) for path in paths]).encode() + b"\n")
        while socket.bytesToWrite() and socket.waitForBytesWritten(ATTEMPTS * WAIT_MS):
            pass
        return not socket.bytesToWrite()

    def _accept(self) -> None:
        socket = self.server.nextPendingConnection()

        def read() -> None:
            if socket.canReadLine():
                with suppress(ValueError, TypeError):
                    names = json.loads(bytes(socket.readLine().data()))
                    self.files_given.emit([Path(name) for name in names])

        socket.readyRead.connect(read)
        socket.disconnected.connect(socket.deleteLater)
        read()
