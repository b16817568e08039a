"""A stand-in for the desktop's session manager. It prints what is asked of it."""

from gi.repository import Gio, GLib

NAME, PATH = "org.gnome.SessionManager", "/org/gnome/SessionManager"
INTERFACE = f"""<node><interface name="{NAME}">
  <method name="Inhibit">
    <arg type="s"/><arg type="u"/><arg type="s"/><arg type="u"/><arg type="u" direction="out"/>
  </method>
  <method name="Uninhibit"><arg type="u"/></method>
</interface></node>"""


def answer(_bus, _sender, _path, _interface, method, arguments, invocation):
    is_inhibit = method == "Inhibit"
    print(f"{method} {arguments[3]}" if is_inhibit else method, flush=True)
    invocation.return_value(GLib.Variant("(u)", (1,)) if is_inhibit else None)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object(PATH, Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], answer)
Gio.bus_own_name_on_connection(bus, NAME, Gio.BusNameOwnerFlags.NONE, lambda *_: print("ready", flush=True))
GLib.MainLoop().run()
