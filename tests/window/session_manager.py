"""Stands in for the desktop that keeps the screen awake, and prints what it is asked.

GTK 4.8 asks GNOME's session manager. The newest GTK asks only the portal.
"""

from gi.repository import Gio, GLib

MANAGER, PORTAL = "org.gnome.SessionManager", "org.freedesktop.portal.Desktop"
REQUEST = "/org/freedesktop/portal/desktop/request/awake"
INTERFACES = {
    "/org/gnome/SessionManager": f"""<interface name="{MANAGER}">
      <method name="Inhibit">
        <arg type="s"/><arg type="u"/><arg type="s"/><arg type="u"/><arg type="u" direction="out"/>
      </method>
      <method name="Uninhibit"><arg type="u"/></method>
    </interface>""",
    "/org/freedesktop/portal/desktop": """<interface name="org.freedesktop.portal.Inhibit">
      <method name="Inhibit">
        <arg type="s"/><arg type="u"/><arg type="a{sv}"/><arg type="o" direction="out"/>
      </method>
      <method name="CreateMonitor"><arg type="s"/><arg type="a{sv}"/><arg type="o" direction="out"/></method>
    </interface>""",
    REQUEST: """<interface name="org.freedesktop.portal.Request"><method name="Close"/></interface>""",
}


def answer(_bus, _sender, _path, interface, method, arguments, invocation):
    if method == "CreateMonitor":
        return invocation.return_value(GLib.Variant("(o)", (REQUEST,)))
    if method != "Inhibit":
        said, reply = "Uninhibit", None
    elif interface == MANAGER:
        said, reply = f"Inhibit {arguments[3]}", GLib.Variant("(u)", (1,))
    else:
        said, reply = f"Inhibit {arguments[1]}", GLib.Variant("(o)", (REQUEST,))
    print(said, flush=True)
    invocation.return_value(reply)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
for path, xml in INTERFACES.items():
    bus.register_object(path, Gio.DBusNodeInfo.new_for_xml(f"<node>{xml}</node>").interfaces[0], answer)
Gio.bus_own_name_on_connection(bus, PORTAL, Gio.BusNameOwnerFlags.NONE)
Gio.bus_own_name_on_connection(
    bus, MANAGER, Gio.BusNameOwnerFlags.NONE, lambda *_: print("ready", flush=True)
)
GLib.MainLoop().run()
