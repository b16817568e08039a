import pytest
from desktop import App, Desktop


@pytest.fixture(scope="session")
def desktop():
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture
def app_type():
    return App


@pytest.fixture
def app(app_type, desktop, tmp_path):
    """Dáma, not yet started. Any warning, critical or panic fails the test."""
    app = app_type(desktop, tmp_path)
    yield app
    app.kill()
    assert app.complaints() == []
