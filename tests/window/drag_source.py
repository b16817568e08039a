"""A window from which the file named on the command line can be dragged, as from a file manager."""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk

uris = GLib.Bytes(f"{Gio.File.new_for_path(sys.argv[1]).get_uri()}\r\n".encode())
label = Gtk.Label(label="file")
label.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)))
Gtk.Window(title="Drag source", child=label, default_width=200, default_height=200).present()
GLib.MainLoop().run()
