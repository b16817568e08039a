"""Stands in for the desktop that shows notifications, and prints the title and body of each."""

from gi.repository import Gio, GLib

NAME = "org.freedesktop.Notifications"
XML = f"""<node><interface name="{NAME}">
  <method name="Notify">
    <arg type="s"/><arg type="u"/><arg type="s"/><arg type="s"/><arg type="s"/>
    <arg type="as"/><arg type="a{{sv}}"/><arg type="i"/><arg type="u" direction="out"/>
  </method>
  <method name="CloseNotification"><arg type="u"/></method>
</interface></node>"""


def answer(_bus, _sender, _path, _interface, method, arguments, invocation):
    shows = method == "Notify"
    print(f"{arguments[3]} | {arguments[4]}" if shows else "closed", flush=True)
    invocation.return_value(GLib.Variant("(u)", (1,)) if shows else None)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/freedesktop/Notifications", Gio.DBusNodeInfo.new_for_xml(XML).interfaces[0], answer)
Gio.bus_own_name_on_connection(bus, NAME, Gio.BusNameOwnerFlags.NONE, lambda *_: print("ready", flush=True))
GLib.MainLoop().run()
