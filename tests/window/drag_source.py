"""A window from which the file named on the command line can be dragged, as from a file manager.

Its title says how far the drag has come.
"""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk


def begun(_source, drag):
    window.set_title("Dragging")
    drag.connect("notify::selected-action", answered)


def answered(drag, _property):
    window.set_title("Accepted" if drag.get_selected_action() else "Dragging")


uris = GLib.Bytes(f"{Gio.File.new_for_path(sys.argv[1]).get_uri()}\r\n".encode())
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris))
source.connect("drag-begin", begun)
label = Gtk.Label(label="file")
label.add_controller(source)
label.add_tick_callback(lambda *_: GLib.idle_add(window.set_title, "Drag source") and GLib.SOURCE_REMOVE)
window = Gtk.Window(child=label, default_width=200, default_height=200)
window.present()
GLib.MainLoop().run()
