import pytest

from engine.reading import Columns, read


@pytest.fixture
def read_file(tmp_path):
    """Saves text or bytes under a name, and gives the list of what is read from it."""

    def save_and_read(name, content, **columns):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read(path, Columns(**columns)))

    return save_and_read
