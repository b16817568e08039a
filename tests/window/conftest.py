import pytest
from desktop import Desktop
from driver import App
from mailbox_server import MailboxServer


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


@pytest.fixture(scope="module")
def far_desktop():
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture
def server(app, tmp_path_factory):
    server = MailboxServer(tmp_path_factory.mktemp("server"))
    app.server = server.url
    yield server
    server.kill()


@pytest.fixture
def guest(far_desktop, server, tmp_path_factory):
    guest = App(far_desktop, tmp_path_factory.mktemp("guest"))
    guest.server = server.url
    yield guest
    guest.kill()
    assert guest.complaints() == []
