"""Plain calls over D-Bus."""

from gi.repository import Gio, GLib


def call(bus, name, path, interface, method, signature=None, *args):
    parameters = GLib.Variant(signature, args) if signature else None
    reply = bus.call_sync(
        name, path, interface, method, parameters, None, Gio.DBusCallFlags.NONE, 20000, None
    )
    values = reply.unpack()
    return values[0] if values else None


def connect(address):
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, flags, None, None)
